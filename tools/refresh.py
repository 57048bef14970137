"""Rerun notebooks on the embedded records, and store the text outputs that nbval compares."""

import sys
import tempfile
from pathlib import Path

import nbformat

from srslib.book.charts import MIME_TYPE
from srslib.site import notebooks

IGNORE = "nbval-ignore-output"
DRAWN = {"text/html", MIME_TYPE}


def refresh(source: Path, executed: Path) -> None:
    notebook = nbformat.read(source, as_version=4)
    ran = {cell.id: cell for cell in nbformat.read(executed, as_version=4).cells}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for number, cell in enumerate(code, 1):
        cell.execution_count, cell.outputs = number, ran[cell.id].outputs
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = number
        tags = set(cell.metadata.get("tags", []))
        if IGNORE in tags or any(DRAWN & set(o.get("data", {})) for o in cell.outputs):
            cell.outputs = []
            cell.metadata["tags"] = sorted(tags | {IGNORE})
        # As on the page, JupyterLab folds away all code but the calculations and the parameters.
        cell.metadata.pop("jupyter", None)
        if not tags & {"show-input", "parameters"}:
            cell.metadata["jupyter"] = {"source_hidden": True}
    nbformat.write(notebook, source)


if __name__ == "__main__":
    sources = [Path(name) for name in sys.argv[1:]] or sorted(Path("book").glob("*.ipynb"))
    with tempfile.TemporaryDirectory() as store:
        for source, executed in notebooks.run(sources, {}, Path(store)).items():
            refresh(source, executed)
