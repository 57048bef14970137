"""What the models that only count a card's recalls and lapses have in common."""

from abc import abstractmethod

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.schedulers.base import AGAIN, History, Scheduler

CHANCE_RANGE = (0.0001, 0.9999)
HALF_LIFE_RANGE = (15 / (24 * 60), 274.0)


class Counting(Scheduler):
    """The state is the number of recalls and of lapses, the card's first answer included."""

    def start(self, rating: Ints) -> Floats:
        return np.column_stack([rating != AGAIN, rating == AGAIN]).astype(float)

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        return state + self.start(rating)

    def states(self, history: History) -> Floats:
        seen = ~history.same_day
        counts = [history.earlier(seen & kind) for kind in (history.recalled, ~history.recalled)]
        return np.column_stack(counts)[history.spaced].astype(float)


class HalfLife(Counting):
    """Recall halves with every half-life. Both are clipped, as Settles and Meeder clip them."""

    @abstractmethod
    def doublings(self, state: Floats) -> Floats:
        """The base-2 logarithm of the half-life in days, before clipping."""

    def half_life(self, state: Floats) -> Floats:
        return np.exp2(np.clip(self.doublings(state), *np.log2(HALF_LIFE_RANGE)))

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return np.clip(np.exp2(-elapsed / self.half_life(state)), *CHANCE_RANGE)

    def interval(self, state: Floats) -> Floats:
        return self.half_life(state)


def distinct(*columns: np.ndarray) -> tuple[Floats, Floats]:
    """The distinct rows of some columns, and each one's share. A fit need visit each once."""
    import pandas as pd

    shares = pd.DataFrame(dict(enumerate(columns))).value_counts(normalize=True).sort_index()
    return shares.index.to_frame().to_numpy(dtype=float), shares.to_numpy()
