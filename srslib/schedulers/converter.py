"""Turn an interval into a chance of recall: as the benchmark does, and by a fitted curve."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Floats
from srslib.schedulers.base import History, Model, Scheduler, Training, check_chance

ASSUMED_RECALL = 0.9


@dataclass(frozen=True)
class Converted(Scheduler):
    """A scheduler that forecasts nothing, read as ``recall_when_due ** (elapsed / interval)``."""

    recall_when_due: float = ASSUMED_RECALL

    def __post_init__(self) -> None:
        check_chance("recall_when_due", self.recall_when_due)

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return self.recall_when_due ** (elapsed / self.interval(state))


@dataclass(frozen=True)
class Calibrated(Model):
    """A scheduler's own intervals, read through a converter that is fitted to the learner.

    The log odds of recall are ``intercept + slope * log(elapsed / interval)``. Before any fit that
    is close to the benchmark's converter: 90% on the due day, and a chance of a lapse that grows
    in step with the days. The fit is a logistic regression, with a standard normal prior around
    those two values. So it has one optimum, which is finite on a log with no lapse, and which
    never fits the training reviews worse than its start.
    """

    scheduler: Scheduler
    intercept: float = math.log(ASSUMED_RECALL / (1 - ASSUMED_RECALL))
    slope: float = -1.0

    def states(self, history: History) -> Floats:
        return self.scheduler.interval(self.scheduler.states(history)).astype(float)[:, None]

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        from scipy.special import expit

        return expit(self.intercept + self.slope * np.log(elapsed / state[:, 0]))

    def fit(self, past: Training) -> Self:
        from scipy.optimize import minimize
        from scipy.special import expit

        lateness, group = np.unique(past.elapsed / past.state[:, 0], return_inverse=True)
        reviews, recalls = np.bincount(group), np.bincount(group, past.recalled)
        features = np.column_stack([np.ones(len(lateness)), np.log(lateness)])
        start = np.array(self.fitted)

        def loss(weights: Floats) -> tuple[float, Floats]:
            log_odds, moved = features @ weights, weights - start
            value = reviews @ np.logaddexp(0, log_odds) - recalls @ log_odds + moved @ moved / 2
            return value, (reviews * expit(log_odds) - recalls) @ features + moved

        def curvature(weights: Floats) -> Floats:
            chance = expit(features @ weights)
            return features.T * (reviews * chance * (1 - chance)) @ features + np.eye(2)

        best = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=1e-7)
        intercept, slope = best.x.tolist()
        return replace(self, intercept=intercept, slope=slope)

    @property
    def fitted(self) -> tuple[float, ...]:
        return self.intercept, self.slope
