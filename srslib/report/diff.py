"""The report of what changed between two commits."""

from collections.abc import Iterator

from srslib.audit.diff import Diff, Move
from srslib.markdown import count
from srslib.report.layout import Block, Grid


def _move(move: Move) -> dict[str, str]:
    """Before and after are over the same users wherever the two versions share any."""
    change = move.paired
    before, after = move.old_shared, move.new_shared
    if before is None or after is None:
        before, after = move.old, move.new
    row = {"File": move.file, "Metric": move.metric}
    row |= {"Before": f"{before:z.6f}", "After": f"{after:z.6f}"}
    if change is None:
        return row | {"Change per user": "another dataset", "99% interval": "", "Users moved": ""}
    interval = "" if change.low is None else f"{change.low:+z.6f} to {change.high:+z.6f}"
    return row | {
        "Change per user": f"{change.value:+z.6f}",
        "99% interval": interval,
        "Users moved": f"{move.changed_users:,} of {move.shared_users:,}",
    }


def notes(diff: Diff) -> list[str]:
    """What a reader must know before reading the figures that moved."""
    sentences = [
        f"The definition of {metric.metric} may have changed: it moved in all {metric.files:,} "
        f"files that have it at both commits, and in {metric.alone:,} of them no other metric "
        "did. Its values before and after may not be comparable."
        for metric in diff.redefined
    ]
    fullest: dict[str, Move] = {}  # of each file, a metric that the most users have
    for move in sorted(diff.figures, key=lambda move: -move.shared_users):
        fullest.setdefault(move.file, move)
    for file, move in sorted(fullest.items()):
        if move.paired is None:
            sentences.append(
                f"{file} holds another dataset than before, so its means before and after "
                "cannot be compared."
            )
        elif {move.old_users, move.new_users} - {move.shared_users, None}:
            sentences.append(
                f"{file} had {count(move.old_users or 0, 'user')} and has {move.new_users:,}. "
                f"Its means before and after are over the {move.shared_users:,} in both versions."
            )
    return [*sentences, *diff.caveats]


def grids(diff: Diff) -> list[Grid]:
    return [
        Grid(
            "Rows",
            [
                {"Model": r.model, "Table": r.table, "Change": r.change, "Was": r.was or ""}
                for r in diff.rows
            ],
        ),
        Grid(
            "Files", [{"File": f.file, "Change": f.change, "Was": f.was or ""} for f in diff.files]
        ),
        Grid(
            "Cells",
            [
                {
                    "Model": cell.model,
                    "Table": cell.table,
                    "Metric": cell.metric,
                    "Before": f"{cell.old_printed}, {cell.old_status}",
                    "After": f"{cell.new_printed}, {cell.new_status}",
                }
                for cell in diff.cells
            ],
        ),
        Grid("Figures that moved (plain means)", [_move(move) for move in diff.figures]),
        Grid(
            "Claims whose verdict changed",
            [{"Claim": c.statement, "Before": c.old, "After": c.new} for c in diff.claims],
        ),
    ]


def blocks(diff: Diff) -> Iterator[Block]:
    yield f"From {diff.old.short} to {diff.new.short}"
    yield from notes(diff)
    tables = grids(diff)
    yield from tables
    if not any(grid.rows for grid in tables):
        rest = ", figure or verdict" if diff.claims_compared else " or figure"
        yield f"No row, file{rest} changed."
    if not diff.claims_compared:
        yield "The verdicts on claims were not compared. `--claims` does that."
