"""Build the book from records. The previous site stays whole until the new one is."""

import shutil
import sys
from pathlib import Path

import yaml
from filelock import FileLock

from srslib import storage
from srslib.errors import InputError
from srslib.records import Context
from srslib.site import exports, folders, notebooks, render

MARK = ".srslib"
_CHANGES = "book/changes"


def build(
    out: Path,
    context: Context,
    sources: notebooks.Parameters,
    changes: object = None,
    site_url: str | None = None,
) -> Path:
    """Write ``out/html``. ``sources`` are the parameters that lead notebooks to per-user rows."""
    html, work = out / "html", out.absolute() / MARK
    work.mkdir(parents=True, exist_ok=True)
    with FileLock(work / "lock"):
        folders.recover(html)
        if html.exists() and any(html.iterdir()) and not (html / MARK).exists():
            raise InputError(f"{html}: srslib did not make this folder. Give another --out.")
        draft = work / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            folders.swap(_draft(draft, context, sources, changes, site_url), html)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return html


def _draft(
    draft: Path,
    context: Context,
    sources: notebooks.Parameters,
    changes: object,
    site_url: str | None,
) -> Path:
    paths = {}
    for name, record in {**context.all_given(), "changes": changes}.items():
        if record is not None:
            paths[name] = draft / f"{name}.json"
            storage.save(record, paths[name])
    toc = yaml.safe_load(storage.bundled("_toc.yml").read_text(encoding="utf-8"))
    for part in toc["parts"]:
        part["chapters"] = [c for c in part["chapters"] if changes or c["file"] != _CHANGES]
    pages = [toc["root"], *(c["file"] for part in toc["parts"] for c in part["chapters"])]
    chapters = [path for page in pages if (path := storage.bundled(f"{page}.ipynb")).exists()]
    parameters = dict(sources) | {f"{name}_path": p for name, p in paths.items()}
    executed = notebooks.run(chapters, parameters, draft.with_name("notebooks"))

    print("Rendering", file=sys.stderr, flush=True)
    folder = draft / "site"
    place = context.record.provenance
    render.stage(folder, toc, executed, None if place.edited else place.commit)
    figures = exports.figures_of(executed[storage.bundled("book/figures.ipynb")])
    exports.write(folder / "extra", figures, paths, site_url)
    html = render.render(folder)
    (html / MARK).touch()
    return html
