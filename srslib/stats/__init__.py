"""Means, intervals and paired comparisons. They know arrays, and no files."""

from srslib.stats.bootstrap import Estimate, Sample, estimate
from srslib.stats.interval import LEVEL, Interval
from srslib.stats.paired import Pair, Paired, compare, compare_all
from srslib.stats.seeds import over_seeds
from srslib.stats.significance import holm, share_interval

__all__ = [
    "LEVEL",
    "Estimate",
    "Interval",
    "Pair",
    "Paired",
    "Sample",
    "compare",
    "compare_all",
    "estimate",
    "holm",
    "over_seeds",
    "share_interval",
]
