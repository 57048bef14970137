"""Wilcoxon's test, Holm's correction, and the interval of a share.

SciPy's statistics take as long to import as a check takes to run, so they are imported only
where no closed form serves. The tests hold the closed forms to SciPy and statsmodels.
"""

import math
import sys

import numpy as np
from numpy.typing import ArrayLike

from srslib.arrays import Floats
from srslib.stats.interval import LEVEL

_EXACT_UP_TO = 50
_UNDERFLOW = math.log(sys.float_info.max)
"""Beyond this SciPy's p is 0, where ours would be a number with hardly any digits."""


def wilcoxon(gaps: Floats) -> tuple[float, float]:
    """The signed-rank effect size r = z/√n, with the sign of the gaps, and the two-sided p.

    Users with no gap are left out. If all are, r is 0 and p is 1.
    """
    gaps = np.asarray(gaps[gaps != 0], np.float64)
    if not (n := gaps.size):
        return 0.0, 1.0
    # With its sign moved to the last bit, a float sorts by its size: no argsort is needed.
    ordered = np.sort(gaps.view(np.uint64) << np.uint64(1) | (gaps > 0))
    sizes, positive = ordered >> np.uint64(1), ordered & np.uint64(1)
    edges = np.concatenate([[0], np.flatnonzero(sizes[1:] != sizes[:-1]) + 1, [n]])
    tied = np.diff(edges)
    rank_sum = np.repeat(edges[:-1] + edges[1:] + 1, tied) @ positive.view(np.int64) / 2
    variance = (n * (n + 1) * (2 * n + 1) - (tied @ (tied * tied - 1.0)) / 2) / 24
    z = float(rank_sum - n * (n + 1) / 4) / math.sqrt(variance)
    if n > _EXACT_UP_TO:
        return z / n**0.5, math.erfc(abs(z) / math.sqrt(2)) if z * z / 2 < _UNDERFLOW else 0.0
    from scipy import stats

    return z / n**0.5, float(stats.wilcoxon(gaps).pvalue)


def holm(p_values: ArrayLike) -> list[float]:
    """Holm's correction: it bounds the chance of any false finding in the family.

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    family = np.asarray(p_values, np.float64)
    order = np.argsort(family)
    stepped = np.maximum.accumulate(family[order] * np.arange(len(family), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)].tolist()


def share_interval(successes: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """Clopper and Pearson's 99% interval of a share, or of each in an array.

    >>> [f"{end:.3f}" for end in share_interval(7, 20)]
    ['0.114', '0.657']
    """
    from scipy.special import betainccinv, betaincinv

    k, n = np.asarray(successes), np.asarray(trials)
    tail = (1 - LEVEL) / 2
    low = np.where(k > 0, betaincinv(k, n - k + 1, tail), 0.0)
    return low, np.where(k < n, betainccinv(k + 1, n - k, tail), 1.0)
