"""The Leitner queue network of Reddy et al. (KDD 2016), approximated and simulated.

The mean-recall approximation takes deck ``k`` for an M/M/1 queue, offered reviews at rate ``μ_k``
and items at rate ``λ_k``. An item's delay is then exponential with rate ``μ_k − λ_k``, the deck's
*slack*, and its mean chance of recall is ``slack / (slack + θ/k)``.
"""

from collections import deque
from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from srslib.arrays import Floats
from srslib.errors import InputError

DECKS = 5


def approximate_queue(difficulty: float, budget: float) -> tuple[float, Floats]:
    """The plan that sustains the most new items, by the mean-recall approximation.

    The decks' slacks fix every chance of recall, and so the reviews that an item costs. What they
    leave of the budget, over that cost, is the rate of new items. A search over the slacks
    therefore needs no constraint, and every point that it tries is a steady state.

    Parameters
    ----------
    difficulty
        θ. After a delay ``d``, an item in deck ``k`` is recalled with the chance ``exp(-θ d / k)``.
    budget
        The rate of new items and reviews together, in the same unit of time.

    Returns
    -------
    arrival : float
        The highest steady rate of new items.
    shares : numpy.ndarray
        Each of the five decks' share of the budget that the new items leave.

    Examples
    --------
    With next to no forgetting, an item costs one slot to learn and one review in each deck:

    >>> round(approximate_queue(1e-10, budget=0.6)[0], 3)
    0.1
    """
    _check_positive(difficulty=difficulty, budget=budget)
    decay = difficulty / np.arange(1.0, DECKS + 1)

    def split(logits: Floats) -> tuple[float, Floats, Floats]:
        weights = np.exp(logits)
        worked = budget / (1 + weights.sum())
        slack = worked * weights
        visits = _visits(decay / slack)
        return worked / (1 + visits.sum()), slack, visits

    start = np.log(decay / budget / DECKS) / 2
    best = minimize(lambda x: -np.log(split(x)[0]), start, jac="3-point", options={"gtol": 1e-7})
    if not best.success:
        raise ArithmeticError(f"no optimum for θ = {difficulty}, U = {budget}: {best.message}")
    arrival, slack, visits = split(best.x)
    offered = arrival * visits + slack
    return float(arrival), offered / offered.sum()


def _visits(odds: Floats) -> Floats:
    """How often an item is reviewed in each deck, given each deck's odds of a lapse."""
    visits, promotions = np.empty(len(odds)), 1.0
    for k in reversed(range(len(odds))):
        visits[k] = promotions * (1 + odds[k])
        promotions = 1 + promotions * odds[k]
    return visits


def simulate_queue(
    difficulty: float,
    budget: float,
    arrivals: Iterable[float],
    shares: ArrayLike,
    *,
    duration: float,
    seeds: Iterable[int],
    newest_first: bool = False,
) -> pd.DataFrame:
    """Follow every item through the decks, which start empty.

    Slots come as one Poisson process at the budget's rate, and each goes at random to a new item
    or to one deck. A slot for an empty deck is lost, as the model has it. A recall moves an item
    up a deck and a lapse moves it down one. A recall in the top deck masters it.

    Parameters
    ----------
    difficulty, budget
        As in :func:`approximate_queue`.
    arrivals
        The rates of new items to try, each from 0 to the budget.
    shares
        Each deck's share of the budget that the new items leave. They add up to 1.
    duration
        The length of a study.
    seeds
        A study is made with each. A seed gives the same slots and luck at every rate.
    newest_first
        Whether a deck shows the item that entered it last. In the model it shows its oldest.

    Returns
    -------
    pandas.DataFrame
        A row for each ``seed``, ``arrival`` and ``deck`` (from 1), with the deck's counts of
        ``recalls`` and ``lapses``. The top deck's recalls are the items mastered.
    """
    _check_positive(difficulty=difficulty, budget=budget, duration=duration)
    rates, split = list(arrivals), np.asarray(shares, dtype=float)
    if not all(0 <= rate <= budget for rate in rates):
        raise InputError(f"every rate of new items must lie from 0 to the budget, {budget}")
    if split.min() < 0 or not np.isclose(split.sum(), 1):
        raise InputError(f"the decks' shares must be 0 or more and add up to 1: {split}")
    rows = []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        count = rng.poisson(budget * duration)
        times, draws = np.sort(rng.uniform(0, duration, count)).tolist(), rng.random(count)
        # Recall has chance exp(−θ·delay/k): it succeeds if an exponential draw outlasts delay/k.
        endurance = rng.exponential(1 / difficulty, count)
        for rate in rates:
            slots = np.searchsorted(np.cumsum((1 - rate / budget) * split), draws, side="right")
            lasts = (endurance * (slots + 1)).tolist()
            counts = _serve(times, slots.tolist(), lasts, len(split), newest_first)
            rows += [(seed, rate, deck, *pair) for deck, pair in enumerate(counts, 1)]
    return pd.DataFrame(rows, columns=["seed", "arrival", "deck", "recalls", "lapses"])


def _serve(
    times: list[float], slots: list[int], lasts: list[float], top: int, newest_first: bool
) -> list[tuple[int, int]]:
    """Each deck's recalls and lapses. The slot ``top`` brings a new item."""
    decks: list[deque[float]] = [deque() for _ in range(top + 1)]  # the last holds the mastered
    take, lapses = deque.pop if newest_first else deque.popleft, [0] * (top + 1)
    for now, k, lasting in zip(times, slots, lasts, strict=True):
        if k == top:
            decks[0].append(now)
        elif deck := decks[k]:
            if now - take(deck) < lasting:
                decks[k + 1].append(now)
            else:
                decks[k - 1 if k else 0].append(now)
                lapses[k] += 1
    # What a deck has promoted is either still above it, or has lapsed back into it.
    return [(sum(map(len, decks[k + 1 :])) + lapses[k + 1], lapses[k]) for k in range(top)]


def _check_positive(**values: float) -> None:
    for name, value in values.items():
        if not 0 < value < np.inf:
            raise InputError(f"the {name} is {value}, and must be finite and above 0")
