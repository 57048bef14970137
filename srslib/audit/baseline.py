"""What a check finds that the check of an earlier commit did not, and what it no longer sees."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from srslib.audit.cells import subject
from srslib.audit.lineage import RowCells, follow, rows_of
from srslib.audit.record import Cell, Check, Problem
from srslib.sources.provenance import Provenance

_UNREAD = ("unread", "skipped")


@dataclass(frozen=True)
class News:
    since: Provenance
    cells: list[Cell]
    """Those that newly differ or are newly unchecked."""
    warnings: list[Problem]
    """The new faults and warnings, but for those that are a loss of coverage."""
    lost: list[str]
    """A sentence for each loss of coverage."""
    removed: list[Cell]
    """A cell of each row that is gone."""

    @property
    def differing(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.status == "differs"]


def news(baseline: Check, current: Check) -> News:
    old_rows, rows = rows_of(baseline.cells), rows_of(current.cells)
    earlier = follow(old_rows, rows)
    cells: list[Cell] = []
    lost: list[str] = []
    for row in rows:
        before = earlier[row].cells if row in earlier else {}
        fresh = [cell for metric, cell in row.cells.items() if _is_new(cell, before.get(metric))]
        cells += fresh
        lost += _losses(row, fresh, before)
    known = Counter(_identities(baseline))
    warnings = []
    for warning, identity in zip(current.warnings, _identities(current), strict=True):
        known[identity] -= 1
        if known[identity] < 0:
            warnings.append(warning)
    lost += [warning.message for warning in warnings if warning.kind in _UNREAD]
    lost += _deleted_tables(baseline, earlier.values())
    warnings = [warning for warning in warnings if warning.kind not in _UNREAD]
    removed = [row.first for row in old_rows if row not in earlier.values()]
    return News(baseline.provenance, cells, warnings, lost, removed)


def _deleted_tables(baseline: Check, continued: Iterable[RowCells]) -> Iterator[str]:
    """The baseline's tables of which no row goes on, in any table of the same kind."""
    starts = [table.line for table in baseline.tables]
    kept = {bisect(starts, row.first.line) - 1 for row in continued}
    for index, table in enumerate(baseline.tables):
        if index not in kept:
            yield f"The table under {table.heading!r} is gone, or no longer read as it was."


def _is_new(cell: Cell, was: Cell | None) -> bool:
    """A fault is known only if neither the printed number nor ours has moved."""
    if cell.status == "reproduced":
        return False
    if was is None:
        return cell.published is not None
    same = (was.status, was.published) == (cell.status, cell.published)
    return not (same and math.isclose(was.recomputed or 0, cell.recomputed or 0, rel_tol=1e-12))


def _losses(row: RowCells, fresh: list[Cell], before: dict[str, Cell]) -> Iterator[str]:
    reasons = {cell.metric: cell.reason for cell in fresh if cell.status == "unchecked"}
    for metric, was in before.items():
        if metric not in row.cells and was.status != "unchecked":
            reasons[metric] = "the table no longer has this column"
    for reason in dict.fromkeys(reasons.values()):
        metrics = ", ".join(metric for metric in reasons if reasons[metric] == reason)
        cell = row.first
        yield f"Line {cell.line} ({cell.table}, {cell.model}): {metrics} unchecked, as {reason}."


def _identities(check: Check) -> Iterator[Hashable]:
    """What makes each warning the same as one of another commit. A new wrong number is new."""
    spreads = {
        (subject(cell), cell.line): (cell.published_half_width, f"{cell.half_width or 0:.9g}")
        for cell in check.cells
    }
    for warning in check.warnings:
        detail: Hashable = None
        if warning.fault and warning.kind in ("total", "cohort", "undefined"):
            detail = warning.message
        if warning.kind == "half-width":
            detail = spreads[warning.subject, warning.line or 0]
        yield warning.kind, warning.subject, warning.fault, detail
