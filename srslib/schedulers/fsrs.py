"""FSRS, versions 5 and 6, over arrays of cards.

The ``fsrs`` package takes one card at a time, too slowly for a simulation or a long log. The
tests hold version 6 to its results, and both versions to the benchmark's.
"""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.schedulers.base import (
    AGAIN,
    EASY,
    GOOD,
    HARD,
    LONGEST_INTERVAL,
    Scheduler,
    check_chance,
    whole_days,
)

# fmt: off
FSRS5_DEFAULTS = (
    0.4026, 1.1839, 3.173, 15.691, 7.1949, 0.5345, 1.4604, 0.0046, 1.5458, 0.1192,
    1.0193, 1.9395, 0.11, 0.2961, 2.2698, 0.2315, 2.9898, 0.5166, 0.6621,
)
"""To four decimals, as the benchmark's pinned code has them."""
FSRS5_PUBLISHED_DEFAULTS = (
    0.40255, 1.18385, 3.173, 15.69105, 7.1949, 0.5345, 1.4604, 0.0046, 1.54575, 0.1192,
    1.01925, 1.9395, 0.11, 0.29605, 2.2698, 0.2315, 2.9898, 0.51655, 0.6621,
)
"""To five decimals, which made the published ``FSRS-5-dry-run``. That file lists them rounded."""
FSRS6_DEFAULTS = (
    0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796,
    1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
)
# fmt: on


@dataclass(frozen=True, eq=False)
class FSRS(Scheduler):
    """The state is stability, the days until recall falls to 90%, and difficulty, 1 to 10.

    A card is due when its forecast falls to ``retention``. An answer less than a day after the
    last is a same-day step. Cards may differ in their settings: ``retention`` can have a value
    for each card, and ``parameters`` a column for each.
    """

    retention: float | Floats = 0.9
    parameters: tuple[float, ...] | Floats = ()

    sees_same_day = True
    parameter_count: ClassVar[int]
    lowest_stability: ClassVar[float]

    def __post_init__(self) -> None:
        for extreme in (np.min(self.retention, initial=0.5), np.max(self.retention, initial=0.5)):
            check_chance("retention", extreme)
        if len(self.parameters) != self.parameter_count:
            raise ValueError(
                f"{type(self).__name__} has {self.parameter_count} parameters, "
                f"not {len(self.parameters)}"
            )

    @property
    @abstractmethod
    def decay(self) -> float | Floats:
        """The power of the forgetting curve."""

    @abstractmethod
    def _same_day_growth(self, stability: Floats, rating: Ints) -> Floats: ...

    def take(self, cards: Ints) -> Self:
        """The scheduler of these cards alone, to go with ``state[cards]``."""
        retention, parameters = np.asarray(self.retention), np.asarray(self.parameters)
        return replace(
            self,
            retention=retention[cards] if retention.ndim else self.retention,
            parameters=parameters.take(cards, axis=1) if parameters.ndim == 2 else self.parameters,
        )

    def start(self, rating: Ints) -> Floats:
        stability = np.choose(rating - 1, self.parameters[:4])
        return self._bounded(stability, self._first_difficulty(rating))

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        w = self.parameters
        stability, difficulty = state.T
        forgotten = 1 - self.recall(state, elapsed)

        gain = np.exp(w[8]) * (11 - difficulty) * stability ** -w[9] * np.expm1(w[10] * forgotten)
        button = np.where(rating == HARD, w[15], np.where(rating == EASY, w[16], 1))
        after_recall = stability * (1 + gain * button)
        after_lapse = np.minimum(
            w[11]
            * difficulty ** -w[12]
            * ((stability + 1) ** w[13] - 1)
            * np.exp(w[14] * forgotten),
            stability / np.exp(w[17] * w[18]),
        )
        spaced = np.where(rating == AGAIN, after_lapse, after_recall)
        same_day = stability * self._same_day_growth(stability, rating)

        moved = difficulty - w[6] * (rating - GOOD) * (10 - difficulty) / 9
        return self._bounded(
            np.where(elapsed < 1, same_day, spaced),
            w[7] * self._first_difficulty(np.array(EASY)) + (1 - w[7]) * moved,
        )

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return (1 + self._stretch(0.9) * elapsed / state[:, 0]) ** -self.decay

    def interval(self, state: Floats) -> Floats:
        return whole_days(state[:, 0] * self._stretch(self.retention) / self._stretch(0.9))

    def _stretch(self, recall: float | Floats) -> float | Floats:
        """Proportional to the time that recall takes to fall this far."""
        return recall ** (-1 / self.decay) - 1

    def _first_difficulty(self, rating: Ints) -> Floats:
        return self.parameters[4] - np.exp(self.parameters[5] * (rating - 1)) + 1

    def _button_growth(self, rating: Ints) -> Floats:
        return np.exp(self.parameters[17] * (rating - GOOD + self.parameters[18]))

    def _bounded(self, stability: Floats, difficulty: Floats) -> Floats:
        # A replay makes many calls on few cards, where `clip` costs several times as much.
        state = np.empty((len(stability), 2))
        state[:, 0] = np.minimum(np.maximum(stability, self.lowest_stability), LONGEST_INTERVAL)
        state[:, 1] = np.minimum(np.maximum(difficulty, 1.0), 10.0)
        return state


@dataclass(frozen=True, eq=False)
class FSRS5(FSRS):
    """Version 5: one forgetting curve for everybody, and a fixed growth for a same-day step.

    >>> FSRS5().interval(FSRS5().follow([3, 3, 3, 3]))
    array([  3.,  11.,  35., 101.])
    """

    parameters: tuple[float, ...] | Floats = FSRS5_DEFAULTS

    parameter_count = 19
    lowest_stability = 0.01

    @property
    def decay(self) -> float:
        return 0.5

    def _same_day_growth(self, stability: Floats, rating: Ints) -> Floats:
        return self._button_growth(rating)


@dataclass(frozen=True, eq=False)
class FSRS6(FSRS):
    """Version 6: the curve's power is a parameter, and same-day steps add less to a firm memory.

    >>> FSRS6().interval(FSRS6().follow([3, 3, 3, 3]))
    array([  2.,  11.,  46., 163.])
    """

    parameters: tuple[float, ...] | Floats = FSRS6_DEFAULTS

    parameter_count = 21
    lowest_stability = 0.001
    sure_growth_from: ClassVar[int] = HARD
    """A same-day answer with this rating or a better one never lowers stability."""

    @property
    def decay(self) -> float | Floats:
        return self.parameters[20]

    def _same_day_growth(self, stability: Floats, rating: Ints) -> Floats:
        growth = self._button_growth(rating) * stability ** -self.parameters[19]
        return np.where(rating < self.sure_growth_from, growth, np.maximum(growth, 1))
