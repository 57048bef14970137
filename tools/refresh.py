"""Run chapters again, and store what the project keeps of them.

That is the text outputs that nbval compares, and the chapter's part of the catalogue. Given a
source, the tables of their steps are first written into the stored records.
"""

import argparse
import tempfile
from pathlib import Path

import nbformat
from msgspec import structs

from srslib import records, storage
from srslib.book.charts import MIME_TYPE
from srslib.citing import chapters
from srslib.site import notebooks
from srslib.sm17 import columns

IGNORE = "nbval-ignore-output"
DRAWN = {"text/html", MIME_TYPE}
SOURCES = {name: kind.source for name, kind in records.KINDS.items() if kind.source}


def store_steps(notebook: chapters.Notebook, sources: dict[str, str | None]) -> None:
    given = {kind: name for kind, name in SOURCES.items() if name in notebook.given(sources)}
    if not (given and notebook.calls("step")):
        return
    paths = {f"{kind}_path": records.stored_path(kind) for kind in given}
    findings = chapters.run(notebook, notebook.given(sources | paths))[0]
    for kind in given:
        if kind == "columns":  # no command writes this record
            record = columns.record_of(
                columns.snapshots(sources["exp_source"], sources["plain_source"]), are_copies=True
            )
        else:
            record = records.stored(kind)
        others = {n: s for n, s in record.steps.items() if n.split(".")[0] != notebook.name}
        steps = dict(sorted((others | findings.steps.get(kind, {})).items()))
        storage.save(structs.replace(record, steps=steps), records.stored_path(kind))
    records.stored.cache_clear()


def store_outputs(source: Path, executed: Path) -> None:
    notebook = nbformat.read(source, as_version=4)
    ran = {cell.id: cell for cell in nbformat.read(executed, as_version=4).cells}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for number, cell in enumerate(code, 1):
        outputs = ran[cell.id].outputs
        cell.execution_count = number
        cell.outputs = [output for output in outputs if not DRAWN & set(output.get("data", {}))]
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = number
        tags = set(cell.metadata.get("tags", [])) - {IGNORE}
        # nbval does not see the answer, which a later cell writes into the opening one.
        if cell.outputs != outputs or "Chapter(" in cell.source:
            tags.add(IGNORE)
        cell.metadata = {"tags": sorted(tags)} if tags else {}
        # As on the page, JupyterLab folds away all code but the calculations and the parameters.
        if not (tags & {"show-input", "parameters"} or "@chapter.step" in cell.source):
            cell.metadata["jupyter"] = {"source_hidden": True}
    nbformat.write(notebook, source)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="by default, all")
    for name in (*SOURCES.values(), "plain_source"):
        parser.add_argument(f"--{name.replace('_', '-')}", help="that of the stored record")
    args = parser.parse_args()
    chosen = list(map(chapters.Notebook, args.notebooks)) or list(chapters.book().values())
    for notebook in chosen:
        store_steps(notebook, vars(args))
    with tempfile.TemporaryDirectory() as store:
        runs = notebooks.run(chosen, {}, Path(store))
        for notebook in chosen:
            executed, findings = runs[notebook.name]
            store_outputs(notebook.path, executed)
            if notebook.has_findings:
                storage.save(findings, chapters.stored_path(notebook.name))
