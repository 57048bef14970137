"""SM-2 (1987), as the benchmark runs it."""

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.schedulers.base import AGAIN, whole_days
from srslib.schedulers.converter import Converted

STARTING_EASE, LOWEST_EASE = 2.5, 1.3


class SM2(Converted):
    """Intervals of 1 and 6 days, then the last one times the ease. A lapse starts again.

    The state is the interval, the ease and the recalls in a row. The grade is the rating
    plus one, and the ease changes after every answer, a lapse included.

    >>> SM2().interval(SM2().follow([3, 3, 3, 3, 1, 3]))
    array([ 1.,  6., 15., 38.,  1.,  1.])
    """

    def start(self, rating: Ints) -> Floats:
        new = np.tile([0.0, STARTING_EASE, 0.0], (len(rating), 1))
        return self.step(new, np.zeros(len(rating)), rating)

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        interval, ease, streak = state.T
        streak = np.where(rating == AGAIN, 0, streak + 1)
        interval = np.where(streak > 2, whole_days(interval * ease), np.where(streak == 2, 6, 1))
        shortfall = 5 - (rating + 1)
        ease = np.maximum(ease + (0.1 - shortfall * (0.08 + 0.02 * shortfall)), LOWEST_EASE)
        return np.column_stack([interval, ease, streak])

    def interval(self, state: Floats) -> Floats:
        return state[:, 0].copy()
