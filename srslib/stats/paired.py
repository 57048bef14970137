"""Comparing two models on the same users."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from srslib.arrays import Floats
from srslib.stats.interval import LEVEL

_EXACT_UP_TO = 50


def differences(first: Floats, second: Floats) -> Floats:
    """First minus second, rounded so that equal gaps between printed decimals stay equal."""
    return np.round(first - second, 12)


def wilcoxon(gaps: Floats) -> tuple[float, float]:
    """The signed-rank effect size r = z/√n, with the sign of the gaps, and the two-sided p.

    Users with no gap are left out. If all are, r is 0 and p is 1.
    """
    gaps = gaps[gaps != 0]
    if not gaps.size:
        return 0.0, 1.0
    z = float(stats.wilcoxon(gaps, alternative="greater", method="asymptotic").zstatistic)
    p = stats.wilcoxon(gaps).pvalue if gaps.size <= _EXACT_UP_TO else 2 * stats.norm.sf(abs(z))
    return z / gaps.size**0.5, float(p)


def holm(p_values: ArrayLike) -> list[float]:
    """Holm's correction: it bounds the chance of any false finding in the family.

    It equals statsmodels', whose import would add a tenth to the time of ``srslib compare``.
    """
    family = np.asarray(p_values, np.float64)
    order = np.argsort(family)
    stepped = np.maximum.accumulate(family[order] * np.arange(len(family), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)].tolist()


def share_interval(successes: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """Clopper and Pearson's 99% interval of a share."""
    k, n = np.asarray(successes), np.asarray(trials)
    tail = (1 - LEVEL) / 2
    low = np.where(k > 0, stats.beta.ppf(tail, k, n - k + 1), 0.0)
    return low, np.where(k < n, stats.beta.isf(tail, k + 1, n - k), 1.0)


def rank_intervals(means: Floats, shifts: Floats) -> NDArray[np.int64]:
    """Each model's rank, lowest mean first, and the middle 99% of its resampled ranks."""
    resampled = stats.rankdata(means[:, None] + shifts, method="min", axis=0)
    low = np.quantile(resampled, (1 - LEVEL) / 2, axis=1, method="lower")
    high = np.quantile(resampled, (1 + LEVEL) / 2, axis=1, method="higher")
    return np.column_stack([stats.rankdata(means, method="min"), low, high]).astype(np.int64)
