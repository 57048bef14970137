"""A review log as it was read, and the history that is left once it is filtered."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd

from srslib.markdown import count
from srslib.reviews.clock import Clock
from srslib.schedulers.base import History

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
    """The columns card, time (epoch milliseconds), day, rating, kind and learning, in any order.

    ``learning`` is 1 while a card is first being learned, 0 afterwards, and NaN if not known.
    """
    clock: Clock
    """For the report. If a table gives several, this is the commonest."""
    notes: tuple[str, ...] = ()
    """What the reader had to interpret, in sentences for the learner."""


@dataclass(frozen=True, eq=False)
class Filtered:
    history: History
    """A card that was reset continues under a new number."""
    left_out: dict[str, int]
    notes: list[str]
    """What the filter had to interpret, in sentences for the learner."""
    entries: pd.DataFrame
    """The log's entry for each review."""


def filter_log(log: Log) -> Filtered:
    entries = log.entries.drop_duplicates(["card", "time", "rating", "kind"])
    entries = entries.sort_values(["time", "card", "rating"])
    left_out = {"repeated rows": len(log.entries) - len(entries)}
    left_out |= {why: int((entries.kind == kind).sum()) for kind, why in _LEFT_OUT.items()}
    entries = entries.assign(card=pd.factorize(entries.card)[0])
    resets = (entries.kind == Kind.RESET).groupby(entries.card).cumsum()
    answers = entries.assign(resets=resets)[entries.kind == Kind.ANSWER]
    restarted = _restarted(answers)
    life = answers.resets + restarted.groupby(answers.card).cumsum()
    history = History(
        card=answers.groupby([answers.card, life], sort=False).ngroup().to_numpy(),
        # When clocks go back across the start of a day, that day does not begin twice.
        day=np.maximum.accumulate(answers.day.to_numpy(np.int64)),
        rating=answers.rating.to_numpy(np.int64),
    )
    left_out["first reviews of a card"] = int(history.first.sum())
    left_out["same-day reviews"] = int(history.same_day.sum())
    notes = []
    if restarts := int(restarted.sum()):
        notes.append(
            f"The log has {count(restarts, 'learning step')} after a card's reviews, with no reset "
            "logged. Old versions of Anki logged none, so the card starts again as new."
        )
    return Filtered(history, left_out, notes, log.entries.loc[answers.index])


def _restarted(answers: pd.DataFrame) -> pd.Series:
    """Old versions of Anki logged no reset. Its trace is a learning step that follows a review."""
    known = answers.dropna(subset="learning")
    rises = known.groupby(["card", "resets"]).learning.diff() > 0
    return rises.reindex(answers.index, fill_value=False)
