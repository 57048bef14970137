"""Half-life regression (Settles and Meeder, 2016), without the features of single words."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Bools, Floats
from srslib.schedulers.counting import CHANCE_RANGE, HALF_LIFE_RANGE, HalfLife, distinct

# Clipping leaves plateaus in the loss, so the search starts from short and long half-lives.
_STARTS = ((0.0, 0.0, 0.0), (3.0, 0.0, 0.0), (7.0, 0.0, 0.0))


@dataclass(frozen=True)
class HalfLifeRegression(HalfLife):
    """The half-life is ``2 ** (weights @ [1, sqrt(1 + recalls), sqrt(1 + lapses)])``.

    The fit minimises the mean over reviews of
    ``(p - forecast)**2 + alpha * (h - half_life)**2 + l2 * |weights|**2``, where ``p`` is the
    clipped outcome and ``h`` the half-life that it implies. The interval is the half-life.
    """

    weights: tuple[float, ...] = (0.0, 0.0, 0.0)
    alpha: float = 0.01
    l2: float = 0.1

    def doublings(self, state: Floats) -> Floats:
        return _features(state) @ np.array(self.weights)

    def fit(self, state: Floats, elapsed: Floats, recalled: Bools) -> Self:
        from scipy.optimize import minimize

        rows, shares = distinct(state[:, 0], state[:, 1], elapsed, recalled)
        features, days = _features(rows[:, :2]), rows[:, 2]
        outcome = np.clip(rows[:, 3], *CHANCE_RANGE)
        target = np.clip(-days / np.log2(outcome), *HALF_LIFE_RANGE)

        def loss(weights: Floats) -> tuple[float, Floats]:
            raw_doublings = features @ weights
            doublings = np.clip(raw_doublings, *np.log2(HALF_LIFE_RANGE))
            half_life = np.exp2(doublings)
            raw_forecast = np.exp2(-days / half_life)
            forecast = np.clip(raw_forecast, *CHANCE_RANGE)
            miss, half_life_miss = forecast - outcome, half_life - target
            slope = miss * (forecast == raw_forecast) * forecast * np.log(2) * days / half_life
            slope += self.alpha * half_life_miss * half_life
            slope *= 2 * np.log(2) * shares * (doublings == raw_doublings)
            value = np.sum(shares * (miss**2 + self.alpha * half_life_miss**2))
            return value + self.l2 * weights @ weights, slope @ features + 2 * self.l2 * weights

        options = {"ftol": 1e-14, "gtol": 1e-9}
        fits = [minimize(loss, x, jac=True, method="L-BFGS-B", options=options) for x in _STARTS]
        return replace(self, weights=tuple(min(fits, key=lambda fit: fit.fun).x.tolist()))

    @property
    def fitted(self) -> tuple[float, ...]:
        return self.weights


def _features(state: Floats) -> Floats:
    return np.column_stack([np.ones(len(state)), np.sqrt(1 + state)])
