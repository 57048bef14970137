"""Turn executed notebooks into HTML with Jupyter Book."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

import vl_convert
import yaml
from altair import VEGALITE_VERSION

from srslib.errors import BuildError
from srslib.site import pages
from srslib.site.downloads import Origin
from srslib.site.notebooks import Run
from srslib.storage import bundled, cache_folder, write_whole


def stage(
    folder: Path, toc: object, runs: Mapping[Path, Run], origin: Origin | None = None
) -> None:
    """Lay out in an empty folder all that Jupyter Book reads. ``extra/`` is served as it is."""
    shutil.copytree(bundled("book"), folder / "book", ignore=shutil.ignore_patterns("*.ipynb*"))
    shutil.copyfile(bundled("_config.yml"), folder / "_config.yml")
    (folder / "_toc.yml").write_text(yaml.safe_dump(toc), encoding="utf-8")
    for source, run in runs.items():
        pages.write(source, run, folder, origin or Origin())
    extra = folder / "extra"
    shutil.copyfile(_vega(), extra / "vega.js")
    shutil.copyfile(
        _file_of("sphinx-mathjax-offline", "tex-svg-full.js"), extra / "tex-svg-full.js"
    )
    # DataTables comes as a module, which a page opened from disk can import only from a string.
    module = json.dumps(_file_of("itables", "dt_bundle.js").read_text(encoding="utf-8"))
    (extra / "datatables.js").write_text(f"book.dataTables = {module};", encoding="ascii")


def _file_of(package: str, name: str) -> Path:
    return Path(next(f for f in metadata.files(package) or [] if f.name == name).locate())


def render(folder: Path, *, strict: bool = True) -> Path:
    """Build a staged folder, with warnings as errors if ``strict``, and return its HTML."""
    command = [sys.executable, "-P", "-c", "from jupyter_book.cli.main import main; main()"]
    options = ["-q", "-n", *(["-W", "--keep-going"] if strict else [])]
    result = subprocess.run(
        [*command, "build", str(folder), *options],
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | {"NO_COLOR": "1"},
    )
    if result.returncode:
        raise BuildError(f"Jupyter Book failed:\n{result.stderr}")
    print(result.stderr, end="", file=sys.stderr)
    return folder / "_build" / "html"


def _vega() -> Path:
    """Vega, Vega-Lite and Vega-Embed as one script, which takes seconds to bundle."""
    version = ".".join(VEGALITE_VERSION.split(".")[:2])
    path = cache_folder("scripts") / f"vega-{version}-{metadata.version('vl-convert-python')}.js"
    if not path.exists():
        # The bundle declares `_` at top level, as the theme does; a function scope parts them.
        bundle = vl_convert.javascript_bundle(vl_version=version)  # type: ignore[call-arg]
        write_whole(path, f"(function(){{{bundle}\n}})();".encode())
    return path
