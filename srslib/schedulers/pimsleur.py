"""Pimsleur's graduated intervals (1967), and Settles and Meeder's reading of them as a forecast."""

import numpy as np

from srslib.arrays import Floats
from srslib.schedulers.counting import HalfLife

_SECONDS = (5, 25, 2 * 60, 10 * 60, 3600, 5 * 3600)
LADDER = np.array([*(seconds / 86_400 for seconds in _SECONDS), 1, 5, 25, 4 * 365 / 12, 2 * 365])
"""The eleven intervals in days, from five seconds to two years."""


class Pimsleur(HalfLife):
    """Every review climbs one rung, whatever the answer. The top rung repeats."""

    def doublings(self, state: Floats) -> Floats:
        return 2.35 * state.sum(axis=1) - 16.46

    def interval(self, state: Floats) -> Floats:
        return LADDER[np.minimum(state.sum(axis=1).astype(int), len(LADDER)) - 1]
