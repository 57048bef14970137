"""Half-life regression (Settles and Meeder, 2016), without the features of single words."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Floats
from srslib.schedulers.base import Training
from srslib.schedulers.counting import CHANCE_RANGE, HALF_LIFE_RANGE, HalfLife, distinct

# Clipping leaves plateaus in the loss, so the search starts from short and long half-lives.
_STARTS = ((0.0, 0.0, 0.0), (3.0, 0.0, 0.0), (7.0, 0.0, 0.0))


@dataclass(frozen=True)
class _Regression(HalfLife):
    """The half-life is ``2 ** (weights @ [1, sqrt(1 + recalls), sqrt(1 + lapses)])``.

    The interval is the half-life. A subclass says what the fit minimises.
    """

    weights: tuple[float, ...] = (0.0, 0.0, 0.0)

    def doublings(self, state: Floats) -> Floats:
        return _features(state) @ np.array(self.weights)

    @abstractmethod
    def _losses(self, recalled: Floats, days: Floats, half_life: Floats) -> tuple[Floats, Floats]:
        """Each review's loss, and its slope against the natural logarithm of the half-life."""

    def _penalty(self) -> float:
        """The factor on the squared length of the weights."""
        return 0.0

    def fit(self, past: Training) -> Self:
        from scipy.optimize import minimize

        rows, shares = distinct(*past.state.T, past.elapsed, past.recalled)
        features, penalty = _features(rows[:, :2]), self._penalty()

        def loss(weights: Floats) -> tuple[float, Floats]:
            raw_doublings = features @ weights
            doublings = np.clip(raw_doublings, *np.log2(HALF_LIFE_RANGE))
            losses, slopes = self._losses(rows[:, 3], rows[:, 2], np.exp2(doublings))
            slopes *= np.log(2) * shares * (doublings == raw_doublings)
            value = float(np.sum(shares * losses) + penalty * weights @ weights)
            return value, slopes @ features + 2 * penalty * weights

        options = {"ftol": 1e-14, "gtol": 1e-9}
        fits = [minimize(loss, x, jac=True, method="L-BFGS-B", options=options) for x in _STARTS]
        return replace(self, weights=tuple(min(fits, key=lambda fit: fit.fun).x.tolist()))

    @property
    def fitted(self) -> tuple[float, ...]:
        return self.weights


@dataclass(frozen=True)
class HalfLifeByLogLoss(_Regression):
    """Fitted by log loss, as in the benchmark. This suits outcomes that are 0 or 1."""

    def _losses(self, recalled: Floats, days: Floats, half_life: Floats) -> tuple[Floats, Floats]:
        forecast, rise = _forecast(days, half_life)
        chance_of_outcome = np.where(recalled, forecast, 1 - forecast)
        return -np.log(chance_of_outcome), np.where(recalled, -rise, rise) / chance_of_outcome


@dataclass(frozen=True)
class HalfLifeRegression(_Regression):
    """Fitted by Duolingo's loss, which was made for the share recalled in a session.

    That is the mean over reviews of
    ``(p - forecast)**2 + alpha * (h - half_life)**2 + l2 * |weights|**2``, where ``p`` is the
    clipped outcome and ``h`` the half-life that it implies.
    """

    alpha: float = 0.01
    l2: float = 0.1

    def _penalty(self) -> float:
        return self.l2

    def _losses(self, recalled: Floats, days: Floats, half_life: Floats) -> tuple[Floats, Floats]:
        outcome = np.clip(recalled, *CHANCE_RANGE)
        forecast, rise = _forecast(days, half_life)
        miss = forecast - outcome
        half_life_miss = half_life - np.clip(-days / np.log2(outcome), *HALF_LIFE_RANGE)
        losses = miss**2 + self.alpha * half_life_miss**2
        return losses, 2 * (miss * rise + self.alpha * half_life_miss * half_life)


def _forecast(days: Floats, half_life: Floats) -> tuple[Floats, Floats]:
    """The clipped chance of recall, and its slope against the logarithm of the half-life."""
    raw = np.exp2(-days / half_life)
    forecast = np.clip(raw, *CHANCE_RANGE)
    return forecast, (forecast == raw) * forecast * np.log(2) * days / half_life


def _features(state: Floats) -> Floats:
    return np.column_stack([np.ones(len(state)), np.sqrt(1 + state)])
