"""Each metric's standard error, from resampling whole cards.

Reviews of one card are alike, so the card is the unit. Every metric is a function of sums over
bins, and a resample's sums are its counts of cards times each card's sums. AUC and ICI take
narrow bins of the forecast for this; the values that we report for them are exact.
"""

from collections.abc import Iterable

import numpy as np
from scipy import stats

from srslib.arrays import Floats, Ints
from srslib.metrics._bins import referee_bins
from srslib.metrics._calibration import history_bins
from srslib.metrics._scores import log_losses
from srslib.schedulers.split import Scoreable
from srslib.stats.interval import LEVEL, Interval

SEED, RESAMPLES = 42, 1000
BUNDLES = 2000
"""More cards than this are dealt at random into as many bundles, which are resampled instead."""
_NARROW_BINS = 400


class Resamples:
    def __init__(self, scored: Scoreable, cards: Ints) -> None:
        random = np.random.RandomState(SEED)
        number = np.unique(cards, return_inverse=True)[1]
        self.units = min(int(number.max()) + 1, BUNDLES)
        self._unit = (random.permutation(number.max() + 1) % self.units)[number]
        draws = random.randint(0, self.units, (RESAMPLES, self.units))
        self._counts = np.array([np.bincount(row, minlength=self.units) for row in draws], float)
        self._wins = scored.recalled.astype(float)
        self._history_bins = history_bins(len(cards), **scored.features)

    def metrics(self, bets: Floats, referees: Iterable[Floats]) -> dict[str, Floats]:
        """Every metric in every resample."""
        errors = bets - self._wins
        edges = np.unique(np.quantile(bets, np.linspace(0, 1, _NARROW_BINS), method="lower"))
        narrow = np.searchsorted(edges, bets)
        sizes, wins = self._sums(narrow), self._sums(narrow, self._wins)
        centres = np.bincount(narrow, bets) / np.bincount(narrow)
        means = {
            "log_loss": log_losses(self._wins, bets),
            "brier_score": errors**2,
            "mean_bias": errors,
        }
        with np.errstate(invalid="ignore", divide="ignore"):
            return {
                **{name: self._means(values) for name, values in means.items()},
                "rmse_bins": self._rms(errors, self._history_bins),
                "auc": _auc(wins, sizes - wins),
                "ici": _ici(centres, np.bincount(narrow), wins, sizes),
                "universal_metric": np.mean(
                    [self._rms(errors, referee_bins(referee)) for referee in referees], axis=0
                ),
            }

    def excess(self, bets: Floats, rival: Floats, decimals: int) -> Interval:
        """The log loss of ``bets`` minus the rival's, with a paired interval. One card gives none.

        A verdict hangs on the interval, so it is widened for a log of few cards, as Student's t is.
        """
        ours, theirs = log_losses(self._wins, bets), log_losses(self._wins, rival)
        numbers = [gap := ours.mean() - theirs.mean()]
        if self.units > 1:
            error = self._means(ours - theirs).std(ddof=1) * np.sqrt(self.units / (self.units - 1))
            margin = stats.t.ppf((1 + LEVEL) / 2, self.units - 1) * error
            numbers += [gap - margin, gap + margin]
        return Interval(*(round(float(number), decimals) + 0.0 for number in numbers))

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
