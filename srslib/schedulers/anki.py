"""Anki's variant of SM-2 with its default options: as Anki runs it, and as the benchmark does."""

from dataclasses import dataclass

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.schedulers.base import EASY, LONGEST_INTERVAL, whole_days
from srslib.schedulers.converter import Converted
from srslib.schedulers.sm2 import LOWEST_EASE, STARTING_EASE

HARD_FACTOR, EASY_BONUS = 1.2, 1.3
HIGHEST_EASE = 5.5
"""The benchmark's. Anki has none."""
_EASE_CHANGE = np.array([-0.2, -0.15, 0.0, 0.15])


class AnkiSM2(Converted):
    """SM-2 with four buttons and credit for a late recall. The state is interval and ease.

    As in Anki, intervals are whole days, each better button gives at least a day more, and
    an early review grows from the days that really passed. Learning steps, which fall
    within a day, and the random fuzz are left out.

    >>> AnkiSM2().interval(AnkiSM2().follow([3, 3, 3, 3, 1, 3]))
    array([ 1.,  3.,  8., 20.,  1.,  3.])
    """

    def start(self, rating: Ints) -> Floats:
        interval = np.where(rating == EASY, 4.0, 1.0)
        return np.column_stack([interval, np.full(len(rating), STARTING_EASE)])

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        interval, ease = state.T
        due = _a_day_apart(interval, *_due(interval, ease, elapsed))
        passed = np.where(elapsed < interval, _early(interval, ease, elapsed), due)
        interval = whole_days(np.choose(rating - 1, [np.ones(len(state)), *passed]))
        ease = np.maximum(ease + _EASE_CHANGE[rating - 1], LOWEST_EASE)
        return np.column_stack([interval, ease])

    def interval(self, state: Floats) -> Floats:
        return state[:, 0].copy()


@dataclass(frozen=True)
class BenchmarkAnki(AnkiSM2):
    """The benchmark's reading: fractions of days, no day between the buttons, a highest ease.

    With ``swapped``, Good and Easy take each other's interval, as at the pinned commit. The state
    has 32 bits, as upstream's has, since rounding can decide whether a review was early.

    >>> BenchmarkAnki().interval(BenchmarkAnki().follow([3, 3, 3]))
    array([1.  , 2.5 , 6.25], dtype=float32)
    >>> BenchmarkAnki(swapped=True).interval(BenchmarkAnki(swapped=True).follow([3, 3, 3]))
    array([ 1.    ,  3.25  , 10.5625], dtype=float32)
    """

    swapped: bool = False

    def start(self, rating: Ints) -> Floats:
        return super().start(rating).astype(np.float32)

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        interval, ease = state.T
        elapsed = elapsed.astype(state.dtype)
        hard, good, easy = np.where(
            elapsed < interval, _early(interval, ease, elapsed), _due(interval, ease, elapsed)
        )
        if self.swapped:
            good, easy = easy, good
        interval = np.choose(rating - 1, [np.zeros_like(hard), hard, good, easy])
        # A soft floor near one day, so that upstream can train the model: Again gives 0.99.
        interval = np.clip(interval, 1 + 0.01 * (interval - 1), LONGEST_INTERVAL)
        ease = ease + _EASE_CHANGE.astype(state.dtype)[rating - 1]
        return np.column_stack([interval, np.clip(ease, LOWEST_EASE, HIGHEST_EASE)])

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        # NumPy's 32-bit power can miss by a bit, which would break AUC's ties unlike upstream.
        single = state.dtype.type
        overdue = elapsed.astype(single) / self.interval(state)
        return np.power(single(self.recall_when_due), overdue, dtype=float).astype(single)


def _due(interval: Floats, ease: Floats, elapsed: Floats) -> list[Floats]:
    """The intervals for Hard, Good and Easy, on the due day or after it."""
    late = elapsed - interval
    easy = (interval + late) * ease * EASY_BONUS
    return [interval * HARD_FACTOR, (interval + late / 2) * ease, easy]


def _a_day_apart(interval: Floats, hard: Floats, good: Floats, easy: Floats) -> list[Floats]:
    hard = np.maximum(hard, interval + 1)
    good = np.maximum(good, hard + 1)
    return [hard, good, np.maximum(easy, good + 1)]


def _early(interval: Floats, ease: Floats, elapsed: Floats) -> list[Floats]:
    """The same before the due day, when Easy earns half its bonus."""
    hard = np.maximum(elapsed, interval / 2) * HARD_FACTOR
    good = np.maximum(elapsed * ease, interval)
    return [hard, good, good * (1 + EASY_BONUS) / 2]
