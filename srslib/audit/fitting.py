"""Compare fitted FSRS, its default parameters and AVG, among users with few reviews and many."""

from itertools import combinations, zip_longest

import numpy as np

from srslib.audit.duel_record import BandDuel, Duel, find_duel
from srslib.audit.duels import SMALLEST_GROUP
from srslib.audit.files import Files
from srslib.audit.models import FSRS_VERSIONS, Models
from srslib.audit.record import Check, significant
from srslib.stats.paired import differences

_STARTS = (0, 1_000, 3_000, 10_000, 30_000, 100_000)
BANDS = list(zip_longest(_STARTS, _STARTS[1:]))
"""The least number of scored reviews in each band, and the least in the next."""


def contestants(check: Check) -> tuple[str, str, str | None] | None:
    """The files of the newest FSRS that was run both fitted and with defaults, and that of AVG."""
    models = Models(check)
    average = models.find("AVG")
    for version in reversed(FSRS_VERSIONS):
        fitted, defaults = models.find(version), models.find(f"{version} default param.")
        if fitted and defaults:
            return fitted.name, defaults.name, average.name if average else None
    return None


def duels_by_band(check: Check, files: Files, duels: list[Duel]) -> list[BandDuel]:
    """A band of very few users is left out, as it would describe them one by one."""
    bands = []
    for first, second in combinations(filter(None, contestants(check) or ()), 2):
        if find_duel(duels, first, second, "LogLoss") is None:
            continue
        ours, theirs = files[first].results.by_user(), files[second].results.by_user()
        all_gaps = differences(ours.metrics["LogLoss"], theirs.metrics["LogLoss"])
        for least, below in BANDS:
            gaps = all_gaps[(ours.sizes >= least) & (ours.sizes < (below or np.inf))]
            if len(gaps) >= SMALLEST_GROUP:
                wins = int((gaps < 0).sum())
                spread = [significant(gap, 6) for gap in np.percentile(gaps, [10, 50, 90])]
                bands.append(BandDuel(first, second, (least, below), len(gaps), wins, spread))
    return bands
