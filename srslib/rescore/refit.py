"""The converter with its curve fitted, to tell its errors from those of the intervals."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Floats
from srslib.metrics._scores import log_losses
from srslib.schedulers.base import History, Model, Scheduler, Training
from srslib.schedulers.converter import ASSUMED_RECALL
from srslib.schedulers.counting import distinct

DUES = tuple(percent / 100 for percent in range(1, 100))
SHAPES = tuple(tenth / 10 for tenth in range(16))


@dataclass(frozen=True)
class Refitted(Model):
    """Recall is ``due ** ((elapsed / interval) ** shape)``. The state is the interval.

    A shape of 1 gives the benchmark's curve, and one of 0 a flat forecast. With no scheduler every
    interval is one day. The fit tries every pair on a grid, so it cannot stall or run away on a log
    with no lapse.
    """

    scheduler: Scheduler | None
    shapes: tuple[float, ...] = SHAPES
    due: float = ASSUMED_RECALL
    shape: float = 1.0

    def states(self, history: History) -> Floats:
        if self.scheduler is None:
            return np.ones((np.count_nonzero(history.spaced), 1))
        return self.scheduler.interval(self.scheduler.states(history))[:, None]

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return self.due ** ((elapsed / state[:, 0]) ** self.shape)

    def fit(self, past: Training) -> Self:
        rows, shares = distinct(past.elapsed / past.state[:, 0], past.recalled)
        lateness, outcomes = rows.T
        dues = np.array(DUES)[:, None]
        losses = [
            (log_losses(outcomes, dues ** (lateness**shape)) * shares).sum(axis=1)
            for shape in self.shapes
        ]
        # Curves can tie, as 0.9² and 0.81 do. The flatter one then wins, whatever the rounding.
        best_shape, best_due = divmod(int(np.round(losses, 9).argmin()), len(DUES))
        return replace(self, due=DUES[best_due], shape=self.shapes[best_shape])

    @property
    def fitted(self) -> tuple[float, ...]:
        return self.due, self.shape
