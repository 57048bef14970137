"""Bare arithmetic on bins, for input that has been checked."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from srslib.arrays import Floats

Bins = NDArray[np.intp]
BINS = 11
# Four referees make 11⁴ joint bins, whose totals still fit the processor's cache.
_PANEL = 4


def referee_bins(referee: Floats) -> Bins:
    """The nearest tenth, numbered 0 to 10. A half goes to the even one."""
    scaled = referee * 10
    return np.rint(scaled, out=scaled).astype(np.intp)


def difference_bins(bets: Floats, referee: Floats) -> Bins:
    """The nearest twentieth of the difference, numbered 0 to 40."""
    return np.rint((bets - referee) * 20).astype(np.intp) + 20


def rms_of_means(sums: NDArray, sizes: NDArray, *, weighted: bool = True) -> float:
    """The root mean square of ``sums / sizes``, over the bins that are not empty."""
    used = sizes > 0
    squares = (sums[used] / sizes[used]) ** 2
    return float(np.sqrt(np.average(squares, weights=sizes[used] if weighted else None)))


def binned_rms(errors: Floats, bins: Bins, *, weighted: bool = True) -> float:
    return rms_of_means(np.bincount(bins, errors), np.bincount(bins), weighted=weighted)


def totals_by_referee(wins: Floats, forecasts: Sequence[Floats]) -> Iterator[tuple[Floats, Floats]]:
    """For each forecaster as referee: every player's summed error by bin, and the bins' sizes.

    One pass over a player's errors serves a whole panel of referees: it fills a table with one
    axis for each, and a referee's totals are that table's margin.
    """
    for start in range(0, len(forecasts), _PANEL):
        panel = forecasts[start : start + _PANEL]
        joint = referee_bins(panel[0])
        for referee in panel[1:]:
            joint *= BINS
            joint += referee_bins(referee)
        cells = BINS ** len(panel)
        sizes = np.bincount(joint, minlength=cells)
        used = np.flatnonzero(sizes)
        staked = np.array([np.bincount(joint, bets)[used] for bets in forecasts])
        errors = staked - np.bincount(joint, wins)[used]
        for bins in np.unravel_index(used, (BINS,) * len(panel)):
            margin = np.eye(BINS)[bins]
            yield errors @ margin, sizes[used] @ margin
