"""Anki's variant of SM-2, with Anki's default options."""

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.schedulers.base import EASY, whole_days
from srslib.schedulers.converter import Converted
from srslib.schedulers.sm2 import LOWEST_EASE, STARTING_EASE

HARD_FACTOR, EASY_BONUS = 1.2, 1.3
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
        passed = np.where(
            elapsed < interval, _early(interval, ease, elapsed), _due(interval, ease, elapsed)
        )
        interval = whole_days(np.choose(rating - 1, [np.ones(len(state)), *passed]))
        ease = np.maximum(ease + _EASE_CHANGE[rating - 1], LOWEST_EASE)
        return np.column_stack([interval, ease])

    def interval(self, state: Floats) -> Floats:
        return state[:, 0].copy()


def _due(interval: Floats, ease: Floats, elapsed: Floats) -> list[Floats]:
    """The intervals for Hard, Good and Easy, on the due day or after it."""
    late = elapsed - interval
    hard = np.maximum(interval * HARD_FACTOR, interval + 1)
    good = np.maximum((interval + late / 2) * ease, hard + 1)
    easy = np.maximum((interval + late) * ease * EASY_BONUS, good + 1)
    return [hard, good, easy]


def _early(interval: Floats, ease: Floats, elapsed: Floats) -> list[Floats]:
    """The same before the due day, when Easy earns half its bonus."""
    hard = np.maximum(elapsed, interval / 2) * HARD_FACTOR
    good = np.maximum(elapsed * ease, interval)
    return [hard, good, good * (1 + EASY_BONUS) / 2]
