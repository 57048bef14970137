"""The benchmark's time-series split: fit on the past, forecast the next part."""

import numpy as np

from srslib.arrays import Bools, Floats
from srslib.schedulers.base import Model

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


def forecast_folds(
    model: Model, state: Floats, elapsed: Floats, recalled: Bools
) -> tuple[Floats, Model]:
    """A forecast for each review in the folds, and the model as it was fitted for the last fold."""
    parts, fitted = [], model
    for part in folds(len(state)):
        past = slice(part.start)
        fitted = model.fit(state[past], elapsed[past], recalled[past])
        parts.append(fitted.recall(state[part], elapsed[part]))
    return np.concatenate(parts), fitted
