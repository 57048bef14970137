"""The five penalties of Wozniak's text, each a function of the error B − W."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from srslib.arrays import Floats

Penalty = Callable[[Floats], Floats]
PENALTIES: dict[str, Penalty] = {
    "squared": np.square,
    "logarithmic": lambda error: -np.log1p(-np.abs(error)),
    "fourth-power": lambda error: error**4,
    "absolute": np.abs,
    "signed": lambda error: error,
}
CHANCES = np.arange(1, 100) / 100
"""The chances and bets on which a claim about all of them is tried."""


def paid(penalty: Penalty, outcome: ArrayLike, bet: ArrayLike) -> Floats:
    """M(W, B) for each review. The logarithmic penalty of a sure bet that fails is infinite."""
    with np.errstate(divide="ignore"):
        return penalty(np.asarray(bet, dtype=float) - np.asarray(outcome, dtype=float))


def expected(penalty: Penalty, truth: ArrayLike, bet: ArrayLike) -> Floats:
    """The mean penalty of a bet. An outcome that cannot happen costs nothing.

    >>> expected(np.square, [0.5, 0.9], [0.5, 0.9]).round(4)
    array([0.25, 0.09])
    """
    chance = np.asarray(truth, dtype=float)
    won = np.where(chance > 0, paid(penalty, 1, bet), 0)
    lost = np.where(chance < 1, paid(penalty, 0, bet), 0)
    return chance * won + (1 - chance) * lost


def is_proper(penalty: Penalty) -> bool:
    """Whether the best bet is the truth, at each of ``CHANCES``."""
    best = CHANCES[expected(penalty, CHANCES[:, None], CHANCES).argmin(axis=1)]
    return bool((best == CHANCES).all())


def normalised(penalty: Penalty, outcome: ArrayLike, bet: ArrayLike, level: ArrayLike) -> Floats:
    """D/(D + E), where E is the expected penalty of an honest bet at ``level``.

    A correct sure bet at its own level is 0/0, and is given its limit from inside: 0 for the
    squared and logarithmic penalties. An infinite D gives 1.
    """
    cost = paid(penalty, outcome, bet)
    with np.errstate(invalid="ignore"):
        share = cost / (cost + expected(penalty, level, level))
    return np.where(np.isnan(share), np.isinf(cost), share)
