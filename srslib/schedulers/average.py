"""AVG, the benchmark's baseline."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srslib.arrays import Bools, Floats
from srslib.schedulers.base import History, Model


@dataclass(frozen=True)
class Average(Model):
    """Forecasts the share recalled in the reviews that it was fitted to. It has no state."""

    share: float = 0.9

    def states(self, history: History) -> Floats:
        return np.empty((np.count_nonzero(history.spaced), 0))

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return np.full(len(state), self.share)

    def fit(self, state: Floats, elapsed: Floats, recalled: Bools) -> Self:
        return replace(self, share=float(np.mean(recalled)))

    @property
    def fitted(self) -> tuple[float, ...]:
        return (self.share,)
