"""A review log as it was read, and the history that is left once it is filtered."""

from dataclasses import dataclass
from datetime import tzinfo
from enum import IntEnum

import numpy as np
import pandas as pd

from srslib.arrays import Ints
from srslib.schedulers.base import History

DAY_START = 4
"""Anki's default hour for a new day."""
EARLIEST, LATEST = 631_152_000_000, 4_102_444_800_000
"""1990 and 2100 in epoch milliseconds. A time outside them is in another unit, or wrong."""


class Kind(IntEnum):
    ANSWER = 0
    MANUAL = 1
    CRAMMING = 2
    RESET = 3


_LEFT_OUT = {
    Kind.MANUAL: "manual reschedules",
    Kind.CRAMMING: "cramming entries",
    Kind.RESET: "resets (the card starts again as new)",
}


@dataclass(frozen=True, eq=False)
class Log:
    entries: pd.DataFrame
    """The columns card, time (epoch milliseconds), rating and kind, in any order of rows."""
    zone: tzinfo | None = None
    day_start: int | None = None
    """The zone and the hour, where the file itself records them."""


@dataclass(frozen=True, eq=False)
class Filtered:
    history: History
    """A card that was reset continues under a new number."""
    owner: Ints
    """Each review's real card, numbered by first appearance."""
    left_out: dict[str, int]


def filter_log(log: Log, zone: tzinfo, day_start: int) -> Filtered:
    entries = log.entries.drop_duplicates().sort_values(["time", "card", "rating"])
    left_out = {"repeated rows": len(log.entries) - len(entries)}
    left_out |= {why: int((entries.kind == kind).sum()) for kind, why in _LEFT_OUT.items()}
    life = (entries.kind == Kind.RESET).groupby(entries.card).cumsum()
    answers = entries.assign(life=life)[entries.kind == Kind.ANSWER]

    clock = pd.DatetimeIndex(pd.to_datetime(answers.time, unit="ms", utc=True)).tz_convert(zone)
    day = (clock.tz_localize(None) - pd.Timedelta(hours=day_start)).to_numpy("datetime64[D]")
    history = History(
        card=answers.groupby(["card", "life"], sort=False).ngroup().to_numpy(),
        # When clocks go back across the start of a day, that day does not begin twice.
        day=np.maximum.accumulate(day.astype(np.int64)),
        rating=answers.rating.to_numpy(np.int64),
    )
    left_out["first reviews of a card"] = int(history.first.sum())
    left_out["same-day reviews"] = int((~history.first & ~history.spaced).sum())
    return Filtered(history, pd.factorize(answers.card)[0], left_out)
