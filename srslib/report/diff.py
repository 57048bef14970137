"""The report of what changed between two commits."""

from collections.abc import Iterator

from srslib.audit.diff import Diff
from srslib.report.layout import Block, Grid


def blocks(diff: Diff) -> Iterator[Block]:
    yield f"From {diff.old.short} to {diff.new.short}"
    yield from diff.notes()
    tables = [Grid(title, rows) for title, rows in diff.tables().items()]
    yield from tables
    if not any(grid.rows for grid in tables):
        rest = ", figure or verdict" if diff.claims_compared else " or figure"
        yield f"No row, file{rest} changed."
    if not diff.claims_compared:
        yield "The verdicts on claims were not compared. `--claims` does that."
