"""The Leitner queue network of Reddy et al. (KDD 2016), approximated and simulated.

The mean-recall approximation takes deck ``k`` for an M/M/1 queue, offered reviews at rate ``μ_k``
and items at rate ``λ_k``. An item's delay is then exponential with rate ``μ_k − λ_k``, the deck's
*slack*, and its mean chance of recall is ``slack / (slack + θ/k)``.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from srslib.arrays import Floats
from srslib.errors import InputError

DECKS = 5


@dataclass(frozen=True)
class Network:
    """A learner: item difficulty θ, and a budget U for new items and reviews, both per second."""

    difficulty: float
    budget: float

    def __post_init__(self) -> None:
        if not (0 < self.difficulty < np.inf and 0 < self.budget < np.inf):
            raise InputError(f"difficulty and budget must be finite and above 0: {self}")


class Plan(NamedTuple):
    """A rate of new items, and each deck's share of the budget that they leave."""

    arrival: float
    shares: Floats


def _visits(odds: Floats) -> Floats:
    """How often an item is reviewed in each deck, given each deck's odds of a lapse."""
    visits, promotions = np.empty(len(odds)), 1.0
    for k in reversed(range(len(odds))):
        visits[k] = promotions * (1 + odds[k])
        promotions = 1 + promotions * odds[k]
    return visits


def optimum(network: Network) -> Plan:
    """The plan that sustains the most new items, by the approximation.

    The slacks fix every chance of recall, and so the reviews that an item costs. What they leave
    of the budget, over that cost, is the arrival rate. Searching over the slacks therefore needs
    no constraint, and every point tried is a steady state.
    """
    decay = network.difficulty / np.arange(1.0, DECKS + 1)

    def split(logits: Floats) -> tuple[float, Floats, Floats]:
        weights = np.exp(logits)
        worked = network.budget / (1 + weights.sum())
        slack = worked * weights
        visits = _visits(decay / slack)
        return worked / (1 + visits.sum()), slack, visits

    start = np.log(decay / network.budget / DECKS) / 2
    best = minimize(lambda x: -np.log(split(x)[0]), start, jac="3-point", options={"gtol": 1e-7})
    if not best.success:
        raise ArithmeticError(f"found no optimum for {network}: {best.message}")
    arrival, slack, visits = split(best.x)
    offered = arrival * visits + slack
    return Plan(float(arrival), offered / offered.sum())


def simulate(network: Network, plan: Plan, duration: float, seed: int) -> int:
    """The items that a learner masters in ``duration`` seconds, starting with empty decks.

    Slots come as one Poisson process at the budget's rate, and each goes to a new item or to the
    oldest item of one deck. A slot for an empty deck is lost, as the model has it.
    """
    rates = np.append((network.budget - plan.arrival) * plan.shares, plan.arrival)
    rng = np.random.default_rng(seed)
    count = rng.poisson(network.budget * duration)
    times = np.sort(rng.uniform(0, duration, count))
    slots = rng.choice(len(rates), count, p=rates / network.budget)
    # Recall has chance exp(−θ·delay/k): it succeeds if an exponential draw outlasts delay/k.
    endurance = rng.exponential(1 / network.difficulty, count)

    decks: list[deque[float]] = [deque() for _ in range(DECKS + 1)]  # the last holds the mastered
    for now, k, lasts in zip(times.tolist(), slots.tolist(), endurance.tolist(), strict=True):
        if k == DECKS:
            decks[0].append(now)
        elif decks[k]:
            recalled = now - decks[k].popleft() < lasts * (k + 1)
            decks[k + 1 if recalled else max(k - 1, 0)].append(now)
    return len(decks[DECKS])
