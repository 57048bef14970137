"""Recognise a row from one commit to another, though its label, file or heading changed."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from srslib.audit.record import Cell
from srslib.spelling import key


@dataclass(eq=False)
class RowCells:
    cells: dict[str, Cell]

    @property
    def first(self) -> Cell:
        """Any cell tells the row's table, label and file."""
        return next(iter(self.cells.values()))


def rows_of(cells: Iterable[Cell]) -> list[RowCells]:
    rows: dict[int, RowCells] = {}
    for cell in cells:
        rows.setdefault(cell.line, RowCells({})).cells[cell.metric] = cell
    return list(rows.values())


# The file outranks the label, because one label has meant different files.
_CLUES: list[Callable[[RowCells], Hashable]] = [
    lambda row: (row.first.file, key(row.first.model)),
    lambda row: row.first.file,
    lambda row: key(row.first.model),
    lambda row: tuple(cell.printed for cell in row.cells.values() if cell.published),
]


def follow(old: list[RowCells], new: list[RowCells]) -> dict[RowCells, RowCells]:
    """For each new row that has one, the old row that it continues."""
    earlier: dict[RowCells, RowCells] = {}
    for clue in _CLUES:
        taken = set(earlier.values())
        free = {(r.first.place, clue(r)): r for r in reversed(old) if r not in taken and clue(r)}
        for row in new:
            if row not in earlier and (match := free.pop((row.first.place, clue(row)), None)):
                earlier[row] = match
    return earlier
