"""The report of a run of ``rescore``, and of its verdict on a source's files."""

from collections.abc import Iterator

from srslib.markdown import count
from srslib.report.layout import Block, Grid, Items
from srslib.rescore.run import Rescored
from srslib.rescore.verdict import (
    OPTIMISER_STRAYS,
    OPTIMISER_TOLERANCE,
    FileVerdict,
    SourceVerdict,
    optimiser_drift,
)


def run_blocks(rescored: Rescored) -> Iterator[Block]:
    sentences = [f"Scored {count(len(rescored.scored), 'user')}."]
    if rescored.too_few:
        few = count(len(rescored.too_few), "more has", "more have")
        sentences.append(f"{few} too few reviews to be scored.")
    if rescored.damaged:
        sentences.append(f"{count(len(rescored.damaged), 'user')} could not be read.")
    if rescored.resumed:
        sentences.append(f"An earlier run had finished {count(rescored.resumed, 'user')}.")
    yield " ".join(sentences)
    yield Items("Notes", rescored.notes)
    yield Items("Written", [str(path) for path in rescored.files.values()])


def verdict_blocks(verdict: SourceVerdict) -> Iterator[Block]:
    place = verdict.provenance
    against = f"Against {place.source}" + (f" at {place.where}" if place.commit else "")
    if all(file.status == "unchecked" for file in verdict.files):
        yield f"{against}, nothing could be compared."
    yield Items(against, [_sentences(file, verdict.tables_unread) for file in verdict.files])
    if verdict.absent:
        yield f"Not checked, because the source has no such file: {', '.join(verdict.absent)}."
    if verdict.tables_unread:
        yield f"No table cell was looked at. {verdict.tables_unread}"
    if any(file.uncompared for file in verdict.files):
        yield "To pass on a part of the dataset, name its users with --users."
    differing = [file for file in verdict.files if file.status == "differs"]
    yield Grid(
        "The files that differ, by metric",
        [
            {
                "File": file.name,
                "Metric": metric.metric,
                "Users who agree": f"{metric.agreeing:,} of {file.compared:,}",
                "Largest difference": _difference(metric.largest_difference),
                "Allowed": _difference(file.tolerance(metric.metric)),
                "Mean difference": _difference(metric.mean_difference),
            }
            for file in differing
            for metric in file.metrics
        ],
    )
    yield Grid(
        "Cells that would change",
        [
            {
                "Table": cell.table,
                "Model": cell.model,
                "Metric": cell.metric,
                "Printed": cell.published,
                "From the file": cell.from_file,
                "With our lines": cell.with_rescored,
            }
            for file in verdict.files
            for cell in file.changed_cells
        ],
    )


def _difference(gap: float | None) -> str:
    return "none" if gap is None else f"{gap:z.6f}"


def _sentences(file: FileVerdict, tables_unread: str) -> str:
    if file.status == "unchecked":
        return f"{file.name} is unchecked: none of the rescored users has a line."
    said = [
        f"{file.name} {file.status}: {file.agreeing:,} of {count(file.compared, 'user')} agree."
    ]
    faults = {
        "Scored on another number of reviews": file.other_size,
        "Missing from the file": file.only_ours,
        "In the file despite too few reviews": file.only_theirs,
        "Asked for, but not in the dataset, and so not compared": file.uncompared,
    }
    said += [f"{fault}: {users:,}." for fault, users in faults.items() if users]
    if furthest := file.furthest:
        gap, metric = furthest.largest_difference, furthest.metric
        said.append(f"The largest difference is {f'{gap:.6f}, in {metric}' if gap else 0}.")
    if file.rule:
        fit = "The rule that fits" if file.status == "agrees" else "The nearer of the rules tried"
        said.append(f"Upstream has had two rules for this name. {fit}: {file.rule}.")
    if file.rule and file.rescored_as != file.name:
        said.append(f"To write those lines, give --model {file.name}={file.rescored_as}.")
    if file.optimiser:
        said.append(
            f"This allows for an optimiser of another version than our {file.optimiser}: a user's "
            f"metric may differ by {OPTIMISER_TOLERANCE}, that of {OPTIMISER_STRAYS:.0%} of the "
            f"users by more, and a metric's mean by {optimiser_drift(file.compared):.4f}."
        )
    if file.cells:
        changed = len(file.changed_cells)
        said.append(f"{count(changed, 'table cell') if changed else 'No table cell'} would change.")
    elif not tables_unread:
        said.append("No table cell comes from it.")
    if unseen := file.users - (file.compared - file.only_ours) - file.uncompared:
        said.append(f"Not looked at: {count(unseen, 'other user')}.")
    if file.unchecked_metrics:
        said.append(f"Not compared: {', '.join(file.unchecked_metrics)}.")
    return " ".join(said)
