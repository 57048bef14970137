"""From one value a seed to an estimate with its interval."""

import numpy as np
from numpy.typing import ArrayLike

from srslib.stats.interval import LEVEL, Interval


def over_seeds(values: ArrayLike) -> Interval:
    """The mean of independent runs, with Student's 99% interval. One NaN makes it undefined.

    >>> mean = over_seeds([1, 2, 3])
    >>> mean.value, round(mean.half_width, 2)
    (2.0, 5.73)
    """
    from scipy.special import stdtrit  # the gate imports this package, and has no SciPy

    runs = np.asarray(values, dtype=float)
    mean = float(runs.mean())
    if np.isnan(mean):
        return Interval(None)
    error = runs.std(ddof=1) / np.sqrt(runs.size)
    half = float(stdtrit(runs.size - 1, (1 + LEVEL) / 2) * error)
    return Interval(mean, mean - half, mean + half)
