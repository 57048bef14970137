"""AVG and MOVING-AVG, the benchmark's baselines, which know the learner and no card."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Floats
from srslib.schedulers.base import History, Model, Training


@dataclass(frozen=True)
class Average(Model):
    """Forecasts the share recalled in the reviews that it was fitted to. It has no state."""

    share: float = 0.9

    def states(self, history: History) -> Floats:
        return np.empty((np.count_nonzero(history.spaced), 0))

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return np.full(len(state), self.share)

    def fit(self, past: Training) -> Self:
        return replace(self, share=float(np.mean(past.recalled)))

    @property
    def fitted(self) -> tuple[float, ...]:
        return (self.share,)


@dataclass(frozen=True)
class MovingAverage(Model):
    """The state is one logit, which each spaced review moves by ``rate * (outcome - forecast)``."""

    first_logit: float = 1.2
    rate: float = 0.3

    def states(self, history: History) -> Floats:
        logit, before = self.first_logit, []
        for outcome in history.recalled[history.spaced].tolist():
            before.append(logit)
            logit += self.rate * (outcome - 1 / (1 + math.exp(-logit)))
        return np.array(before).reshape(-1, 1)

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return 1 / (1 + np.exp(-state[:, 0]))
