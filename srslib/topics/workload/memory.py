"""Simulated memories. The scheduler never sees their state, only the answers."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.schedulers import AGAIN, FSRS6

_FSRS = FSRS6()
Buttons = tuple[float, float, float]
"""The chances that a recall is rated Hard, Good and Easy."""
ONLY_GOOD: Buttons = (0.0, 1.0, 0.0)


class Memory(Protocol):
    @property
    def buttons(self) -> Buttons: ...

    def start(self, rating: Ints, talent: Floats) -> Floats:
        """``talent`` is a standard normal draw for each card."""

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats: ...

    def recall(self, state: Floats, elapsed: Floats) -> Floats: ...


@dataclass(frozen=True)
class FsrsMemory:
    """FSRS-6 with its default parameters, so that the FSRS scheduler is exactly right."""

    buttons: Buttons = ONLY_GOOD

    def start(self, rating: Ints, talent: Floats) -> Floats:
        return _FSRS.start(rating)

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        return _FSRS.step(state, elapsed, rating)

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return _FSRS.recall(state, elapsed)


@dataclass(frozen=True)
class ExponentialMemory:
    """Exponential forgetting. The state is the days to 90%, and the card's own ease.

    A recall multiplies the days by ``1 + ease * gain``; with ``spacing``, the gain is in
    proportion to how much had been forgotten, up to twice that at 90%. A lapse leaves the
    share ``kept`` of them.
    """

    gain: float
    kept: float
    spacing: bool
    buttons: Buttons = ONLY_GOOD

    def start(self, rating: Ints, talent: Floats) -> Floats:
        ease = np.exp(0.3 * talent)
        return np.column_stack([ease * np.where(rating == AGAIN, 1.0, 3.0), ease])

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        days, ease = state.T
        effort = np.minimum((1 - self.recall(state, elapsed)) / 0.1, 2) if self.spacing else 1
        grown = days * (1 + ease * self.gain * effort)
        days = np.where(rating == AGAIN, np.maximum(days * self.kept, ease), grown)
        return np.column_stack([np.minimum(days, 1e6), ease])

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return 0.9 ** (elapsed / state[:, 0])


MEMORIES: dict[str, Memory] = {
    "FSRS, 2 buttons": FsrsMemory(),
    "FSRS, 4 buttons": FsrsMemory(buttons=(0.15, 0.75, 0.1)),
    "Spacing": ExponentialMemory(gain=1.5, kept=0.3, spacing=True),
    "Counting": ExponentialMemory(gain=1.2, kept=0.1, spacing=False),
}
