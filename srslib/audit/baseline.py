"""What a check finds that the check of an earlier commit did not, and what it no longer sees."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from srslib.audit.cells import subject
from srslib.audit.lineage import RowCells, follow, rows_of
from srslib.audit.record import Cell, Check, Problem
from srslib.sources.snapshot import Provenance


@dataclass(frozen=True)
class News:
    since: Provenance
    cells: list[Cell]
    """Those that newly differ or are newly unchecked."""
    warnings: list[Problem]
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
    unread = [warning.message for warning in warnings if warning.kind in ("unread", "skipped")]
    removed = [row.first for row in old_rows if row not in earlier.values()]
    return News(baseline.provenance, cells, warnings, lost + unread, removed)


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
        detail: Hashable = warning.message if warning.kind == "total" else None
        if warning.kind == "half-width":
            detail = spreads[warning.subject, warning.line or 0]
        yield warning.kind, warning.subject, detail
