"""The README's result tables and totals, in each layout that the benchmark has used."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from srslib.errors import InputError
from srslib.metrics import METRICS, Better, badness, describe, in_order
from srslib.sources.document import Line, sections
from srslib.sources.headings import Weighting, read_headings, read_prose
from srslib.sources.printed import CELL
from srslib.sources.totals import Total, totals_in, unread_totals
from srslib.sources.unread import Unread, unread_in_section, unread_in_table
from srslib.spelling import key

_ARROWS: dict[str, Better] = {"↓": "lower", "⬇": "lower", "↑": "higher", "⬆": "higher"}
_NO_NUMBER = re.compile(r"n/?a|nan(±nan)?|tbd|[-–—?]*", re.I)


@dataclass(frozen=True)
class Printed:
    """One cell. ``mean`` is None where the table gives no number."""

    mean: str | None
    half_width: str | None
    bold: bool


@dataclass(frozen=True)
class Column:
    metric: str
    position: int
    better: Better | None
    """Of a metric that we do not know, what the heading's arrow says, if it has one."""
    arrow: Better | None = None

    def badness(self, value: float) -> float:
        return badness(value, self.better)


@dataclass(frozen=True)
class Row:
    label: str
    label_is_bold: bool
    line: int
    source: str
    cells: dict[str, Printed]
    texts: list[str]
    """What a reader sees in every column, metric or not."""

    @property
    def has_numbers(self) -> bool:
        return any(cell.mean for cell in self.cells.values())


@dataclass(frozen=True)
class Table:
    heading: str
    weighting: Weighting | None
    """None where no heading says how the means were taken."""
    same_day: bool
    users: int | None
    reviews: int | None
    columns: list[Column]
    rows: list[Row]
    header: Line
    label_position: int
    unknown_weighting: bool
    """Its heading names a way to average that we do not know."""
    named_weighting: bool = True
    """False where the headings only imply the weighting, or do not give it."""
    weighting_in_prose: Weighting | None = None
    """What the paragraph above it seems to say."""


@dataclass(frozen=True)
class Readme:
    tables: list[Table]
    unread: list[Unread]

    def require_tables(self, path: str) -> list[Table]:
        if not self.tables:
            raise _no_table(path, self.unread)
        return self.tables


def parse_readme(path: str, content: bytes, in_files: Collection[str] = ()) -> Readme:
    """Every table of results, and whatever else looks like a result.

    ``in_files`` are the result files' metrics. A column of one of them takes its name.
    """
    tables: list[Table] = []
    unread: list[Unread] = []
    totals: list[Total] = []
    of_tables: set[Total] = set()
    in_force: dict[bool, dict[str, Total]] = {False: {}, True: {}}
    for section in sections(path, content):
        scope = read_headings(section.headings)
        stated = in_force[scope.same_day]
        for total in totals_in(section):
            totals.append(total)
            # What follows a table may restate a total for another purpose.
            follows = section.tables and total.line > section.tables[0][0].number
            if not follows or total.noun not in stated:
                stated[total.noun] = total
        values = {noun: total.value for noun, total in stated.items()}
        read: set[int] = set()
        for header, *lines in section.tables:
            names = [key(cell.text) for cell in header.cells]
            label = next((i for i, n in enumerate(names) if n in ("model", "algorithm")), None)
            columns = _columns(header, lines, in_files)
            # Prose that follows a table with no blank line between is parsed as a row.
            lines = [
                line for line in lines if "|" in line.source and any(c.text for c in line.cells)
            ]
            if label is None or not columns or not lines:
                continue
            above = [line.cells[0].text for line in section.prose if line.number < header.number]
            tables.append(
                Table(
                    heading=section.headings[-1] if section.headings else "",
                    weighting=scope.weighting,
                    same_day=scope.same_day,
                    users=values.get("users"),
                    reviews=values.get("reviews"),
                    columns=columns,
                    rows=[_row(path, line, label, columns) for line in lines],
                    header=header,
                    label_position=label,
                    unknown_weighting=scope.unknown_weighting,
                    named_weighting=scope.named,
                    weighting_in_prose=read_prose(above[-1]) if above else None,
                )
            )
            of_tables.update(stated.values())
            read |= {line.number for line in (header, *lines)}
            unread += unread_in_table(header, lines, label, {c.position for c in columns})
        unread += unread_in_section(section, read, of_results=scope.weighting is not None)
    if not tables and not unread:
        raise _no_table(path, [])
    unread += unread_totals(totals, of_tables) if tables else []
    return Readme(tables, sorted(unread, key=lambda passage: passage.line))


def read_readme(path: str, content: bytes, in_files: Collection[str] = ()) -> list[Table]:
    """The tables alone, of which there must be one."""
    return parse_readme(path, content, in_files).require_tables(path)


def _no_table(path: str, unread: list[Unread]) -> InputError:
    advice = "One needs a Model or Algorithm column, and a metric such as Log Loss."
    return InputError(f"{path}: no table of results. {unread[0].message if unread else advice}")


def _columns(header: Line, lines: list[Line], in_files: Collection[str]) -> list[Column]:
    """The columns of a metric that we or the files know by name, or whose cells have a ±."""
    columns = []
    for position, cell in enumerate(header.cells):
        metric = describe(cell.text.strip("↑↓ "), in_files)
        matches = (CELL.fullmatch(line.cells[position].text) for line in lines)
        named = metric.name in METRICS or metric.name in in_files
        if metric.name and (named or any(match and match[2] for match in matches)):
            arrow = next((way for sign, way in _ARROWS.items() if sign in cell.text), None)
            columns.append(Column(metric.name, position, metric.better or arrow, arrow))
    # A fixed order, so that moving a column changes nothing.
    order = in_order(column.metric for column in columns)
    return sorted(columns, key=lambda column: order.index(column.metric))


def _row(path: str, line: Line, label: int, columns: list[Column]) -> Row:
    cells = {}
    for column in columns:
        cell = line.cells[column.position]
        text = cell.text.replace("−", "-").rstrip("*†‡ ")
        if column.metric in cells:
            raise InputError(f"{path}, line {line.number}: two columns give {column.metric}")
        if len(text) < 60 and (match := CELL.fullmatch(text)):
            cells[column.metric] = Printed(match[1], match[2], cell.bold)
        elif _NO_NUMBER.fullmatch(text):
            cells[column.metric] = Printed(None, None, False)
        else:
            raise InputError(
                f"{path}, line {line.number}: cannot read {cell.text!r:.60} under "
                f"{column.metric}. A cell is a mean such as 0.346±0.0042, or N/A."
            )
    texts = [cell.text for cell in line.cells]
    return Row(texts[label], line.cells[label].bold, line.number, line.source.strip(), cells, texts)
