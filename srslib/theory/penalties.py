"""The five penalties of Wozniak's text over arrays, written apart from their SymPy forms."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from srslib.arrays import Floats

_OF_ERROR: dict[str, Callable[[Floats], Floats]] = {
    "Squared": np.square,
    "Logarithmic": lambda error: -np.log1p(-np.abs(error)),
    "Fourth power": lambda error: error**4,
    "Absolute": np.abs,
    "Signed": lambda error: error,
}
NAMES = tuple(_OF_ERROR)


def penalty(name: str, outcome: ArrayLike, bet: ArrayLike) -> Floats:
    """M(W, B) for each review. The logarithmic penalty of a sure bet that fails is infinite."""
    with np.errstate(divide="ignore"):
        return _OF_ERROR[name](np.asarray(bet, dtype=float) - np.asarray(outcome, dtype=float))


def expected(name: str, truth: ArrayLike, bet: ArrayLike) -> Floats:
    """The mean penalty of a bet. An outcome that cannot happen costs nothing.

    >>> expected("Squared", [0.5, 0.9], [0.5, 0.9]).round(4)
    array([0.25, 0.09])
    """
    chance = np.asarray(truth, dtype=float)
    won = np.where(chance > 0, penalty(name, 1, bet), 0)
    lost = np.where(chance < 1, penalty(name, 0, bet), 0)
    return chance * won + (1 - chance) * lost


def normalised(name: str, outcome: ArrayLike, bet: ArrayLike, level: ArrayLike) -> Floats:
    """D/(D + E), where E is the expected penalty of an honest bet at ``level``.

    A correct sure bet at its own level is 0/0, and is given its limit from inside: 0 for the
    squared and logarithmic penalties. An infinite D gives 1.
    """
    paid = penalty(name, outcome, bet)
    with np.errstate(invalid="ignore"):
        share = paid / (paid + expected(name, level, level))
    return np.where(paid == 0, 0.0, np.where(np.isinf(paid), 1.0, share))
