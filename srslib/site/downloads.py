"""The notebooks that a reader can download, each of which reproduces its page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from srslib import records
from srslib.book.carried import packed
from srslib.citing.chapters import Notebook
from srslib.site.packing import write_data

_CARRIED = re.compile(r"\b([0-9a-f]{20}):([A-Za-z0-9+/=]{40,})")
_CALL = """# What the page was built from. A source or a record given above takes its place.
from srslib.book import use_records

use_records(
    globals(),
    commits={commits!r},
    carried={carried!r},
)"""


@dataclass(frozen=True)
class Origin:
    """What a book was built from, with no local path."""

    settings: Mapping[str, str] = field(default_factory=dict)
    """The parameters that name its commits and the project's address."""
    carried: Mapping[str, str] = field(default_factory=dict)
    """Its records by kind, packed."""

    @classmethod
    def of(cls, given: Mapping[str, Path], project_url: str | None) -> "Origin":
        """``given`` has the records that took the place of the stored ones."""
        paths = {kind: records.stored_path(kind) for kind in records.KINDS} | dict(given)
        benchmark, sm17 = (records.load(kind, given.get(kind)) for kind in ("record", "sm17"))
        settings = {
            "commit": not benchmark.provenance.edited and benchmark.provenance.commit,
            "sm17_commit": not sm17.provenance.edited and sm17.commit,
            "project_url": project_url,
        }
        return cls(
            {name: value for name, value in settings.items() if value},
            {
                kind: packed(kind, path.read_bytes())
                for kind, path in paths.items()
                if path.exists()
            },
        )


def offered(source: Path, origin: Origin) -> bytes:
    """The notebook unrun, set to the book's commits, and with the records that it takes."""
    notebook, declared = nbformat.read(source, as_version=4), Notebook(source).parameters
    settings = {name: value for name, value in origin.settings.items() if name in declared}
    commits = {name: value for name, value in settings.items() if name.endswith("commit")}
    carried = {kind: text for kind, text in origin.carried.items() if f"{kind}_path" in declared}
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if "parameters" not in cell.metadata.get("tags", []):
            continue
        for name, value in settings.items():
            before, _, after = f"\n{cell.source}".partition(f"\n{name} = None")
            cell.source = f"{before}\n{name} = {value!r}{after}"[1:]
        if carried:  # papermill puts the reader's parameters between the two cells
            call, folded = _CALL.format(commits=commits, carried=carried), {"source_hidden": True}
            cells.append(nbformat.v4.new_code_cell(call, id="built", metadata={"jupyter": folded}))
    notebook.cells = cells
    return nbformat.writes(notebook).encode()


def share_records(book: Path) -> None:
    """Keep one copy of each carried record. book/static/notebook.js puts it back on download."""
    notebooks: dict[str, str] = {}
    carried: dict[str, str] = {}
    for path in sorted(book.glob("notebooks/*.ipynb")):
        text = path.read_text(encoding="utf-8")
        if copies := _CARRIED.findall(text):
            carried.update(copies)
            notebooks[path.name] = _CARRIED.sub(r"\1:", text)
            path.write_bytes(notebooks[path.name].encode())
            page, link = book / "book" / f"{path.stem}.html", f'notebooks/{path.name}"'.encode()
            page.write_bytes(page.read_bytes().replace(link, link + b" data-assembled"))
    if notebooks:
        write_data(book, "notebooks", {"notebooks": notebooks, "carried": carried})
