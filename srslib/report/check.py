"""The report of the row check."""

from collections import Counter
from collections.abc import Iterator

from srslib.audit.baseline import News
from srslib.audit.record import Cell, Check, Problem
from srslib.markdown import count
from srslib.report.layout import Block, Grid, Items, Verbatim
from srslib.sources.printed import like


def _recomputed(cell: Cell) -> str:
    return "" if cell.recomputed is None else like(cell.recomputed, cell.published or "", 2)


def _consequences(cell: Cell, cells: list[Cell]) -> str:
    """What correcting a differing cell would change, and what else fits it."""
    same = cell.rank == cell.corrected_rank
    notes = ["same rank" if same else f"rank {cell.rank} becomes {cell.corrected_rank}"]
    column = (c for c in cells if (c.table, c.metric) == (cell.table, cell.metric))
    if moved := sum(c is not cell and c.rank != c.corrected_rank for c in column):
        notes.append(count(moved, "other cell changes rank", "other cells change rank"))
    notes.append("the bold mark changes" if cell.bold_changes else "no bold mark changes")
    fits = " and ".join(cell.would_fit) or "no other weighting or cohort"
    return "; ".join([*notes, f"{fits} would fit"])


def _unchecked_rows(cells: list[Cell]) -> list[dict[str, str]]:
    reasons = Counter((c.model, c.reason) for c in cells if c.status == "unchecked")
    return [{"Model": m, "Cells": str(n), "Reason": why} for (m, why), n in reasons.items()]


def blocks(check: Check, changes: News | None, failures: list[str]) -> Iterator[Block]:
    counts = check.counts
    yield f"Audit of {check.provenance.origin}"
    yield (
        f"{count(len(check.cells), 'cell')}: {counts['reproduced']:,} reproduced, "
        f"{counts['differs']:,} differing, {counts['unchecked']:,} unchecked."
    )
    if changes:
        fresh = count(len(changes.differing), "difference is", "differences are")
        yield f"{fresh} new since {changes.since.short}."
        yield Items("Coverage lost", changes.lost)
        yield Items("Rows removed", [f"{cell.table}, {cell.model}" for cell in changes.removed])
    yield Grid(
        "Means that differ",
        [
            {
                "Table": cell.table,
                "Line": str(cell.line),
                "Model": cell.model,
                "Metric": cell.metric,
                "Printed": cell.published or "",
                "Recomputed": _recomputed(cell),
                **({"New": "yes" if cell in changes.cells else "no"} if changes else {}),
                "If corrected": _consequences(cell, check.cells),
            }
            for cell in check.having("differs")
        ],
    )
    yield Grid("Unchecked", _unchecked_rows(check.cells))
    for title, is_fault in (("Faults", True), ("Warnings", False)):
        yield Items(title, [_said(p, changes) for p in check.warnings if p.fault == is_fault])
    yield Items("Notes", check.notes)
    inferred = {f"{c.model} is taken to be {c.file}" for c in check.cells if c.inferred}
    yield Items("Inferred from the numbers", sorted(inferred))
    for heading in dict.fromkeys(fix.table for fix in check.corrections):
        rows = [fix.row for fix in check.corrections if fix.table == heading]
        yield Verbatim(f"Corrected rows: {heading}", rows)
    if check.corrections and check.provenance.as_they_stand:
        yield "To put the corrected rows into the README, run the check with --fix."
    if check.unpublished:
        yield f"Files with no row: {', '.join(file.name for file in check.unpublished)}"
    if check.provenance.mirror_commit and any(cell.file is None for cell in check.cells):
        yield "A file that this mirror lacks may exist upstream."
    if check.provenance.line_caveat:
        yield check.provenance.line_caveat
    if check.unjudged_columns:
        yield f"Columns that are never judged: {', '.join(check.unjudged_columns)}."
    yield _verdict(check, failures)


def _said(problem: Problem, changes: News | None) -> str:
    return f"New: {problem.message}" if changes and problem in changes.warnings else problem.message


def _verdict(check: Check, failures: list[str]) -> str:
    unchecked = check.counts["unchecked"]
    were = "was" if unchecked == 1 else "were"
    unseen = f"{unchecked:,} of the {count(len(check.cells), 'cell')} {were} not checked."
    if failures:
        return f"Failed: {'; '.join(failures)}." + f" {unseen}" * bool(unchecked)
    return f"Passed, but {unseen}" if unchecked else "Passed."
