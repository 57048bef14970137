"""How far forecasts lie from the share recalled among similar reviews."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from srslib.arrays import Floats
from srslib.metrics._bins import Bins, binned_rms
from srslib.metrics._checks import amounts, pair


class BrierParts(NamedTuple):
    """The Brier score is ``reliability - resolution + uncertainty``."""

    reliability: float
    """Mean squared gap between a forecast and the share recalled at it; lower is better."""
    resolution: float
    """Variance of the share recalled from one forecast to another; higher is better."""
    uncertainty: float
    """Variance of the outcomes, which no forecaster can change."""


def _share_recalled(wins: Floats, bets: Floats) -> Floats:
    """For each review, the share recalled of all reviews with the same forecast."""
    _, groups, sizes = np.unique(bets, return_inverse=True, return_counts=True)
    return (np.bincount(groups, wins) / sizes)[groups]


def brier_parts(recalled: ArrayLike, forecast: ArrayLike) -> BrierParts:
    """Split the Brier score into reliability, resolution and uncertainty.

    Reviews are grouped by equal forecast, which makes the split exact. Round continuous
    forecasts first: in groups of one, reliability is the whole score.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].

    Examples
    --------
    >>> brier_parts([1, 0, 1, 1], [0.5, 0.5, 0.75, 0.75])
    BrierParts(reliability=0.03125, resolution=0.0625, uncertainty=0.1875)
    """
    wins, bets = pair(recalled, forecast)
    share = _share_recalled(wins, bets)
    return BrierParts(float(np.mean((bets - share) ** 2)), float(share.var()), float(wins.var()))


def ici(recalled: ArrayLike, forecast: ArrayLike) -> float:
    """Integrated calibration index: mean gap between a forecast and a smooth curve of recall.

    Lower is better. The curve is the benchmark's: a LOWESS of outcomes on forecasts over the
    nearest two thirds of the reviews, with no robustness pass, interpolated within 1% of the
    forecasts' range. A constant forecast scores the size of its :func:`mean_bias`.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].

    Examples
    --------
    >>> ici([1, 1, 0, 0], [0.75, 0.75, 0.75, 0.75])
    0.25
    """
    wins, bets = pair(recalled, forecast)
    # Pooling equal forecasts changes no regression. But where they fill a whole window LOWESS
    # has no slope to fit, and returns whichever outcome comes first.
    return gap_to_lowess(_share_recalled(wins, bets), bets)


def gap_to_lowess(outcomes: Floats, bets: Floats) -> float:
    from statsmodels.nonparametric.smoothers_lowess import lowess

    with np.errstate(invalid="ignore", divide="ignore"):
        curve = lowess(outcomes, bets, it=0, delta=0.01 * np.ptp(bets), return_sorted=False)
    return float(np.mean(np.abs(curve - bets)))


def _steps(values: Floats, ratio: float) -> Bins:
    """Number the values of ⌊log value / log ratio⌋. Zero has a number of its own."""
    with np.errstate(divide="ignore"):
        return _numbered(np.floor(np.log(values) / np.log(ratio)))


def _numbered(keys: NDArray) -> Bins:
    """Each key's place among the distinct keys. With few of them, this beats an ``argsort``."""
    return np.searchsorted(np.unique(keys), keys)


def rmse_bins(
    recalled: ArrayLike,
    forecast: ArrayLike,
    *,
    elapsed_days: ArrayLike,
    review_number: ArrayLike,
    lapses: ArrayLike,
) -> float:
    """The benchmark's RMSE (bins): the count-weighted RMS of each bin's :func:`mean_bias`.

    Lower is better. Reviews share a bin when they agree in ⌊log t / log 3.62⌋,
    ⌊log i / log 1.89⌋ and ⌊log n / log 1.73⌋. Errors cancel inside a bin, so this is not the
    error of a typical forecast.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The chance of recall, in [0, 1].
    elapsed_days : array_like
        t, the days since the card's last review. Zero is a bin of its own.
    review_number : array_like
        i, which is 1 for the card's first review. Same-day reviews are not counted.
    lapses : array_like
        n, the card's earlier Agains that came on a later day than the review before them. An
        Again at the first review, or at a same-day review, is no lapse. Zero is a bin of its own.

    Examples
    --------
    Four bets, all wrong, in one bin:

    >>> history = {"elapsed_days": [5] * 4, "review_number": [3] * 4, "lapses": [0] * 4}
    >>> rmse_bins([0, 1, 1, 0], [1, 0, 0, 1], **history)
    0.0
    """
    wins, bets = pair(recalled, forecast)
    return binned_rms(bets - wins, history_bins(wins.size, elapsed_days, review_number, lapses))


def history_bins(
    reviews: int, elapsed_days: ArrayLike, review_number: ArrayLike, lapses: ArrayLike
) -> Bins:
    steps = [
        _steps(amounts("elapsed_days", elapsed_days, reviews), 3.62),
        _steps(amounts("review_number", review_number, reviews, least=1, whole=True), 1.89),
        _steps(amounts("lapses", lapses, reviews, whole=True), 1.73),
    ]
    cells = np.ravel_multi_index(steps, [step.max() + 1 for step in steps])
    return _numbered(cells)
