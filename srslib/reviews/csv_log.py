"""Read a review log from a CSV file: in the FSRS optimiser's columns, or in Anki's own."""

import re
from collections.abc import Callable
from datetime import datetime, tzinfo
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd

from srslib.reviews import revlog
from srslib.reviews.clock import Clock
from srslib.reviews.csv_table import Layout, Table, read_table
from srslib.reviews.log import EARLIEST, LATEST, Kind, Log

T = TypeVar("T")

_CLOCK = ("timezone", "day_start")
_FSRS = Layout(("card_id", "review_time", "review_rating"), ("review_state", "user_id", *_CLOCK))
_ANKI = Layout(revlog.COLUMNS, _CLOCK)


def _spellings(numbers: range) -> dict[str, int]:
    return {f"{n}{tail}": n for n in numbers for tail in ("", ".0", ".00", ",0", ",00")}


_RATINGS = {"manual": 0, "again": 1, "hard": 2, "good": 3, "easy": 4} | _spellings(range(5))
# Some programs count the states from New and some from Learning. In both, 0 begins a card's life,
# and 1 and 2 come after it. A 3 can be a filtered deck, which tells nothing.
_LEARNING = {"new": 1, "learning": 1, "review": 0, "relearning": 0} | {
    text: int(state == 0) for text, state in _spellings(range(3)).items()
}
_HOURS = _spellings(range(24)) | {
    f"{n:{width}}{tail}": n for n in range(24) for width in ("", "02") for tail in ("", ":00")
}
_MAYBE_FROM_ZERO = (
    "This log has ratings of 0 and none of 4. A 0 was read as a manual reschedule, and left out. "
    "If your program counts from 0 for Again, these scores are wrong: add 1 to every rating."
)
_NUMBER = r"\d+(?:[.,]\d+)?"
_ROUNDED = r"\d(?:[.,]\d+)?[eE]\+\d+"
_MILLISECONDS_IN = (1000, 1, 1e-3, 1e-6)
"""A second, and so on to a nanosecond. At most one of them puts a time in the allowed years."""


def read_csv(path: Path, zone: tzinfo | None, day_start: int | None) -> Log:
    table = read_table(path, [_FSRS, _ANKI])
    for column in table.layout.required:
        table.refuse(table.cells[column] == "", column, "is empty")
    for column in table.layout.required[:2]:
        table.refuse(
            table.cells[column].str.fullmatch(_ROUNDED),
            column,
            "was rounded by a spreadsheet. Export the log again, with this column as text.",
        )
    if (users := table.cells.get("user_id")) is not None and len(users):
        cause = "is a second learner. Keep the rows of one."
        table.refuse((users != users.iloc[0]) & (users != ""), "user_id", cause)
    clock, notes = Clock().in_zone(zone, "option").starting_at(day_start, "option"), list[str]()
    if zone is None:
        cause = "is not a zone such as Europe/Warsaw. Give one with --timezone."
        clock = clock.in_zone(_setting(table, "timezone", _zone, cause, notes), "file")
    if day_start is None:
        cause = "is not an hour from 0 to 23. Give one with --day-start."
        clock = clock.starting_at(_setting(table, "day_start", _HOURS.get, cause, notes), "file")
    if table.layout is _FSRS:
        entries = _fsrs_entries(table, clock.zone)
        if set(entries.rating) & {0, 4} == {0}:
            notes.append(_MAYBE_FROM_ZERO)
        return Log(entries, clock, tuple(notes))
    rows = _revlog(table, clock.zone)
    if revlog.may_have_three_buttons(rows):
        notes.append(revlog.MAYBE_THREE_BUTTONS)
    return Log(revlog.entries(rows), clock, tuple(notes))


def _fsrs_entries(table: Table, zone: tzinfo) -> pd.DataFrame:
    cells, rating = table.cells, _ratings(table, "review_rating")
    state = cells.get("review_state")
    entries = {
        "card": cells.card_id,
        "time": _times(table, "review_time", zone),
        "rating": rating,
        "kind": np.where(rating == 0, Kind.MANUAL, Kind.ANSWER),
        "learning": np.nan if state is None else state.str.lower().map(_LEARNING).astype(float),
    }
    return pd.DataFrame(entries)


def _revlog(table: Table, zone: tzinfo) -> pd.DataFrame:
    numbered = table.cells.cid.str.fullmatch("[0-9]+(?:[., \xa0'][0-9]+)*")
    table.refuse(~numbered, "cid", "is not a card's number")
    rows = table.cells.assign(id=_times(table, "id", zone), ease=_ratings(table, "ease"))
    for column in ("type", "factor"):
        # Only whether a factor is 0 matters, so a thousands separator does no harm.
        rows[column] = pd.to_numeric(rows[column].str.replace(",", "."), errors="coerce")
        table.refuse(rows[column].isna(), column, "is not a number")
    return rows


def _setting(
    table: Table, column: str, parse: Callable[[str], T | None], cause: str, notes: list[str]
) -> T | None:
    """A column's commonest value, with a note if it has others. None if it is absent or blank."""
    cells = table.cells.get(column, pd.Series(dtype=str))
    counts = cells[cells != ""].value_counts().sort_index()
    if counts.empty:
        return None
    commonest = counts.idxmax()
    value = parse(commonest)
    table.refuse((cells == commonest) & (value is None), column, cause)
    if len(counts) > 1:
        notes.append(
            f"The column {column} has {len(counts):,} different values. "
            f"The commonest, {commonest}, was used for every review."
        )
    return value


def _zone(text: str) -> tzinfo | None:
    if offset := re.fullmatch(r"(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?", text):
        sign, hours, minutes = offset.groups("00")
        return datetime.strptime(f"{sign}{hours:0>2}{minutes}", "%z").tzinfo
    names = {name.lower(): name for name in available_timezones()}
    return ZoneInfo(names[text.lower()]) if text.lower() in names else None


def _ratings(table: Table, column: str) -> pd.Series:
    rating = table.cells[column].str.lower().map(_RATINGS)
    table.refuse(rating.isna(), column, "is not 1 (Again) to 4 (Easy), or 0 for a reschedule")
    return rating.astype(np.int64)


def _times(table: Table, column: str, zone: tzinfo) -> pd.Series:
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
    parts = [(times.dt.tz_convert("UTC") - start) // unit for times in (stated, local)]
    number = text[epoch].str.replace(",", ".").astype(float)
    scaled = (number * factor for factor in _MILLISECONDS_IN)
    parts += [times[times.between(EARLIEST, LATEST)] for times in scaled]
    return pd.concat([part.astype(float) for part in parts]).reindex(text.index)
