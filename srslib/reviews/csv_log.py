"""Turn a table of reviews into logs: in the FSRS optimiser's columns, or in Anki's own."""

from dataclasses import replace
from datetime import tzinfo

import numpy as np
import pandas as pd

from srslib.errors import InputError
from srslib.markdown import count
from srslib.reviews import csv_cells, revlog
from srslib.reviews.clock import Clock
from srslib.reviews.csv_table import Layout, Table
from srslib.reviews.log import Kind, Log

USER_COLUMNS = tuple(
    f"{who}{tail}"
    for who in ("user", "learner", "student", "participant")
    for tail in ("_id", "id", "", "_name", "name")
)
"""Names for the column of learners. If a table has several, the first of these is used."""
_SHARED = ("timezone", "day_start", *USER_COLUMNS)
_FSRS = Layout(("card_id", "review_time", "review_rating"), ("review_state", "buttons", *_SHARED))
_ANKI = Layout(revlog.COLUMNS, (revlog.LAST_INTERVAL, "scheduler", *_SHARED))
LAYOUTS = (_FSRS, _ANKI)
_ROUNDED = r"\d(?:[.,]\d+)?[eE]\+\d+"
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"
_MIDNIGHT = _DATE + r"(?:[T ]00:00(?::00(?:\.0+)?)?(?:Z|[+-]\d\d:\d\d)?)?"


def one_log(table: Table, zone: tzinfo | None, day_start: int | None) -> Log:
    if column := _user_column(table):
        users = table.cells[column][table.cells[column] != ""]
        cause = "is a second learner. Keep the rows of one, or score each with `srslib rescore`."
        table.refuse(users != users.iloc[0], column, cause)
    return _logs(table, pd.Series("", table.cells.index), zone, day_start)[""]


def learners_logs(table: Table, zone: tzinfo | None, day_start: int | None) -> dict[str, Log]:
    if not (column := _user_column(table)):
        raise InputError(f"{table.source}: no learner is named. Add a column user_id.")
    table.refuse(table.cells[column] == "", column, "is empty")
    table.refuse(table.cells[column].str.len() > 200, column, "is over 200 characters long")
    _refuse_rounded(table, column)
    return _logs(table, table.cells[column], zone, day_start)


def _user_column(table: Table) -> str | None:
    return next(
        (n for n in USER_COLUMNS if n in table.cells and (table.cells[n] != "").any()), None
    )


def _refuse_rounded(table: Table, column: str) -> None:
    table.refuse(
        table.cells[column].str.fullmatch(_ROUNDED),
        column,
        "was rounded by a spreadsheet. Export the log again, with this column as text.",
    )


def _logs(
    table: Table, users: pd.Series, zone: tzinfo | None, day_start: int | None
) -> dict[str, Log]:
    for column in table.layout.required:
        table.refuse(table.cells[column] == "", column, "is empty")
    for column in table.layout.required[:2]:
        _refuse_rounded(table, column)
    # One program wrote the whole table, so all of it bears on what a rating means.
    is_fsrs = table.layout is _FSRS
    rating = csv_cells.stated_ratings(table, "review_rating") if is_fsrs else None
    logs = {}
    for user, cells in (
        table.cells.groupby(users, sort=False) if len(users) else [("", table.cells)]
    ):
        part = replace(table, cells=cells)
        clock, moments, notes = _moments(part, zone, day_start)
        if rating is None:
            entries, more = _revlog_entries(part, moments.time)
        else:
            entries, more = _fsrs_entries(part, moments.time, rating[cells.index])
        logs[user] = Log(entries.assign(day=moments.day), clock, (*notes, *more))
    return logs


def _moments(
    table: Table, zone: tzinfo | None, day_start: int | None
) -> tuple[Clock, pd.DataFrame, list[str]]:
    """The commonest clock, and each row's time and day by the clock that the row states."""
    stated = table.cells.reindex(columns=["timezone", "day_start"], fill_value="")
    for column, option, parse, cause in (
        ("timezone", zone, csv_cells.zone_named, "a zone such as Europe/Warsaw"),
        ("day_start", day_start, csv_cells.HOURS.get, "an hour from 0 to 23"),
    ):
        filled = stated[column][(stated[column] != "") & (option is None)]
        unread = [text for text in filled.unique() if parse(text) is None]
        flag = f"--{column.replace('_', '-')}"
        table.refuse(filled.isin(unread), column, f"is not {cause}. Give one with {flag}.")
        if filled.nunique() > 1:
            cause = f"is empty, and the other rows differ. Fill it in, or give {flag}."
            table.refuse(stated[column] == "", column, cause)
        else:
            stated[column] = filled.iloc[0] if len(filled) else ""
    clocks, parts = [], []
    groups = sorted(stated.groupby(["timezone", "day_start"]), key=lambda group: -len(group[1]))
    for (name, hour), rows in groups or [(("", ""), stated)]:
        clock = (
            Clock()
            .in_zone(csv_cells.zone_named(name) if name else None, "file")
            .in_zone(zone, "option")
            .starting_at(csv_cells.HOURS.get(hour), "file")
            .starting_at(day_start, "option")
        )
        part = replace(table, cells=table.cells.loc[rows.index])
        time = csv_cells.times(part, table.layout.required[1], clock.zone)
        day = clock.days(time)
        # A date with no time is the learner's day of that name, whenever that day begins.
        dated = part.cells[table.layout.required[1]].str.fullmatch(_DATE)
        if dated.any():
            day = day.mask(dated, clock.starting_at(0, "default").days(time))
        clocks.append(clock)
        parts.append(pd.DataFrame({"time": time, "day": day}))
    note = (
        f"The log has {len(set(clocks)):,} different settings of time zone and day's start. "
        "Each review's day follows its own row, and the report names the commonest."
    )
    return clocks[0], pd.concat(parts).sort_index(), [note] if len(set(clocks)) > 1 else []


def _fsrs_entries(
    table: Table, time: pd.Series, rating: pd.Series
) -> tuple[pd.DataFrame, list[str]]:
    state = table.cells.get("review_state")
    learning = np.nan if state is None else state.str.lower().map(csv_cells.LEARNING).astype(float)
    entries = pd.DataFrame({"card": table.cells.card_id, "time": time, "rating": rating})
    entries = entries.assign(
        kind=np.where(rating == 0, Kind.MANUAL, Kind.ANSWER), learning=learning
    )
    answers = entries[rating != 0]
    if not answers.duplicated(["card", "time"]).any():
        return entries, []
    turn = _turns(table, answers).reindex(entries.index, fill_value=0)
    note = (
        f"The log has {count(int((turn > 0).sum()), 'answer')} with the same card and time as "
        "another. They were taken in the order of the rows."
    )
    return entries.assign(time=time + turn), [note] if turn.any() else []


def _turns(table: Table, answers: pd.DataFrame) -> pd.Series:
    """Each answer's place among those with its card and time. A repeated row shares its place.

    In a log of dates alone, equal rows are no repeats: a card can get Good twice in a day.
    """
    same = ["card", "time", "rating"]
    at_midnight = table.cells.review_time.str.fullmatch(_MIDNIGHT)
    dates_alone = at_midnight.all() or (answers.time % 86_400_000 == 0).all()
    distinct = answers if dates_alone else answers.drop_duplicates(same)
    turn = distinct.groupby(["card", "time"]).cumcount()
    unsorted = distinct.card[distinct.groupby("card").time.diff() < 0]
    table.refuse(
        (turn > 0) & distinct.card.isin(unsorted),
        "review_time",
        "is the time of two answers to one card, and that card's rows do not run from oldest to "
        "newest, so their order is not known. Give exact times, or put the rows in that order.",
    )
    turn = turn.reindex(answers.index).groupby([answers[name] for name in same]).ffill()
    return turn.astype(np.int64)


def _revlog_entries(table: Table, time: pd.Series) -> tuple[pd.DataFrame, list[str]]:
    numbered = table.cells.cid.str.fullmatch("[0-9]+(?:[., \xa0'][0-9]+)*")
    table.refuse(~numbered, "cid", "is not a card's number")
    rows = table.cells.assign(id=time, ease=csv_cells.ratings(table, "ease"))
    for column in ("type", "factor", revlog.LAST_INTERVAL):
        if column in rows:
            rows[column] = csv_cells.numbers(table, column)
    scheduler = csv_cells.setting(table, "scheduler", csv_cells.SCHEDULERS.get, "is not 1, 2 or 3")
    if scheduler is None and revlog.may_have_three_buttons(rows):
        raise InputError(
            f"{table.source}, from {table.unit} {rows.index[0]}: no learning step used the fourth "
            "button, so the second may mean Hard, or Good as on Anki's old v1 scheduler. Score "
            "the collection itself, or add a column named scheduler with 1, 2 or 3 in one cell."
        )
    if scheduler != 1:
        return revlog.entries(rows), []
    if revlog.may_hide_steps(rows):
        raise InputError(
            f"{table.source}: no column named lastIvl. On the v1 scheduler it tells a learning "
            "step in a filtered deck from a review."
        )
    return revlog.entries(revlog.with_four_buttons(rows)), [revlog.THREE_BUTTONS]
