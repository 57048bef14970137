"""What the cells of a review table mean: ratings, states, times and clocks."""

import re
from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import cache
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd

from srslib.reviews.csv_table import Table
from srslib.reviews.log import EARLIEST, LATEST

T = TypeVar("T")


def _spellings(numbers: range) -> dict[str, int]:
    return {f"{n}{tail}": n for n in numbers for tail in ("", ".0", ".00", ",0", ",00")}


_WORDS = {"manual": 0, "again": 1, "hard": 2, "good": 3, "easy": 4}
# Some programs count the states from New and some from Learning. In both, 0 begins a card's life,
# and 1 and 2 come after it. A 3 can be a filtered deck, which tells nothing.
LEARNING = {"new": 1, "learning": 1, "review": 0, "relearning": 0} | {
    text: int(state == 0) for text, state in _spellings(range(3)).items()
}
HOURS = _spellings(range(24)) | {
    f"{n:{width}}{tail}": n for n in range(24) for width in ("", "02") for tail in ("", ":00")
}
SCHEDULERS = _spellings(range(1, 4)) | {"v1": 1, "v2": 2, "v3": 3}
_NUMBER = r"\d+(?:[.,]\d+)?"
_MILLISECONDS_IN = (1000, 1, 1e-3, 1e-6)
"""A second, and so on to a nanosecond. At most one of them puts a time in the allowed years."""


def setting(table: Table, column: str, parse: Callable[[str], T | None], cause: str) -> T | None:
    """What a column says of the whole table. One filled cell is enough; with none, it is None."""
    cells = table.cells.get(column, pd.Series(dtype=str))
    if (filled := cells[cells != ""]).empty:
        return None
    table.refuse(filled != filled.iloc[0], column, "differs from the column's first value")
    value = parse(filled.iloc[0].lower())
    table.refuse((cells != "") & (value is None), column, cause)
    return value


def numbers(table: Table, column: str) -> pd.Series:
    """Only the sign of these matters, or they are small, so a thousands separator does no harm."""
    values = pd.to_numeric(table.cells[column].str.replace(",", "."), errors="coerce")
    table.refuse(values.isna(), column, "is not a number")
    return values


def ratings(table: Table, column: str, buttons: dict[int, int] | None = None) -> pd.Series:
    """1 (Again) to 4 (Easy), and 0 for a reschedule. ``buttons`` gives these for other numbers."""
    meaning = {0: 0} | (buttons or {n: n for n in range(1, 5)})
    spelled = {text: meaning[n] for text, n in _spellings(range(10)).items() if n in meaning}
    rating = table.cells[column].str.lower().map(_WORDS | spelled)
    usual = "is not 1 (Again) to 4 (Easy), or 0 for a reschedule"
    table.refuse(rating.isna(), column, "is not in the column buttons" if buttons else usual)
    return rating.astype(np.int64)


def stated_ratings(table: Table, column: str) -> pd.Series:
    """The ratings of any program. Unless the table gives their scale, a 0 must be beyond doubt."""
    cause = "is not the numbers of Again, Hard, Good and Easy, such as 0 1 2 3"
    if buttons := setting(table, "buttons", _buttons, cause):
        return ratings(table, column, buttons)
    rating = ratings(table, column)
    number = table.cells[column].map(_spellings(range(5)))
    used = set(rating[number != 0])
    in_words = number.fillna(0).eq(0).all() and 1 in used
    # With a 1, the scale is not 0 2 3 4. On the scale 0 1 2 3 there is no 4, and Good is 2.
    if not (in_words or used >= {1, 4} or used - {0} == {1, 3}):
        table.refuse(
            number == 0,
            column,
            "may mean Again, or a manual reschedule, and the other ratings do not show which. "
            "Add a column named buttons, and in one of its cells give your numbers for Again, "
            'Hard, Good and Easy: "0 1 2 3", "0 2 3 4", or "1 2 3 4" if 0 is a reschedule. '
            'For fail and pass alone, give "0 1".',
        )
    return rating


def _buttons(text: str) -> dict[int, int] | None:
    if not re.fullmatch(r"[0-9](?:[ ,;/]+[0-9])*", text):
        return None
    given = [int(digit) for digit in re.findall("[0-9]", text)]
    meant = {2: (1, 3), 4: (1, 2, 3, 4)}.get(len(given))
    return dict(zip(given, meant, strict=True)) if meant and len(set(given)) == len(given) else None


@cache
def zone_named(text: str) -> tzinfo | None:
    if offset := re.fullmatch(r"(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?", text):
        sign, hours, minutes = offset.groups("00")
        return datetime.strptime(f"{sign}{hours:0>2}{minutes}", "%z").tzinfo
    names = {name.lower(): name for name in available_timezones()}
    return ZoneInfo(names[text.lower()]) if text.lower() in names else None


def times(table: Table, column: str, zone: tzinfo) -> pd.Series:
    time = _milliseconds(table.cells[column], zone)
    table.refuse(
        ~time.between(EARLIEST, LATEST),
        column,
        "is neither ISO 8601 (2024-03-29T20:32:32Z) nor a Unix time, from 1990 to 2100",
    )
    return time.round().astype(np.int64)


def _milliseconds(text: pd.Series, zone: tzinfo) -> pd.Series:
    """NaN where a time cannot be read. ``zone`` is that of any time written without one."""
    text = text.str.replace(r" ?(UTC|GMT)$", "Z", regex=True)
    epoch = text.str.fullmatch(_NUMBER)
    timed = text.str.match(r"\d{4}[-/]?\d\d[-/]?\d\d") & ~epoch
    zoned = timed & text.str.contains(r"[T ]\d[\d:.,]* ?(?:Z|[+-]\d\d(?::?\d\d)?)$")
    stated = pd.to_datetime(text[zoned], format="ISO8601", utc=True, errors="coerce")
    local = pd.to_datetime(text[timed & ~zoned], format="ISO8601", utc=True, errors="coerce")
    local = local.dt.tz_localize(None).dt.tz_localize(
        zone, ambiguous=np.ones(len(local), dtype=bool), nonexistent="shift_forward"
    )
    start, unit = pd.Timestamp(0, tz="UTC"), pd.Timedelta(milliseconds=1)
    parts = [(part.dt.tz_convert("UTC") - start) // unit for part in (stated, local)]
    number = text[epoch].str.replace(",", ".").astype(float)
    scaled = (number * factor for factor in _MILLISECONDS_IN)
    parts += [part[part.between(EARLIEST, LATEST)] for part in scaled]
    return pd.concat([part.astype(float) for part in parts]).reindex(text.index)
