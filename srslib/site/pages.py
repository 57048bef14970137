"""From an executed notebook, which suits JupyterLab, to a page and its download."""

import html
import json
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from srslib.book.charts import MIME_TYPE as CHART
from srslib.book.tables import NOTHING
from srslib.citing.model import MIME_TYPE as FIGURES
from srslib.storage import write_whole

_INPUT_TAGS = {"show-input", "hide-input", "remove-input", "remove-cell"}
# Text from an input has its brackets escaped, so none of these can match it.
_LINK = r"(?<!\\)\[([^][\\`]+)\]"
_TO_MYST = [
    (r'(?m)^<a id="([\w-]+)"></a>\s*(?=#)', r"(\1)=\n"),
    (rf"\[{_LINK}\]\(references\.md\)", r"{cite:p}`\1`"),
    (rf'{_LINK}\(glossary\.md "([^"]+)"\)', r"{term}`\1 <\2>`"),
    (rf"{_LINK}\(glossary\.md\)", r"{term}`\1`"),
    (rf"{_LINK}\(#([\w-]+)\)", r"{ref}`\1 <\2>`"),
]


def write(source: Path, executed: Path, folder: Path, commit: str | None) -> None:
    """Write the notebook that Jupyter Book reads, and the one that a reader can download."""
    page = nbformat.read(executed, as_version=4)
    page.metadata.pop("papermill", None)
    for cell in page.cells:
        if cell.cell_type == "code":
            _prepare_code(cell)
        else:
            cell.source = to_myst(cell.source)
    link = f'<a href="../notebooks/{source.name}" download>Download this page\'s notebook</a>'
    page.cells.append(nbformat.v4.new_markdown_cell(f'<p class="download">{link}</p>', id="get"))
    nbformat.write(page, folder / "book" / source.name)
    write_whole(folder / "extra" / "notebooks" / source.name, _download(source, commit))


def to_myst(markdown: str) -> str:
    """Turn the links that plain Markdown can show into ones that Sphinx checks.

    >>> to_myst('See [cohorts](glossary.md "cohort"), [the rows](#rows) [[survey]](references.md).')
    'See {term}`cohorts <cohort>`, {ref}`the rows <rows>` {cite:p}`survey`.'
    """
    for pattern, myst in _TO_MYST:
        markdown = re.sub(pattern, myst, markdown)
    return markdown


def _prepare_code(cell: NotebookNode) -> None:
    """Drop the run's parameters and the code of prose. Fold other code, unless it is to show."""
    cell.metadata.pop("jupyter", None)
    cell.outputs = [output for output in cell.outputs if _is_shown(output.get("data", {}))]
    bundles = [output.data for output in cell.outputs if "data" in output]
    for bundle in bundles:
        if "text/markdown" in bundle:
            bundle["text/markdown"] = to_myst(bundle["text/markdown"])
        if CHART in bundle:
            bundle["text/html"] = _chart(bundle.pop(CHART))
    tags = cell.metadata.setdefault("tags", [])
    if _INPUT_TAGS & set(tags):
        return
    if not bundles and not re.search(r"(?m)^(import|from|def) ", cell.source):
        tags.append("remove-cell")
    else:
        is_prose = bundles and all("text/markdown" in bundle for bundle in bundles)
        tags.append("remove-input" if is_prose else "hide-input")


def _is_shown(bundle: dict[str, str]) -> bool:
    """Not an empty table or chart, and not what a page hands to the build."""
    return FIGURES not in bundle and bundle.get("text/html") != NOTHING.data


def _chart(spec: dict[str, str]) -> str:
    """book/static/charts.js draws it."""
    payload = json.dumps(spec, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return (
        f'<div class="chart"><script type="application/json">{payload}</script>'
        f"<noscript>{html.escape(spec['description'])}</noscript></div>"
    )


def _download(source: Path, commit: str | None) -> bytes:
    """The notebook unrun, so that it holds no path, and set to audit this book's commit."""
    notebook = nbformat.read(source, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if "parameters" in cell.metadata.get("tags", []):
            cell.source = re.sub(r"(?m)^commit = None", f"commit = {commit!r}", cell.source)
    return nbformat.writes(notebook).encode()
