"""From one value a seed to an estimate with its interval."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

CONFIDENCE = 0.99


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def over_seeds(values: ArrayLike) -> Estimate:
    """The mean of independent runs, with Student's 99% interval. One NaN makes all three NaN.

    >>> [round(end, 2) for end in over_seeds([1, 2, 3])]
    [2.0, -3.73, 7.73]
    """
    runs = np.asarray(values, dtype=float)
    error = runs.std(ddof=1) / np.sqrt(runs.size)
    half = float(stdtrit(runs.size - 1, (1 + CONFIDENCE) / 2) * error)
    mean = float(runs.mean())
    return Estimate(mean, mean - half, mean + half)
