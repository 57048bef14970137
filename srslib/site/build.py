"""Build the book from records. The previous site stays whole until the new one is."""

import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from srslib import storage
from srslib.citing import chapters
from srslib.citing.chapters import Parameters
from srslib.errors import InputError
from srslib.site import downloads, exports, folders, notebooks, render

MARK = ".srslib"
_CHANGES = "changes"


def build(
    out: Path, given: Mapping[str, Any], sources: Parameters, site_url: str | None = None
) -> Path:
    """Write ``out/html``.

    ``given`` has the records, by kind, that take the place of the stored ones, and perhaps the
    ``changes`` since a baseline. ``sources`` are the parameters that lead to per-user rows.
    """
    html, work = out / "html", out.absolute() / MARK
    work.mkdir(parents=True, exist_ok=True)
    with FileLock(work / "lock"):
        folders.recover(html)
        if html.exists() and any(html.iterdir()) and not (html / MARK).exists():
            raise InputError(f"{html}: srslib did not make this folder. Give another --out.")
        draft = work / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            folders.swap(_draft(draft, given, sources, site_url), html)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return html


def _draft(
    draft: Path, given: Mapping[str, Any], sources: Parameters, site_url: str | None
) -> Path:
    paths = {kind: draft / f"{kind}.json" for kind in given}
    for kind, record in given.items():
        storage.save(record, paths[kind])
    toc, book = chapters.table_of_contents(), dict(chapters.book())
    if _CHANGES not in given:
        book.pop(_CHANGES, None)
        for part in toc["parts"]:
            part["chapters"] = [c for c in part["chapters"] if c["file"] != f"book/{_CHANGES}"]
    parameters = dict(sources) | {f"{kind}_path": path for kind, path in paths.items()}
    runs = notebooks.run(list(book.values()), parameters, draft.with_name("notebooks"))
    findings = [run.findings for run in runs.values()]
    for kind, record in chapters.with_steps(given, findings).items():
        storage.save(record, paths[kind])

    print("Rendering", file=sys.stderr, flush=True)
    folder = draft / "site"
    executed = {book[name].path: run for name, run in runs.items()}
    render.stage(folder, toc, executed, downloads.Origin.of(paths, sources.get("project_url")))
    exports.write(folder / "extra", findings, paths, site_url)
    html = render.render(folder)
    (html / MARK).touch()
    return html
