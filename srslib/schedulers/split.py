"""The benchmark's time-series split: fit on the past, forecast the next part."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from srslib.arrays import Bools, Floats, Ints
from srslib.schedulers.base import History, Model, Training

FOLDS = 5
FEWEST = FOLDS + 1
"""With fewer reviews than this, a fold would be empty."""


def folds(reviews: int) -> list[slice]:
    """The parts that scikit-learn's ``TimeSeriesSplit(5)`` scores.

    >>> [(part.start, part.stop) for part in folds(14)]
    [(4, 6), (6, 8), (8, 10), (10, 12), (12, 14)]
    """
    size = reviews // FEWEST
    return [slice(start, start + size) for start in range(reviews - FOLDS * size, reviews, size)]


@dataclass(frozen=True, eq=False)
class Scoreable:
    """The reviews that are scored, with what RMSE (bins) sorts them by."""

    rows: Ints
    recalled: Bools
    features: dict[str, Floats]

    @classmethod
    def of(cls, history: History) -> "Scoreable":
        spaced = np.flatnonzero(history.spaced)
        rows = spaced[folds(len(spaced))[0].start :]
        features: dict[str, np.ndarray] = {
            "elapsed_days": history.elapsed,
            "review_number": history.earlier(history.spaced) + 2.0,
            "lapses": history.earlier(history.spaced & ~history.recalled) + 0.0,
        }
        return cls(rows, history.recalled[rows], {n: v[rows] for n, v in features.items()})


def forecast(model: Model, history: History, skip: int = 0) -> tuple[Floats, Model]:
    """A forecast for each scored review, and the model as it was fitted for the last fold.

    No fit sees the first ``skip`` spaced reviews. A fold with nothing else before it is left out.
    """
    spaced = np.flatnonzero(history.spaced)
    parts, fitted = [], model
    for part in (part for part in folds(len(spaced)) if part.start > skip):
        fresh = deepcopy(model)
        past = Training(fresh, history.before(spaced[part.start]), spaced[skip : part.start])
        fitted = fresh.fit(past)
        parts.append(fitted.recall(fitted.states(history)[part], history.elapsed[spaced[part]]))
    return np.concatenate(parts), fitted
