"""MOVING-AVG, a baseline that follows the learner's latest answers and knows no card."""

import math
from dataclasses import dataclass

import numpy as np

from srslib.arrays import Floats
from srslib.schedulers.base import History, Model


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
