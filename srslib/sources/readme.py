"""The README's result tables and totals, in each layout that the benchmark has used."""

import re
from dataclasses import dataclass
from functools import lru_cache

from srslib.errors import InputError
from srslib.sources.document import Line, Section, sections
from srslib.sources.headings import Weighting as Weighting
from srslib.sources.headings import read_headings
from srslib.sources.printed import CELL
from srslib.sources.unread import Unread, unread_in_section, unread_in_table

_METRICS = {
    "logloss": "LogLoss",
    "rmsebins": "RMSE(bins)",
    "auc": "AUC",
    "rmse": "RMSE",
    "ici": "ICI",
    "mbe": "MBE",
    "averageuniversalmetric": "UM",
    "um+max": "UM+ max",
    "um+avg": "UM+ mean",
    "opponentscore": "Opponent score",
}
_NO_NUMBER = re.compile(r"n/?a|nan(±nan)?|tbd|[-–—?]*", re.I)
_TOTAL = re.compile(
    r"total (?:number of )?(users|collections|reviews|repetitions)[^:.]{0,80}: ?"
    r"(\d{1,3}(?:[, ]\d{3}\b)+|\d{1,18})",
    re.I,
)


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
    higher_is_better: bool


@dataclass(frozen=True)
class Row:
    label: str
    label_is_bold: bool
    line: int
    source: str
    cells: dict[str, Printed]
    texts: list[str]
    """What a reader sees in every column, metric or not."""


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


@dataclass(frozen=True)
class Readme:
    tables: list[Table]
    unread: list[Unread]


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without what varies in its spelling: case, spaces and punctuation.

    >>> key("FSRS v3") == key("FSRSv3"), key("RMSE (bins)↓")
    (True, 'rmsebins')
    """
    return re.sub(r"[^\w+*]|_", "", name.casefold())


def parse_readme(path: str, content: bytes) -> Readme:
    """Every table of results, and whatever else looks like a result."""
    tables: list[Table] = []
    unread: list[Unread] = []
    totals: dict[bool, dict[str, int]] = {False: {}, True: {}}
    for section in sections(path, content):
        scope = read_headings(section.headings)
        stated = totals[scope.same_day]
        for line, what, value in _totals(section):
            # What follows a table may restate a total for another purpose.
            if not section.tables or line < section.tables[0][0].number or what not in stated:
                stated[what] = value
        read: set[int] = set()
        for header, *lines in section.tables:
            names = [key(cell.text) for cell in header.cells]
            label = next((i for i, n in enumerate(names) if n in ("model", "algorithm")), None)
            columns = _columns(header, lines)
            # Prose that follows a table with no blank line between is parsed as a row.
            lines = [
                line for line in lines if "|" in line.source and any(c.text for c in line.cells)
            ]
            if label is None or not columns or not lines:
                continue
            tables.append(
                Table(
                    heading=section.headings[-1] if section.headings else "",
                    weighting=scope.weighting,
                    same_day=scope.same_day,
                    users=stated.get("users"),
                    reviews=stated.get("reviews"),
                    columns=columns,
                    rows=[_row(path, line, label, columns) for line in lines],
                    header=header,
                    label_position=label,
                    unknown_weighting=scope.unknown_weighting,
                )
            )
            read |= {line.number for line in (header, *lines)}
            unread += unread_in_table(header, lines, label, {c.position for c in columns})
        unread += unread_in_section(section, read, of_results=scope.weighting is not None)
    if not tables and not unread:
        raise _no_table(path, [])
    return Readme(tables, sorted(unread, key=lambda passage: passage.line))


def read_readme(path: str, content: bytes) -> list[Table]:
    """The tables alone, of which there must be one."""
    readme = parse_readme(path, content)
    if not readme.tables:
        raise _no_table(path, readme.unread)
    return readme.tables


def _no_table(path: str, unread: list[Unread]) -> InputError:
    advice = "One needs a Model or Algorithm column, and a metric such as Log Loss."
    return InputError(f"{path}: no table of results. {unread[0].message if unread else advice}")


def _totals(section: Section) -> list[tuple[int, str, int]]:
    return [
        (
            line.number,
            "users" if noun.lower() in ("users", "collections") else "reviews",
            int(re.sub(r"\D", "", digits)),
        )
        for line in section.prose
        for noun, digits in _TOTAL.findall(line.cells[0].text)
    ]


def _columns(header: Line, lines: list[Line]) -> list[Column]:
    """The columns of a metric that we know by name, or whose cells have a ±."""
    columns = []
    for position, cell in enumerate(header.cells):
        metric = _METRICS.get(key(cell.text))
        matches = (CELL.fullmatch(line.cells[position].text) for line in lines)
        if metric is None and any(match and match[2] for match in matches):
            metric = cell.text.strip("↑↓ ")
        if metric:
            columns.append(Column(metric, position, "↑" in cell.text or metric == "AUC"))
    # A fixed order, so that moving a column changes nothing.
    known = list(_METRICS.values())
    return sorted(columns, key=lambda c: ([*known, c.metric].index(c.metric), c.metric))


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
