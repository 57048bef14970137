"""SciPy's BCa interval of a mean, for many columns at the cost of one.

A resampled mean is one resampled sum over another, and ``draws`` gives all of those at once. The
jackknife of a weighted mean has a closed form.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from srslib.arrays import Floats
from srslib.stats.draws import on_grid, resampled_sums
from srslib.stats.interval import LEVEL, Interval

SEED = 42
RESAMPLES = 9_999

_NORMAL = NormalDist()
Z = _NORMAL.inv_cdf((1 + LEVEL) / 2)


class Sample(NamedTuple):
    """One value and one positive weight per user."""

    values: Floats
    weights: Floats

    @classmethod
    def of(cls, values: NDArray, weights: NDArray | None = None) -> "Sample":
        weights = np.ones(len(values)) if weights is None else weights
        return cls(np.asarray(values, np.float64), np.asarray(weights, np.float64))

    @property
    def mean(self) -> float:
        return float((self.values * self.weights).sum() / self.weights.sum())


class Estimate(Interval, frozen=True, omit_defaults=True):
    """A mean, its BCa interval where there are users enough, and what a printed ± is tried by."""

    value: float
    normal: float | None = None
    """Half the width of the normal interval."""
    noise: float | None = None
    """The standard deviation of ``half_width`` from one seed to another."""


def estimate(samples: Sequence[Sample], resamples: int = RESAMPLES) -> list[Estimate]:
    """Each sample's mean, with the interval of ``scipy.stats.bootstrap(random_state=42)``."""
    return list(map(bca, samples, resample(samples, resamples)))


def resample(samples: Sequence[Sample], resamples: int = RESAMPLES) -> Floats:
    """How far each resample moves each mean: one row per sample."""
    weights = {sample.weights.tobytes(): sample.weights for sample in samples}
    pulls = [sample.weights * (sample.values - sample.mean) for sample in samples]
    columns = [on_grid(column) for column in (*pulls, *weights.values())]
    sums = resampled_sums(columns, resamples, SEED)
    totals = dict(zip(weights, sums[len(samples) :], strict=True))
    shifts = sums[: len(samples)]
    for row, column, sample in zip(shifts, columns, samples, strict=False):
        row -= column.sum()
        row /= totals[sample.weights.tobytes()]
    return shifts


def bca(sample: Sample, shifts: Floats) -> Estimate:
    """The bias-corrected and accelerated interval, from the shifts of the resampled means."""
    users, mean, total = len(sample.values), sample.mean, sample.weights.sum()
    if users < 2:
        return Estimate(mean)
    if sample.values.min() == sample.values.max():
        return Estimate(mean, mean, mean, 0.0, 0.0)
    pull = sample.weights * (sample.values - mean)
    normal = Z * math.sqrt((pull * pull).sum() * users / (users - 1)) / total

    influence = pull / (total - sample.weights)  # how far the mean falls without each user
    influence -= influence.mean()
    influence /= np.abs(influence).max()
    squares = influence * influence
    acceleration = (squares * influence).sum() / (6 * squares.sum() ** 1.5)
    below = (np.count_nonzero(shifts < 0) + np.count_nonzero(shifts <= 0)) / (2 * len(shifts))
    if not 0 < below < 1:
        return Estimate(mean, normal=float(normal))
    bias = _NORMAL.inv_cdf(below)
    ends = np.array(
        [_NORMAL.cdf(bias + (bias + z) / (1 - acceleration * (bias + z))) for z in (-Z, Z)]
    )

    # An end is a quantile of finitely many resamples, so its level has a binomial error. The
    # spread of the resamples over two such errors each way shows what that does to the end.
    error = np.sqrt(np.maximum(ends * (1 - ends), 1 / len(shifts)) / len(shifts))
    levels = np.clip([ends, ends - 2 * error, ends + 2 * error], 0, 1)
    (low, high), before, after = quantiles(np.sort(shifts), levels)
    noise = math.hypot(*(after - before) / 4) / 2
    return Estimate(mean, float(mean + low), float(mean + high), float(normal), noise)


def quantiles(ordered: Floats, levels: ArrayLike) -> Floats:
    """``np.quantile`` of values that are sorted already, at a tenth of its cost."""
    places = np.asarray(levels) * (len(ordered) - 1)
    below = places.astype(np.intp)
    low, high = ordered[below], ordered[np.minimum(below + 1, len(ordered) - 1)]
    part = places - below
    return np.where(part < 0.5, low + (high - low) * part, high - (high - low) * (1 - part))
