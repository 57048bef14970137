"""Read chosen columns of a CSV file or a DataFrame, as text that remembers its place."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd

from srslib.errors import InputError

_HEADER_WITHIN = 20


@dataclass(frozen=True)
class Layout:
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def lacking(self, header: list[str]) -> list[str]:
        return [name for name in self.required if name not in header]


@dataclass(frozen=True, eq=False)
class Table:
    source: str
    layout: Layout
    cells: pd.DataFrame
    """Indexed by line. An optional column that the file lacks is absent."""
    unit: str = "line"

    def refuse(self, wrong: pd.Series, column: str, cause: str) -> None:
        """Raise an error for the first line that is marked, if any is."""
        if wrong.any():
            line = wrong.idxmax()
            value = self.cells[column][line]
            raise InputError(f"{self.source}, {self.unit} {line}: {column} {value!r:.60} {cause}")


def read_table(path: Path, layouts: Sequence[Layout]) -> Table:
    """The columns of the first layout that the header fits."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            above, delimiter, header, layout = _header(path, file, layouts)
            columns = _columns(f"{path}, line {above}", header, layout)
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
    text = pd.DataFrame(list(rows.values()), list(rows), columns, dtype=str)
    return Table(str(path), layout, text)


def table_of(frame: pd.DataFrame, layouts: Sequence[Layout]) -> Table:
    """The cells as a CSV file would hold them. Rows count from 0, and a named index is a column."""
    source = "the DataFrame"
    frame = frame.reset_index([n for n in frame.index.names if n and n not in frame.columns])
    header = _names(frame.columns)
    layout = _layout(source, [header], layouts)
    text = {}
    for name in _columns(source, header, layout):
        values = frame.iloc[:, header.index(name)].reset_index(drop=True)
        text[name] = values.astype(str).mask(values.isna(), "").str.strip()
    cells = pd.DataFrame(text)
    return Table(source, layout, cells[(cells[list(layout.required)] != "").any(axis=1)], "row")


def _header(
    path: Path, file: Iterable[str], layouts: Sequence[Layout]
) -> tuple[int, str, list[str], Layout]:
    """The header's line, delimiter, names and layout. A title may stand above it."""
    headers: list[list[str]] = [[]]
    for line in islice(file, _HEADER_WITHIN):
        delimiter = max(",;\t|", key=line.count)
        headers.append(_names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))))
        if not all(layout.lacking(headers[-1]) for layout in layouts):
            break
    layout = _layout(str(path), headers, layouts)
    return len(headers) - 1, delimiter, headers[-1], layout


def _names(cells: Iterable[object]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", str(cell).strip().lower()) for cell in cells]


def _layout(source: str, headers: list[list[str]], layouts: Sequence[Layout]) -> Layout:
    """The layout that one of the headers fits. The error names what the nearest lacks."""
    fits = [(layout.lacking(header), layout) for header in headers for layout in layouts]
    lacking, layout = min(fits, key=lambda fit: len(fit[0]))
    if lacking:
        raise InputError(
            f"{source}: no column named {' or '.join(lacking)}. "
            f"The header must have {', '.join(layout.required)}."
        )
    return layout


def _columns(place: str, header: list[str], layout: Layout) -> list[str]:
    columns = [name for name in layout.required + layout.optional if name in header]
    if twice := [name for name in columns if header.count(name) > 1]:
        raise InputError(f"{place}: two columns are named {twice[0]}")
    return columns
