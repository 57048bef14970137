"""The Leitner queue network, event by event, with each item's true delay."""

from collections import deque
from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import ArrayLike

from srslib.errors import InputError
from srslib.topics.queue.flow import Network


@dataclass(frozen=True)
class Run:
    """One learner's history. The lists have an entry for each deck."""

    mastered: int
    arrived: int
    reviews: list[int]
    lapses: list[int]
    waiting: list[int]
    """The items in each deck at the end."""


def run(
    network: Network,
    arrival: float,
    shares: ArrayLike,
    duration: float,
    seed: int,
) -> Run:
    """Follow a learner who starts with empty decks for ``duration`` seconds.

    Slots come as one Poisson process at the budget's rate, and each goes to a new item or to the
    oldest item of one deck. A slot for an empty deck is lost, as the model has it.
    """
    if not 0 < duration < inf:
        raise InputError(f"duration must be finite and above 0, not {duration}")
    rates = np.append(network.review_rates(arrival, shares), arrival)
    rng = np.random.default_rng(seed)
    count = rng.poisson(network.budget * duration)
    times = np.sort(rng.uniform(0, duration, count))
    slots = rng.choice(len(rates), count, p=rates / network.budget)
    # Recall has chance exp(−θ·delay/k): it succeeds if an exponential draw outlasts delay/k.
    endurance = rng.exponential(1 / network.difficulty, count)

    top = network.decks
    decks: list[deque[float]] = [deque() for _ in range(top + 1)]  # the last holds the mastered
    reviews, lapses = [0] * top, [0] * top
    for now, k, lasts in zip(times.tolist(), slots.tolist(), endurance.tolist(), strict=True):
        if k == top:
            decks[0].append(now)
            continue
        if not decks[k]:
            continue
        reviews[k] += 1
        if now - decks[k].popleft() < lasts * (k + 1):
            decks[k + 1].append(now)
        else:
            lapses[k] += 1
            decks[k - 1 if k else 0].append(now)
    waiting = [len(deck) for deck in decks[:top]]
    return Run(len(decks[top]), int((slots == top).sum()), reviews, lapses, waiting)
