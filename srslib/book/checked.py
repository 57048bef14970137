"""Published tables in which each cell stands over its recomputation."""

from collections.abc import Callable, Sequence

from IPython.display import HTML

from srslib.audit.lineage import rows_of
from srslib.audit.record import Cell
from srslib.book.tables import Number, badge, table, with_note
from srslib.book.text import figure_link
from srslib.citing import Figure
from srslib.citing.names import heading
from srslib.report.check import recomputed_in_full

FigureOf = Callable[[Cell], Figure | None]


def checked_tables(
    cells: Sequence[Cell],
    printed: FigureOf,
    ours: FigureOf,
    *,
    note: Callable[[Cell], str] | None = None,
    fold_reproduced: bool = False,
) -> HTML:
    """Each table in the README's order, but with the rows that hold a difference first.

    ``printed`` and ``ours`` give the figures that a cell's two numbers link to, and ``note`` a
    line to go under a row's label.
    """
    parts = []
    for title in dict.fromkeys(cell.table for cell in cells):
        in_table = [cell for cell in cells if cell.table == title]
        rows = sorted(rows_of(in_table), key=lambda row: not any(map(_faults, row.cells.values())))
        lines = (
            {"Model": with_note(row.first.model, note(row.first)) if note else row.first.model}
            | {heading(metric): _checked(cell, printed, ours) for metric, cell in row.cells.items()}
            for row in rows
        )
        reproduced = all(cell.status == "reproduced" and not _faults(cell) for cell in in_table)
        parts.append(table(lines, title, folded=fold_reproduced and reproduced).data)
    return HTML("".join(parts))


def _faults(cell: Cell) -> list[str]:
    verdicts = {"differs": cell.status, "± differs": cell.half_width_status}
    return [words for words, status in verdicts.items() if status == "differs"]


def _checked(cell: Cell, printed: FigureOf, ours: FigureOf) -> Number:
    top = _linked(printed(cell), cell.printed) if cell.published else "N/A"
    if cell.bold:
        top = f"<b>{top}</b>"
    if cell.status == "unchecked":
        return Number(f"{top}<br><small>unchecked</small>")
    below = f"<small>{_linked(ours(cell), recomputed_in_full(cell))}</small>"
    return Number("<br>".join([top, below, *(badge(words, "bad") for words in _faults(cell))]))


def _linked(figure: Figure | None, digits: str) -> str:
    return figure_link(figure, digits) if figure else digits
