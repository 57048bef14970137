"""A simulated learner whose true recall is known, and forecasters who know more or less of it.

The memory model is this project's own. It is neither SuperMemo's nor FSRS.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from srslib.arrays import Floats
from srslib.errors import InputError

REVIEWS_PER_CARD = 8
DIFFICULTY_EFFECT = 2.0
"""How strongly a card's difficulty really slows the growth of its memory."""


def _recall_chance(elapsed_days: Floats, stability: Floats) -> Floats:
    return 0.9 ** (elapsed_days / stability)


def _ease(difficulty: Floats, effect: float) -> Floats:
    return np.exp(effect * (0.5 - difficulty))


def _next_stability(stability: Floats, recalled: Floats, ease: Floats) -> Floats:
    return np.where(recalled == 1, stability * (1 + 2 * ease * stability**-0.2), 3 * ease)


def _doubling(streak: Floats, stability: Floats) -> Floats:
    return 2 * 2**streak


def simulate_learner(
    reviews: int, seed: int, schedule: Callable[[Floats, Floats], Floats] = _doubling
) -> pd.DataFrame:
    """One learner's reviews, each with its true chance of recall.

    A card is forgotten exponentially, to 90% after ``stability`` days. Its difficulty is uniform
    from 0 to 1, and sets its ease, ``exp(DIFFICULTY_EFFECT * (0.5 - difficulty))``. Stability
    starts at three times the ease, and returns there after a lapse. A recall multiplies it by
    ``1 + 2 * ease * stability**-0.2``. Reviews are made early or late, by a log-normal factor.

    Parameters
    ----------
    reviews
        How many to simulate, at eight a card. A remainder is left out.
    seed
        The same seed gives the same cards and the same luck under every schedule.
    schedule
        The days until cards are due, from their runs of recalls and their true stabilities. By
        default two days, doubled for each recall in a row.

    Returns
    -------
    pandas.DataFrame
        A row for each review: every card's first, then every card's second, and so on. The
        columns are ``card``, ``difficulty``, ``stability``, ``elapsed_days``, ``streak`` (recalls
        in a row before it), ``review_number`` (from 2, as a card's first sight is not scored),
        ``lapses`` (before it), ``truth`` (the chance of recall) and ``recalled`` (1 or 0).

    Examples
    --------
    >>> learner = simulate_learner(8000, seed=0)
    >>> len(learner), bool(abs(learner.recalled.mean() - learner.truth.mean()) < 0.02)
    (8000, True)
    """
    if reviews < REVIEWS_PER_CARD:
        raise InputError(f"needs at least {REVIEWS_PER_CARD} reviews, not {reviews}")
    rng = np.random.default_rng(seed)
    cards = reviews // REVIEWS_PER_CARD
    difficulty = rng.random(cards)
    ease = _ease(difficulty, DIFFICULTY_EFFECT)
    stability, streak, lapses = 3 * ease, np.zeros(cards), np.zeros(cards)
    rounds = []
    for review_number in range(2, REVIEWS_PER_CARD + 2):
        elapsed = np.ceil(schedule(streak, stability) * rng.lognormal(0, 0.9, cards))
        truth = _recall_chance(elapsed, stability)
        recalled = (rng.random(cards) < truth).astype(float)
        columns = {
            "card": np.arange(cards),
            "difficulty": difficulty,
            "stability": stability,
            "elapsed_days": elapsed,
            "streak": streak,
            "review_number": review_number,
            "lapses": lapses,
            "truth": truth,
            "recalled": recalled,
        }
        rounds.append(pd.DataFrame(columns))
        stability = _next_stability(stability, recalled, ease)
        streak, lapses = (streak + 1) * recalled, lapses + 1 - recalled
    return pd.concat(rounds, ignore_index=True)


def modelled_recall(learner: pd.DataFrame, effect: float) -> Floats:
    """The forecasts of a model that is right in all but how much difficulty matters.

    Parameters
    ----------
    learner
        All rows from :func:`simulate_learner`, in their order.
    effect
        The model's value for ``DIFFICULTY_EFFECT``. At 0 it takes all cards to be alike, and at
        the true value its forecasts are the truth.
    """
    outcomes = learner.recalled.to_numpy().reshape(REVIEWS_PER_CARD, -1)
    ease = _ease(learner.difficulty.to_numpy()[: outcomes.shape[1]], effect)
    stabilities = [3 * ease]
    for recalled in outcomes[:-1]:
        stabilities.append(_next_stability(stabilities[-1], recalled, ease))
    return _recall_chance(learner.elapsed_days.to_numpy(), np.concatenate(stabilities))


def forecasters(learner: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Six forecasters' chances of recall for each of a simulated learner's reviews.

    Parameters
    ----------
    learner
        All rows from :func:`simulate_learner`, in their order.
    seed
        Of the noisy forecaster's errors.

    Returns
    -------
    pandas.DataFrame
        A column for each forecaster. ``perfect`` knows the truth. ``blind`` takes all cards to
        be equally hard. ``hopeful`` doubles every stability, and ``noisy`` misreads each by a
        log-normal factor. ``ladder`` supposes a stability of 2.5 to the power of the streak.
        ``constant`` always gives the learner's mean chance of recall.
    """
    elapsed, stability = learner.elapsed_days.to_numpy(), learner.stability.to_numpy()
    misreading = np.random.default_rng([seed, 1]).lognormal(0, 0.8, len(learner))
    return pd.DataFrame(
        {
            "perfect": learner.truth,
            "blind": modelled_recall(learner, effect=0),
            "hopeful": _recall_chance(elapsed, 2 * stability),
            "noisy": _recall_chance(elapsed, misreading * stability),
            "ladder": _recall_chance(elapsed, 2.5 ** learner.streak.to_numpy()),
            "constant": learner.truth.mean(),
        }
    )
