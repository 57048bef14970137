"""What a check finds that the check of an earlier commit did not."""

from srslib.audit.lineage import continued, follow, rows_of
from srslib.audit.record import Cell, Check, Problem


def news(baseline: Check, current: Check) -> tuple[list[Cell], list[Problem]]:
    """The differing cells and the warnings that the baseline did not have.

    A cell that goes from one wrong number to another is new.
    """
    rows = rows_of(current.cells)
    known = [
        cell
        for cell, was in continued(rows, follow(rows_of(baseline.cells), rows))
        if was.status == "differs" and was.published == cell.published
    ]
    seen = {(warning.kind, warning.subject) for warning in baseline.warnings}
    return (
        [cell for cell in current.having("differs") if cell not in known],
        [warning for warning in current.warnings if (warning.kind, warning.subject) not in seen],
    )
