"""Scores that need no bins."""

import numpy as np
from numpy.typing import ArrayLike

from srslib.arrays import Floats
from srslib.metrics._checks import pair

_EPSILON = np.finfo(np.float64).eps


def log_loss(recalled: ArrayLike, forecast: ArrayLike) -> float:
    """Mean of −ln(the chance given to what happened); lower is better.

    Strictly proper: no forecast does better on average than the true chance. Forecasts are
    clipped to [ε, 1 − ε] with ε = 2⁻⁵², as in scikit-learn, so a sure bet that fails costs
    36.04 and not infinity.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].

    Examples
    --------
    >>> round(log_loss([1, 0], [0.5, 0.5]), 4)
    0.6931
    >>> round(log_loss([0], [1.0]), 2)
    36.04
    """
    return float(log_losses(*pair(recalled, forecast)).mean())


def log_losses(wins: Floats, bets: Floats) -> Floats:
    return -np.log(np.where(wins == 1, bets, 1 - bets).clip(_EPSILON, 1 - _EPSILON))


def brier_score(recalled: ArrayLike, forecast: ArrayLike) -> float:
    """Mean of (forecast − outcome)², from 0 to 1; lower is better.

    Strictly proper. Its square root is the benchmark's ``RMSE`` and SuperMemo 17's
    least-squares deviation.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].

    Examples
    --------
    >>> brier_score([1, 1, 1, 0], [0.75, 0.75, 0.75, 0.75])
    0.1875
    """
    wins, bets = pair(recalled, forecast)
    return float(np.mean((bets - wins) ** 2))


def auc(recalled: ArrayLike, forecast: ArrayLike) -> float:
    """The chance that a recall had a higher forecast than a lapse; higher is better.

    This is the area under the ROC curve. A tie counts as half. It sees only the order of the
    forecasts, not their level. It is NaN when all outcomes are the same.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].

    Examples
    --------
    >>> auc([0, 0, 1, 1], [0.1, 0.6, 0.6, 0.9])
    0.875
    >>> auc([1, 1], [0.8, 0.9])
    nan
    """
    wins, bets = pair(recalled, forecast)
    recalls, lapses = np.sort(bets[wins == 1]), np.sort(bets[wins == 0])
    if not recalls.size or not lapses.size:
        return float("nan")
    below = np.searchsorted(lapses, recalls, "left").sum()
    not_above = np.searchsorted(lapses, recalls, "right").sum()
    return float((below + not_above) / (2 * recalls.size * lapses.size))


def mean_bias(recalled: ArrayLike, forecast: ArrayLike) -> float:
    """Mean forecast minus the share recalled; above zero is too hopeful.

    This is the benchmark's ``MBE`` and Wozniak's B−W. Errors of opposite sign cancel, so zero
    does not mean well calibrated.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].

    Examples
    --------
    >>> mean_bias([1, 1, 0, 0], [0.75, 0.75, 0.75, 0.75])
    0.25
    """
    wins, bets = pair(recalled, forecast)
    return float(np.mean(bets - wins))
