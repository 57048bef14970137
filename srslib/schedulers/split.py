"""The benchmark's time-series split: fit on the past, forecast the next part."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.errors import ModelError
from srslib.schedulers.base import History, Model, Training, is_ours

T = TypeVar("T")

FOLDS = 5
FEWEST = FOLDS + 1
"""With fewer reviews than this, a fold would be empty."""


def folds(reviews: int) -> list[slice]:
    """The parts that scikit-learn's ``TimeSeriesSplit(5)`` scores.

    >>> [(part.start, part.stop) for part in folds(14)]
    [(4, 6), (6, 8), (8, 10), (10, 12), (12, 14)]
    """
    size = reviews // FEWEST
    return [slice(start, start + size) for start in range(reviews - FOLDS * size, reviews, size)]


@dataclass(frozen=True, eq=False)
class Stretch:
    """Consecutive spaced reviews that one fit forecasts."""

    model: Model
    start: int
    """How many spaced reviews come before it."""
    history: History
    """Every review up to its end."""

    def forecast(self) -> Floats:
        model, elapsed = _lend(self.model, self.model), self.history.elapsed[self.history.spaced]
        state = np.asarray(model.states(_lend(self.history, model)))
        if state.shape[:1] != elapsed.shape:
            raise ModelError(
                f"`states` gave an array of shape {state.shape} for {len(elapsed):,} spaced "
                "reviews. It must have a row for each review that `history.spaced` marks."
            )
        elapsed = elapsed[self.start :]
        chances = np.asarray(model.recall(state[self.start :], elapsed), dtype=float)
        if chances.shape != elapsed.shape:
            raise ModelError(
                f"`recall` gave an array of shape {chances.shape} for {len(elapsed):,} reviews. "
                "It must be flat, with one number for each."
            )
        return chances


def _lend(value: T, borrower: Model) -> T:
    """A user's model works on copies, so nothing that it changes reaches another forecast."""
    return value if is_ours(borrower) else deepcopy(value)


def stretches(model: Model, history: History, skip: int = 0) -> Iterator[Stretch]:
    """The five folds, each with the model fitted to what precedes it.

    A model with no ``fit`` takes them in one stretch. No fit learns from the first ``skip`` spaced
    reviews, and a fold with nothing else before it is left out.
    """
    spaced = np.flatnonzero(history.spaced)
    parts = [part for part in folds(len(spaced)) if part.start > skip]
    if type(model).fit is Model.fit:
        yield Stretch(model, parts[0].start, history)
        return
    for part in parts:
        fitted = _fit(model, history, spaced[skip : part.start], spaced[part.start])
        yield Stretch(fitted, part.start, history.before(spaced[part.stop - 1] + 1))


def _fit(model: Model, history: History, rows: Ints, fold_start: int) -> Model:
    past = Training(model, history.before(fold_start), rows)
    fitted = _lend(model, model).fit(_lend(past, model))
    if not isinstance(fitted, Model):
        raise ModelError(f"`fit` returned {fitted!r:.40}, and must return the fitted model.")
    return fitted


def forecast(model: Model, history: History, skip: int = 0) -> tuple[Floats, Model]:
    """A forecast for each scored review, and the model as it was fitted for the last fold."""
    chances = []
    for stretch in stretches(model, history, skip):
        chances.append(stretch.forecast())
    return np.concatenate(chances), stretch.model
