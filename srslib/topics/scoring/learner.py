"""A simulated learner whose true recall is known, and forecasters who know more or less of it.

The memory model is invented for these chapters. It is neither SuperMemo's nor FSRS.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from srslib.arrays import Floats, Ints

REVIEWS_PER_CARD = 8
DIFFICULTY_EFFECT = 2.0
SCHEDULES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "short": lambda streak, stability: 2**streak / 2,
    "doubling": lambda streak, stability: 2 * 2**streak,
    "long": lambda streak, stability: 8 * 2**streak,
    "tailored": lambda streak, stability: stability,
}
"""The days until a card is due, from its run of recalls or its true stability."""


def recall_chance(elapsed_days: Floats, stability: Floats) -> Floats:
    """Exponential forgetting that reaches 90% after ``stability`` days."""
    return 0.9 ** (elapsed_days / stability)


def _ease(difficulty: Floats, effect: float) -> Floats:
    return np.exp(effect * (0.5 - difficulty))


def _next_stability(stability: Floats, recalled: Floats, ease: Floats) -> Floats:
    return np.where(recalled == 1, stability * (1 + 2 * ease * stability**-0.2), 3 * ease)


@dataclass(frozen=True)
class Learner:
    """One value for each review: every card's first scored review, then every card's second…"""

    card: Ints
    difficulty: Floats
    stability: Floats
    elapsed_days: Floats
    streak: Floats
    truth: Floats
    recalled: Floats

    def modelled_stability(self, effect: float) -> Floats:
        """Replay the history, supposing that difficulty has this effect on memory."""
        rounds = self.recalled.reshape(REVIEWS_PER_CARD, -1)
        ease = _ease(self.difficulty[: rounds.shape[1]], effect)
        stabilities = [3 * ease]
        for recalled in rounds[:-1]:
            stabilities.append(_next_stability(stabilities[-1], recalled, ease))
        return np.concatenate(stabilities)

    def forecast(self, stability: Floats) -> Floats:
        return recall_chance(self.elapsed_days, stability)


@cache
def simulate(reviews: int, seed: int, schedule: str = "doubling") -> Learner:
    """Cards come due by one of ``SCHEDULES``, and are reviewed early or late."""
    rng = np.random.default_rng(seed)
    cards = reviews // REVIEWS_PER_CARD
    difficulty = rng.random(cards)
    ease = _ease(difficulty, DIFFICULTY_EFFECT)
    stability, streak = 3 * ease, np.zeros(cards)
    rounds = []
    for _ in range(REVIEWS_PER_CARD):
        elapsed = np.ceil(SCHEDULES[schedule](streak, stability) * rng.lognormal(0, 0.9, cards))
        truth = recall_chance(elapsed, stability)
        recalled = (rng.random(cards) < truth).astype(float)
        rounds.append((np.arange(cards), difficulty, stability, elapsed, streak, truth, recalled))
        stability = _next_stability(stability, recalled, ease)
        streak = (streak + 1) * recalled
    return Learner(*(np.concatenate(column) for column in zip(*rounds, strict=True)))


def forecasters(learner: Learner, seed: int) -> dict[str, Floats]:
    """Six forecasters' bets. The chapter on cross-comparison says what each knows."""
    misreading = np.random.default_rng([seed, 1]).lognormal(0, 0.8, learner.truth.size)
    return {
        "perfect": learner.truth,
        "blind": learner.forecast(learner.modelled_stability(effect=0)),
        "hopeful": learner.forecast(2 * learner.stability),
        "noisy": learner.forecast(misreading * learner.stability),
        "ladder": learner.forecast(2.5**learner.streak),
        "constant": np.full(learner.truth.size, learner.truth.mean()),
    }


def adversary(recalled: Floats, referees: list[Floats]) -> Floats:
    """Bet 0 or 1, whichever pays off the error run up so far in this review's bins.

    It sees the referees' forecasts and earlier outcomes, never the outcome that it bets on.
    """
    seats = np.rint(10 * np.transpose(referees)).astype(int) + 11 * np.arange(len(referees))
    debt = [0.0] * (11 * len(referees))
    bets = []
    for win, bins in zip(recalled.tolist(), seats.tolist(), strict=True):
        bet = 0.0 if sum(debt[k] for k in bins) > 0 else 1.0
        bets.append(bet)
        if bet != win:
            for k in bins:
                debt[k] += bet - win
    return np.array(bets)
