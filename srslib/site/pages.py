"""From an executed notebook, which suits JupyterLab, to a page and its download."""

import ast
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from srslib.book.charts import MIME_TYPE as CHART
from srslib.citing.chapters import cell_anchor
from srslib.site import downloads
from srslib.site.notebooks import Run
from srslib.site.packing import pack
from srslib.storage import write_whole

_MUCH_DATA = 5_000
# Text from an input has its brackets escaped, so none of these can match it.
_LINK = r"(?<!\\)\[([^][\\`&]+)\]"
_TO_MYST = [
    (r'(?m)^<a id="([\w-]+)"></a>\s*(?=#)', r"(\1)=\n"),
    (rf"\[{_LINK}\]\(references\.md\)", r"{cite:p}`\1`"),
    (rf'{_LINK}\(glossary\.md "([^"]+)"\)', r"{term}`\1 <\2>`"),
    (rf"(?!\[glossary\]){_LINK}\(glossary\.md\)", r"{term}`\1`"),
    (rf"{_LINK}\(#([\w-]+)\)", r"{ref}`\1 <\2>`"),
]


def write(source: Path, run: Run, folder: Path, origin: downloads.Origin) -> None:
    """Write the notebook that Jupyter Book reads, and the one that a reader can download."""
    page = nbformat.read(run.executed, as_version=4)
    page.metadata.pop("papermill", None)
    cited = {figure.cell.partition("#")[2] for figure in run.findings.figures}
    page.cells = list(_laid_out(page.cells, cited))
    link = f'<a href="../notebooks/{source.name}" download>Download this page\'s notebook</a>'
    commit = html.escape(origin.settings.get("commit", "")[:7])
    foot = f'<p class="download" data-commit="{commit}">{link}</p>'
    page.cells.append(nbformat.v4.new_markdown_cell(foot, id="get"))
    nbformat.write(page, folder / "book" / source.name)
    write_whole(folder / "extra" / "notebooks" / source.name, downloads.offered(source, origin))


def to_myst(markdown: str) -> str:
    """Turn the links that plain Markdown can show into ones that Sphinx checks.

    >>> to_myst('See [cohorts](glossary.md "cohort"), [the rows](#rows) [[survey]](references.md).')
    'See {term}`cohorts <cohort>`, {ref}`the rows <rows>` {cite:p}`survey`.'
    """
    for pattern, myst in _TO_MYST:
        markdown = re.sub(pattern, myst, markdown)
    return markdown


def _laid_out(cells: list[NotebookNode], cited: set[str]) -> Iterator[NotebookNode]:
    """The answer goes before the code that sets a chapter up, and each code cell gets an anchor."""
    parameters = ""
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type != "code":
            cell.source = to_myst(cell.source)
            yield cell
        elif "parameters" in tags:
            parameters = f"{cell.source}\n\n"
        elif "injected-parameters" not in tags:
            _prepare_outputs(cell)
            visibility = _visibility(cell, cell_anchor(cell.source) in cited)
            anchor = nbformat.v4.new_markdown_cell(f'<span id="{cell_anchor(cell.source)}"></span>')
            if "Chapter(" in cell.source:
                yield _code(cell.source, "remove-input", cell.outputs)
                cell.source, cell.outputs = parameters + cell.source, []
            if visibility != "remove-input":
                yield anchor
            yield _code(cell.source, visibility, cell.outputs)


def _code(source: str, visibility: str, outputs: list[NotebookNode]) -> NotebookNode:
    """The line that unfolds code points at its output, so a cell with none needs other words."""
    prompt = {} if outputs else {"mystnb": {"code_prompt_show": "Show the folded code"}}
    metadata = {"tags": [visibility], **prompt}
    return nbformat.v4.new_code_cell(source, outputs=outputs, metadata=metadata)


def _visibility(cell: NotebookNode, is_cited: bool) -> str:
    """A step shows, and so does a cell tagged to. Only code that just words a passage is left out.

    All other code is folded, so that every line behind a figure or a verdict is on the page.
    """
    if "show-input" in cell.metadata.get("tags", []) or "@chapter.step" in cell.source:
        return "show-input"
    nodes = list(ast.walk(ast.parse(cell.source)))
    calls = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    defines = (ast.Assign, ast.AugAssign, ast.FunctionDef, ast.Import, ast.ImportFrom)
    is_wording = "remove-input" in cell.metadata.get("tags", []) or not any(
        isinstance(node, defines) for node in nodes
    )
    return "remove-input" if is_wording and not is_cited and "claim" not in calls else "hide-input"


def _prepare_outputs(cell: NotebookNode) -> None:
    for bundle in (output.data for output in cell.outputs if "data" in output):
        if "text/markdown" in bundle:
            bundle["text/markdown"] = to_myst(bundle["text/markdown"])
        if CHART in bundle:
            bundle["text/html"] = _chart(bundle.pop(CHART))


def _chart(spec: dict[str, Any]) -> str:
    """book/static/charts.js draws it. Much data is compressed, since a site keeps every edition."""
    if len(json.dumps(spec.get("datasets"))) > _MUCH_DATA:
        spec = spec | {"datasets": pack(spec["datasets"])}
    payload = json.dumps(spec, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return (
        f'<div class="chart"><script type="application/json">{payload}</script>'
        f"<noscript>{html.escape(spec['description'])}</noscript></div>"
    )
