"""Wozniak's universal metric: one forecaster's bias in the bins of another."""

from collections.abc import Mapping
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from srslib.arrays import Floats
from srslib.errors import InputError
from srslib.metrics import _bins
from srslib.metrics._checks import amounts, outcomes, pair, probabilities

if TYPE_CHECKING:
    import pandas as pd


def _trio(
    recalled: ArrayLike, forecast: ArrayLike, referee: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    wins, bets = pair(recalled, forecast)
    return wins, bets, probabilities("referee", referee, wins.size)


def universal_metric(
    recalled: ArrayLike, forecast: ArrayLike, referee: ArrayLike, *, cost: ArrayLike | None = None
) -> float:
    """The universal metric as ``fsrs-vs-sm17`` computes it: weighted by count, from 0 to 1.

    Reviews are binned by the referee's forecast, rounded to 0.1 with halves to even. The result
    is the root mean square of each bin's :func:`mean_bias`, weighted by the bin's size, so an empty
    bin has no say. Lower is better. Do not compare it with :func:`universal_metric_unweighted`.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The player's chance of recall, in [0, 1].
    referee : array_like
        Another forecast of the same reviews, used only to sort them into bins.
    cost : array_like, optional
        How much each review matters: one of cost 2 counts as two reviews. It must be fixed
        before the outcome is known, or the true chance no longer scores best.

    Examples
    --------
    >>> round(universal_metric([1, 1, 1, 0], [0.75] * 4, [0.9, 0.9, 0.9, 0.2]), 4)
    0.433
    """
    wins, bets, calls = _trio(recalled, forecast, referee)
    bins = _bins.referee_bins(calls)
    if cost is None:
        return _bins.binned_rms(bets - wins, bins)
    weights = amounts("cost", cost, wins.size)
    if not weights.any():
        raise InputError("cost is 0 for every review: there is nothing to score")
    weights = weights / weights.max()
    sums = np.bincount(bins, weights * (bets - wins))
    return _bins.rms_of_means(sums, np.bincount(bins, weights))


def universal_metric_unweighted(
    recalled: ArrayLike, forecast: ArrayLike, referee: ArrayLike
) -> float:
    """The universal metric as Wozniak's text reads: every bin alike, in percent (0 to 100).

    The bins are those of :func:`universal_metric`. An empty bin is left out, and a bin of one
    review counts as much as a bin of a million. Lower is better. Do not compare the two versions,
    even after dividing by 100.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The player's chance of recall, in [0, 1].
    referee : array_like
        Another forecast of the same reviews, used only to sort them into bins.

    Examples
    --------
    >>> round(universal_metric_unweighted([1, 0], [0.9, 0.7], [0.9, 0.2]), 1)
    50.0
    """
    wins, bets, calls = _trio(recalled, forecast, referee)
    return 100 * _bins.binned_rms(bets - wins, _bins.referee_bins(calls), weighted=False)


def universal_metric_plus(recalled: ArrayLike, forecast: ArrayLike, referee: ArrayLike) -> float:
    """UM+ of ``fsrs-vs-sm17``: :func:`universal_metric` in bins of the two forecasts' difference.

    The difference is rounded to 0.05, which gathers the reviews on which the two disagree in
    the same way. From 0 to 1; lower is better.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The player's chance of recall, in [0, 1].
    referee : array_like
        The opponent's forecast of the same reviews.

    Examples
    --------
    Errors that cancel in the referee's one bin are pulled apart:

    >>> reviews = [0, 1, 1, 0], [1, 0, 0, 1], [0.5] * 4
    >>> universal_metric(*reviews), universal_metric_plus(*reviews)
    (0.0, 1.0)
    """
    wins, bets, calls = _trio(recalled, forecast, referee)
    return _bins.binned_rms(bets - wins, _bins.difference_bins(bets, calls))


def bias_curve(recalled: ArrayLike, forecast: ArrayLike, referee: ArrayLike) -> "pd.DataFrame":
    """The B−W curve: :func:`mean_bias` in each of the referee's bins that is not empty.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecast : array_like
        The player's chance of recall, in [0, 1].
    referee : array_like
        Another forecast of the same reviews, used only to sort them into bins.

    Returns
    -------
    pandas.DataFrame
        The columns ``bin`` (0.0 to 1.0), ``reviews`` and ``bias``.

    Examples
    --------
    >>> bias_curve([1, 1, 1, 0], [0.75] * 4, [0.9, 0.9, 0.9, 0.2])
       bin  reviews  bias
    0  0.2        1  0.75
    1  0.9        3 -0.25
    """
    import pandas as pd

    wins, bets, calls = _trio(recalled, forecast, referee)
    bins = _bins.referee_bins(calls)
    sizes = np.bincount(bins)
    used = np.flatnonzero(sizes)
    bias = np.bincount(bins, bets - wins)[used] / sizes[used]
    return pd.DataFrame({"bin": used / 10, "reviews": sizes[used], "bias": bias})


def cross_comparison(
    recalled: ArrayLike,
    forecasts: "Mapping[str, ArrayLike] | pd.DataFrame",
    *,
    version: Literal["weighted", "unweighted", "plus"] = "weighted",
) -> "pd.DataFrame":
    """Score every forecaster with every forecaster as referee.

    Parameters
    ----------
    recalled : array_like
        1 for a recall, 0 for a lapse.
    forecasts : mapping or pandas.DataFrame
        One named column of forecasts for each algorithm.
    version : {"weighted", "unweighted", "plus"}
        Whether a cell is :func:`universal_metric`, :func:`universal_metric_unweighted` or
        :func:`universal_metric_plus`.

    Returns
    -------
    pandas.DataFrame
        A row for each player and a column for each referee. On the diagonal a forecaster
        referees itself; ``fsrs-vs-sm17`` leaves those cells out of its averages.

    Examples
    --------
    >>> forecasts = {"flat": [0.75] * 4, "sharp": [0.5, 0.5, 1, 1]}
    >>> cross_comparison([1, 0, 1, 1], forecasts)  # doctest: +NORMALIZE_WHITESPACE
    referee  flat  sharp
    player
    flat      0.0   0.25
    sharp     0.0   0.00
    """
    import pandas as pd

    if version not in ("weighted", "unweighted", "plus"):
        raise InputError(f"version must be 'weighted', 'unweighted' or 'plus', not {version!r}")
    if not isinstance(forecasts, Mapping | pd.DataFrame):
        raise InputError("forecasts must be a mapping or a DataFrame of named columns")
    names = list(forecasts)
    if not names:
        raise InputError("forecasts is empty: there is no algorithm to compare")
    if len(set(names)) < len(names):
        raise InputError(f"forecasts has two columns named {max(names, key=names.count)!r}")
    wins = outcomes(recalled)
    columns = [probabilities(f"forecasts[{n!r}]", forecasts[n], wins.size) for n in names]
    if version == "plus":
        scores = _plus_matrix(wins, columns)
    else:
        scores = _referee_matrix(wins, columns, weighted=version == "weighted")
    return pd.DataFrame(scores, pd.Index(names, name="player"), pd.Index(names, name="referee"))


def _referee_matrix(wins: Floats, columns: list[Floats], *, weighted: bool) -> Floats:
    scores = [
        [_bins.rms_of_means(sums, sizes, weighted=weighted) for sums in players]
        for players, sizes in _bins.totals_by_referee(wins, columns)
    ]
    return np.transpose(scores) * (1 if weighted else 100)


def _plus_matrix(wins: Floats, columns: list[Floats]) -> Floats:
    scores = np.empty((len(columns), len(columns)))
    # Swapping the two mirrors the bins, so one binning serves both.
    for first, second in combinations_with_replacement(range(len(columns)), 2):
        bins = _bins.difference_bins(columns[first], columns[second])
        sizes, won = np.bincount(bins), np.bincount(bins, wins)
        for player, referee in {(first, second), (second, first)}:
            sums = np.bincount(bins, columns[player]) - won
            scores[player, referee] = _bins.rms_of_means(sums, sizes)
    return scores
