"""SciPy's BCa interval of a mean, for many columns at the cost of one.

With one seed and one number of users, every column draws the same resamples. So a matrix of
how often each resample holds each user, times a matrix of all columns, gives every resampled
mean at once. The jackknife of a weighted mean has a closed form.
"""

import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from srslib.arrays import Floats
from srslib.stats.interval import LEVEL, Interval

SEED = 42
RESAMPLES = 9_999

_NORMAL = NormalDist()
Z = _NORMAL.inv_cdf((1 + LEVEL) / 2)
_BATCH = 256
_TALLY = 1 << 14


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
    groups: dict[int, list[int]] = {}
    for index, sample in enumerate(samples):
        groups.setdefault(len(sample.values), []).append(index)

    def of_one_length(indices: list[int]) -> dict[int, Estimate]:
        shifts = resample([samples[index] for index in indices], resamples)
        return {i: bca(samples[i], row) for i, row in zip(indices, shifts, strict=True)}

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        estimates = {
            i: e for group in pool.map(of_one_length, groups.values()) for i, e in group.items()
        }
    return [estimates[index] for index in range(len(samples))]


def resample(samples: Sequence[Sample], resamples: int = RESAMPLES) -> Floats:
    """How far each resample moves each mean: one row per sample. All have one length."""
    if not samples:
        return np.empty((0, resamples))
    users = len(samples[0].values)
    weights = {sample.weights.tobytes(): sample.weights for sample in samples}
    place = {content: len(samples) + index for index, content in enumerate(weights)}
    divisors = [place[sample.weights.tobytes()] for sample in samples]
    columns = np.empty((len(samples) + len(weights), users))
    for index, sample in enumerate(samples):
        columns[index] = _on_grid(sample.weights * (sample.values - sample.mean))
    for content, column in weights.items():
        columns[place[content]] = _on_grid(column)

    sums = np.empty((len(columns), resamples))
    done = 0
    for counts in _counts(users, resamples):
        sums[:, done : done + len(counts)] = columns @ counts.T
        done += len(counts)
    unmoved = columns[: len(samples)].sum(axis=1, keepdims=True)
    return (sums[: len(samples)] - unmoved) / sums[divisors]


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


def _counts(users: int, resamples: int) -> Iterator[Floats]:
    """How often each resample holds each user, a batch of rows at a time in one buffer."""
    rows = max(_TALLY // users, 1)  # few users are tallied many resamples at a time
    offsets = np.repeat(np.arange(rows) * users, users)
    tallies = np.empty((max(_BATCH // rows, 1), rows * users))
    draws = _draws(users, rows)
    for start in range(0, resamples, len(tallies) * rows):
        for tally in tallies[: -(-(resamples - start) // rows)]:
            drawn = next(draws)
            tally[:] = np.bincount(drawn + offsets if rows > 1 else drawn, minlength=len(tally))
        yield tallies.reshape(-1, users)[: resamples - start]


def _draws(users: int, rows: int) -> Iterator[NDArray[np.uint32]]:
    """``RandomState(SEED).randint(0, users, (resamples, users))``, so many rows at a time.

    NumPy draws below the next power of two and rejects one number at a time. Rejecting a block
    at a time gives the same stream, which NumPy has frozen, in half the time.
    """
    random = np.random.RandomState(SEED)
    span = 1 << (users - 1).bit_length()
    pool = np.empty(0, np.uint32)
    while True:
        block = random.randint(0, span, max(span, 1 << 17), dtype=np.uint32)
        pool = np.concatenate([pool, block.compress(block < users)])
        whole = len(pool) - len(pool) % (rows * users)
        yield from pool[:whole].reshape(-1, rows * users)
        pool = pool[whole:]


def _on_grid(column: Floats) -> Floats:
    """Round to a power-of-two grid on which any resample's sum is exact.

    A result then depends neither on the BLAS, nor on which columns share a batch, and so not
    on what the cache held. For ten thousand users the grid is about 1e-12 of the largest value.
    """
    exponent = 53 - math.frexp(len(column) * float(np.abs(column).max()))[1]
    return np.ldexp(np.rint(np.ldexp(column, exponent)), -exponent)
