"""The exponential forgetting curve that is named after Ebbinghaus."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Bools, Floats
from srslib.schedulers.base import Training, check_chance
from srslib.schedulers.counting import Counting

THETA_RANGE = (1e-6, 10.0)


@dataclass(frozen=True)
class Ebbinghaus(Counting):
    """Recall is ``exp(-theta * elapsed / strength)``, and strength is one more than the recalls.

    The curve names no interval, so a card is due when its forecast falls to ``retention``.
    """

    theta: float = 0.1
    retention: float = 0.9

    def __post_init__(self) -> None:
        check_chance("retention", self.retention)
        if not self.theta > 0:
            raise ValueError(f"theta is {self.theta}, and must be above 0")

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return np.exp(-self.theta * elapsed / _strength(state))

    def half_life(self, state: Floats) -> Floats:
        return _strength(state) * np.log(2) / self.theta

    def interval(self, state: Floats) -> Floats:
        return -self.half_life(state) * np.log2(self.retention)

    def fit(self, past: Training) -> Self:
        """By maximum likelihood. With no lapse, or no recall, theta is an end of its range."""
        return replace(
            self, theta=likeliest_rate(past.elapsed / _strength(past.state), past.recalled)
        )

    @property
    def fitted(self) -> tuple[float, ...]:
        return (self.theta,)


def _strength(state: Floats) -> Floats:
    return 1 + state[:, 0]


def likeliest_rate(exposure: Floats, recalled: Bools) -> float:
    """The rate that makes these outcomes likeliest, if recall is ``exp(-rate * exposure)``."""
    from scipy.optimize import brentq

    survived, lapsed = exposure[recalled].sum(), exposure[~recalled]

    def slope(rate: float) -> float:
        # The log likelihood is concave, so its slope falls and crosses zero at most once.
        return np.sum(lapsed * np.exp(-rate * lapsed) / -np.expm1(-rate * lapsed)) - survived

    low, high = THETA_RANGE
    if slope(low) <= 0:
        return low
    return high if slope(high) >= 0 else float(brentq(slope, low, high, xtol=1e-14))
