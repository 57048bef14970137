"""Each metric's standard error, from resampling whole cards.

Reviews of one card are alike, so the card is the unit. Every metric is a function of sums over
bins, and a resample's sums are its counts of cards times each card's sums. AUC and ICI take
narrow bins of the forecast for this; the values that we report for them are exact.
"""

from collections.abc import Iterable
from typing import SupportsFloat

import numpy as np
import pandas as pd
from scipy import stats

from srslib import metrics
from srslib.arrays import Floats, Ints
from srslib.errors import InputError
from srslib.metrics._bins import referee_bins
from srslib.metrics._calibration import history_bins
from srslib.metrics._checks import pair
from srslib.metrics._scores import log_losses
from srslib.reviews.forecasting import COLUMNS, FEATURES
from srslib.stats.bootstrap import Z
from srslib.stats.interval import LEVEL, Interval

SEED, RESAMPLES = 42, 1000
BUNDLES = 2000
"""More cards than this are dealt at random into as many bundles, which are resampled instead."""
_NARROW_BINS = 400
_RANGES = {"log_loss": (0.0, np.inf), "mean_bias": (-1.0, 1.0)}


def scores(
    rows: pd.DataFrame, models: Iterable[str] | None = None, *, referees: Iterable[str] = ()
) -> pd.DataFrame:
    """Each model's metrics, with 99% intervals from resampling cards, as ``srslib score`` has them.

    Parameters
    ----------
    rows : DataFrame
        What :func:`forecasts` returned, or some of its rows.
    models : names, optional
        The columns to score. The default is every column of forecasts.
    referees : names, optional
        With these, a model also gets its mean universal metric over those that are not itself.

    Returns
    -------
    DataFrame
        ``value``, ``low`` and ``high``, indexed by ``model`` and ``metric``. The metrics are
        ``log_loss``, ``brier_score``, ``rmse_bins``, ``auc``, ``ici`` and ``mean_bias``. What is
        undefined is NaN: AUC with one kind of outcome, and the interval with one card.
    """
    resamples, panel = Resamples(rows), list(referees)
    table = [
        (model, metric, interval.value, interval.low, interval.high)
        for model in (rows.columns.drop(COLUMNS, errors="ignore") if models is None else models)
        for metric, interval in resamples.scores(model, panel).items()
    ]
    frame = pd.DataFrame(table, columns=["model", "metric", "value", "low", "high"])
    return frame.set_index(["model", "metric"]).astype(float)


def paired_gap(rows: pd.DataFrame, first: str, second: str, metric: str = "log_loss") -> Interval:
    """One model's score minus another's, with a 99% interval from the same resamples of cards.

    ``rows`` is what :func:`forecasts` returned, and ``metric`` one of those of :func:`scores`. The
    result has ``value``, ``low`` and ``high``, each None where it is undefined. The interval uses
    Student's t, which widens it on a log of few cards.
    """
    return Resamples(rows).gap(first, second, metric)


class Resamples:
    def __init__(self, rows: pd.DataFrame) -> None:
        if lacking := [name for name in ("card", "recalled", *FEATURES) if name not in rows]:
            raise InputError(f"the forecasts lack the column {', '.join(lacking)}")
        self._rows = rows
        self._wins = pair(rows.recalled, rows.recalled)[0]
        random = np.random.RandomState(SEED)
        number = np.unique(rows.card, return_inverse=True)[1]
        self.units = min(int(number.max()) + 1, BUNDLES)
        self._unit = (random.permutation(number.max() + 1) % self.units)[number]
        draws = random.randint(0, self.units, (RESAMPLES, self.units))
        self._counts = np.array([np.bincount(row, minlength=self.units) for row in draws], float)
        self._history_bins = history_bins(len(rows), **rows[FEATURES])

    def scores(self, model: str, referees: Iterable[str] = ()) -> dict[str, Interval]:
        bets = self._bets(model)
        panel = [self._bets(referee) for referee in referees if referee != model]
        intervals = {}
        for name, draws in self.metrics(bets, panel).items():
            value, draws = float(self._exact(name, bets, panel)), draws[np.isfinite(draws)]
            if np.isnan(value) or self.units < 2 or len(draws) < 2:
                intervals[name] = Interval(None if np.isnan(value) else value)
                continue
            # Not percentiles: resampling adds noise to every bin, which pushes a binned error up.
            ends = value + np.array([-Z, Z]) * draws.std(ddof=1)
            intervals[name] = Interval(value, *ends.clip(*_RANGES.get(name, (0.0, 1.0))).tolist())
        return intervals

    def gap(self, first: str, second: str, metric: str = "log_loss") -> Interval:
        ours, theirs = self._bets(first), self._bets(second)
        our_draws, their_draws = self.metrics(ours, []), self.metrics(theirs, [])
        if metric not in our_draws:
            raise InputError(f"the metric is {metric!r}, and must be one of {', '.join(our_draws)}")
        gap = float(self._exact(metric, ours, [])) - float(self._exact(metric, theirs, []))
        draws = our_draws[metric] - their_draws[metric]
        draws = draws[np.isfinite(draws)]
        if np.isnan(gap) or self.units < 2 or len(draws) < 2:
            return Interval(None if np.isnan(gap) else gap)
        error = draws.std(ddof=1) * np.sqrt(self.units / (self.units - 1))
        margin = float(stats.t.ppf((1 + LEVEL) / 2, self.units - 1) * error)
        return Interval(gap, gap - margin, gap + margin)

    def _bets(self, model: str) -> Floats:
        if model not in self._rows:
            raise InputError(f"the forecasts have no column {model}")
        return pair(self._wins, self._rows[model])[1]

    def _exact(self, metric: str, bets: Floats, referees: list[Floats]) -> SupportsFloat:
        if metric == "universal_metric":
            return np.mean([metrics.universal_metric(self._wins, bets, r) for r in referees])
        features = self._rows[FEATURES] if metric == "rmse_bins" else {}
        return getattr(metrics, metric)(self._wins, bets, **features)

    def metrics(self, bets: Floats, referees: list[Floats]) -> dict[str, Floats]:
        """Every metric in every resample."""
        errors = bets - self._wins
        edges = np.unique(np.quantile(bets, np.linspace(0, 1, _NARROW_BINS), method="lower"))
        narrow = np.searchsorted(edges, bets)
        sizes, wins = self._sums(narrow), self._sums(narrow, self._wins)
        centres = np.bincount(narrow, bets) / np.bincount(narrow)
        with np.errstate(invalid="ignore", divide="ignore"):
            draws = {
                "log_loss": self._means(log_losses(self._wins, bets)),
                "brier_score": self._means(errors**2),
                "rmse_bins": self._rms(errors, self._history_bins),
                "auc": _auc(wins, sizes - wins),
                "ici": _ici(centres, np.bincount(narrow), wins, sizes),
                "mean_bias": self._means(errors),
            }
            if referees:
                verdicts = [self._rms(errors, referee_bins(referee)) for referee in referees]
                draws["universal_metric"] = np.mean(verdicts, axis=0)
        return draws

    def _means(self, values: Floats) -> Floats:
        one_bin = np.zeros(len(values), dtype=np.intp)
        return (self._sums(one_bin, values) / self._sums(one_bin))[:, 0]

    def _sums(self, bins: Ints, values: Floats | None = None) -> Floats:
        """A row for each resample, and a column for each bin."""
        width = int(bins.max()) + 1
        by_unit = np.bincount(self._unit * width + bins, values, self.units * width)
        return self._counts @ by_unit.reshape(self.units, width)

    def _rms(self, errors: Floats, bins: Ints) -> Floats:
        sizes = self._sums(bins)
        squares = self._sums(bins, errors) ** 2 / np.maximum(sizes, 1)
        return np.sqrt(squares.sum(axis=1) / sizes.sum(axis=1))


def _auc(recalls: Floats, lapses: Floats) -> Floats:
    below = np.cumsum(lapses, axis=1) - lapses / 2
    return (recalls * below).sum(axis=1) / (recalls.sum(axis=1) * lapses.sum(axis=1))


def _ici(centres: Floats, whole: Ints, wins: Floats, sizes: Floats) -> Floats:
    """A local line at each bin, within the window that LOWESS has on the whole log."""
    offset = centres[:, None] - centres[None, :]
    nearest = np.argsort(np.abs(offset), axis=0)
    last = (np.cumsum(whole[nearest], axis=0) < whole.sum() * 2 / 3).sum(axis=0)
    column = np.arange(len(centres))
    reach = np.maximum(np.abs(offset[nearest[last, column], column]), 1e-300)
    kernel = (1 - np.minimum(np.abs(offset) / reach, 1) ** 3) ** 3
    total = sizes @ kernel
    mean_x, mean_y = sizes @ (kernel * offset) / total, wins @ kernel / total
    variance = sizes @ (kernel * offset**2) / total - mean_x**2
    covariance = wins @ (kernel * offset) / total - mean_x * mean_y
    curve = mean_y - np.where(variance > 1e-12, covariance / variance, 0) * mean_x
    return np.nansum(sizes * np.abs(curve - centres), axis=1) / sizes.sum(axis=1)
