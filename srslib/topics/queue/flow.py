"""The Leitner queue network under the mean-recall approximation of Reddy et al. (KDD 2016).

Deck ``k`` is taken for an M/M/1 queue, offered reviews at rate ``μ_k`` and items at rate ``λ_k``.
An item's delay is then exponential with rate ``μ_k − λ_k``, the deck's *slack*, and its mean
chance of recall is ``slack / (slack + θ/k)``.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from srslib.arrays import Floats
from srslib.errors import InputError


@dataclass(frozen=True)
class Network:
    """A learner: item difficulty θ, and a budget U for new items and reviews, both per second."""

    difficulty: float
    budget: float
    decks: int = 5

    def __post_init__(self) -> None:
        if not (0 < self.difficulty < np.inf and 0 < self.budget < np.inf and self.decks >= 1):
            raise InputError(f"difficulty, budget and decks must be finite and above 0: {self}")

    @property
    def decay(self) -> Floats:
        """The forgetting rate θ/k of each deck."""
        return self.difficulty / np.arange(1.0, self.decks + 1)

    def review_rates(self, arrival: float, shares: ArrayLike) -> Floats:
        """What new items leave of the budget, split among the decks in proportion to ``shares``."""
        weights = np.asarray(shares, dtype=float)
        if weights.shape != (self.decks,) or not (weights > 0).all():
            raise InputError(f"shares must be {self.decks} numbers above 0, not {weights}")
        if not 0 <= arrival <= self.budget:
            raise InputError(f"arrival rate {arrival} lies outside 0 to {self.budget}, the budget")
        return (self.budget - arrival) * weights / weights.sum()


@dataclass(frozen=True)
class Balance:
    """A steady state: the rate of new items, and each deck's offered and used review rates."""

    network: Network
    arrival: float
    offered: Floats
    used: Floats

    @property
    def delay(self) -> Floats:
        return 1 / (self.offered - self.used)

    @property
    def recall(self) -> Floats:
        return 1 / (1 + self.network.decay * self.delay)

    @property
    def shares(self) -> Floats:
        return self.offered / self.offered.sum()


def balance(network: Network, arrival: float, shares: ArrayLike) -> Balance | None:
    """The steady state in which items are mastered as fast as they arrive, if there is one.

    From the top down, a deck must promote the new items' rate plus whatever lapses from the deck
    above. That is a quadratic in its load, whose smaller root is the stable one.
    """
    offered = network.review_rates(arrival, shares)
    used, promoted = np.empty(network.decks), arrival
    for k, decay in reversed(list(enumerate(network.decay))):
        room, needed = offered[k] - promoted, 2 * np.sqrt(promoted * decay)
        if room < needed:
            return None
        used[k] = (offered[k] + promoted - np.sqrt(room**2 - needed**2)) / 2
        promoted = arrival + max(used[k] - promoted, 0.0)
    return Balance(network, arrival, offered, used)


def _visits(odds: Floats) -> Floats:
    """How often an item is reviewed in each deck, given each deck's odds of a lapse."""
    visits, promotions = np.empty(len(odds)), 1.0
    for k in reversed(range(len(odds))):
        visits[k] = promotions * (1 + odds[k])
        promotions = 1 + promotions * odds[k]
    return visits


def optimum(network: Network) -> Balance:
    """The split of the budget that sustains the highest arrival rate.

    The slacks fix every chance of recall, and so the reviews that an item costs. What they leave
    of the budget, over that cost, is the arrival rate. Searching over the slacks therefore needs
    no constraint, and every point tried is a steady state.
    """

    def split(logits: Floats) -> tuple[float, Floats, Floats]:
        weights = np.exp(logits)
        worked = network.budget / (1 + weights.sum())
        slack = worked * weights
        visits = _visits(network.decay / slack)
        return worked / (1 + visits.sum()), slack, visits

    start = np.log(network.decay / network.budget / network.decks) / 2
    best = minimize(lambda x: -np.log(split(x)[0]), start, jac="3-point", options={"gtol": 1e-7})
    if not best.success:
        raise ArithmeticError(f"found no optimum for {network}: {best.message}")
    arrival, slack, visits = split(best.x)
    return Balance(network, float(arrival), arrival * visits + slack, arrival * visits)
