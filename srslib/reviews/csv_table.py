"""Find a CSV file's header, and read chosen columns as text that remembers its lines."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from srslib.errors import InputError

_HEADER_WITHIN = 20


@dataclass(frozen=True)
class Layout:
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    path: Path
    layout: Layout
    cells: pd.DataFrame
    """Indexed by line. An optional column that the file lacks is absent."""

    def refuse(self, wrong: pd.Series, column: str, cause: str) -> None:
        """Raise an error for the first line that is marked, if any is."""
        if wrong.any():
            line = wrong.idxmax()
            value = self.cells[column][line]
            raise InputError(f"{self.path}, line {line}: {column} {value!r:.60} {cause}")


def read_table(path: Path, layouts: Sequence[Layout]) -> Table:
    """The columns of the first layout that the header fits."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            above, delimiter, header, layout = _header(path, file, layouts)
            columns = [name for name in layout.required + layout.optional if name in header]
            if twice := [name for name in columns if header.count(name) > 1]:
                raise InputError(f"{path}, line {above}: two columns are named {twice[0]}")
            places = [header.index(name) for name in columns]
            reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
            rows = {}
            for row in reader:
                line = above + reader.line_num
                if any(map(str.strip, row[len(header) :])):
                    raise InputError(f"{path}, line {line}: more cells than the header has")
                cells = tuple(row[place].strip() if place < len(row) else "" for place in places)
                if any(cells[: len(layout.required)]):
                    rows[line] = cells
    except UnicodeDecodeError as error:
        raise InputError(f'{path}: not UTF-8 text. Save it as "CSV UTF-8".') from error
    except csv.Error as error:
        raise InputError(f"{path}: not a CSV file: {error}") from error
    return Table(path, layout, pd.DataFrame(list(rows.values()), list(rows), columns, dtype=str))


def _header(
    path: Path, file: Iterable[str], layouts: Sequence[Layout]
) -> tuple[int, str, list[str], Layout]:
    """The header's line, delimiter, names and layout. A title may stand above it."""
    nearest, lacking = layouts[0], list(layouts[0].required)
    for number, line in zip(range(1, _HEADER_WITHIN + 1), file, strict=False):
        delimiter = max(",;\t|", key=line.count)
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        names = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
        for layout in layouts:
            absent = [name for name in layout.required if name not in names]
            if not absent:
                return number, delimiter, names, layout
            if len(absent) < len(lacking):
                nearest, lacking = layout, absent
    raise InputError(
        f"{path}: no column named {' or '.join(lacking)}. "
        f"The header must have {', '.join(nearest.required)}."
    )
