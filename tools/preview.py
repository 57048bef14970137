"""Render a few notebooks alone. Links to other chapters warn, and do not fail."""

import argparse
import shutil
import tempfile
from pathlib import Path

from papermill.cli import _resolve_type

from srslib.citing.chapters import Notebook
from srslib.site import notebooks, render

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=Path("_build/preview"))
    parser.add_argument("--source", type=Path, help="a local source of the benchmark")
    parser.add_argument(
        "-p",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help="another parameter",
    )
    args = parser.parse_args()
    parameters = {
        "source": args.source and str(args.source.absolute()),
        **{name: _resolve_type(value) for name, value in args.p},
    }
    first, *rest = [f"book/{path.stem}" for path in args.notebooks] + ["book/references"]
    toc = {"format": "jb-book", "root": first, "chapters": [{"file": name} for name in rest]}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "site")
        runs = notebooks.run(
            list(map(Notebook, args.notebooks)), parameters, Path(scratch, "store")
        )
        render.stage(folder, toc, {path: runs[path.stem] for path in args.notebooks})
        shutil.copytree(render.render(folder, strict=False), args.out, dirs_exist_ok=True)
    print(args.out / f"{first}.html")
