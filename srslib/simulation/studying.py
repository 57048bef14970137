"""Study a deck under a scheduler, and count the reviews and the retention that they buy.

With no daily limit, cards do not affect each other. So all cards of all learners take their first
review together, then their second, until each one's next review falls past the end.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from srslib.arrays import Floats, Ints
from srslib.errors import InputError
from srslib.schedulers import AGAIN, GOOD, Scheduler
from srslib.schedulers.base import whole_days
from srslib.schedulers.fsrs import FSRS

T = TypeVar("T")

_LEARNING_STEPS = np.array([2, 2, 1, 0])
"""By a new card's rating: the Goods that it still needs under Anki's two default steps."""
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)


class Memory(Protocol):
    """Decides what is recalled. A scheduler never sees its state, only the answers."""

    def start(self, rating: Ints) -> Floats: ...

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats: ...

    def recall(self, state: Floats, elapsed: Floats) -> Floats: ...


def study(
    scheduler: Scheduler,
    memory: Memory,
    first_ratings: ArrayLike,
    answer: Callable[[Ints, Floats], Ints],
    *,
    days: int,
    take_steps: ArrayLike = False,
    stretch: ArrayLike = 1.0,
) -> pd.DataFrame:
    """Let learners add cards at an even pace, and make every review on its due day.

    Parameters
    ----------
    scheduler
        Chooses each interval. An FSRS may have a retention and parameters for each learner.
    memory
        Gives the true chance of recall. It has ``start``, ``step`` and ``recall`` as a scheduler
        has, so any scheduler will do. An FSRS may have parameters for each learner.
    first_ratings
        The answers at first sight, from 1 to 4: a row for each learner, a column for each card.
    answer
        ``answer(cards, chances)`` gives the ratings of the cards that are still being reviewed,
        from their numbers and their chances of recall. It is called for all cards' first reviews,
        then for their second, and so on. Cards are numbered through all learners, row by row.
    days
        The length of the study.
    take_steps
        Whether a learner repeats a new card on its first day until it has had two Goods in a row
        or an Easy, and a forgotten card once. Every such step is passed. One value, or one each.
    stretch
        A factor on every interval, unknown to the scheduler. It moves the retention of a
        scheduler that has no setting for it. One value, or one for each learner.

    Returns
    -------
    pandas.DataFrame
        A row for each learner. ``reviews`` counts a card's reviews after its first day, and
        ``steps`` its same-day steps, both as means over the cards. ``at_review`` is the mean
        chance of recall when a card comes due, and NaN if none did. ``over_time`` is the mean
        chance of recall over every moment since each card was added.

    Examples
    --------
    A card that is always recalled comes due under SM-2 on days 1, 7, 22 and 60:

    >>> from srslib.schedulers import FSRS5, SM2
    >>> always_good = lambda cards, chances: np.full(len(cards), GOOD)
    >>> study(SM2(), FSRS5(), [[GOOD]], always_good, days=100).reviews.item()
    4.0
    """
    first = np.asarray(first_ratings)
    if first.ndim != 2 or not first.size or days < 1:
        raise InputError(
            f"needs a row of cards for each learner and at least 1 day, not first ratings of the "
            f"shape {first.shape} and {days} days"
        )
    count, cards = first.shape
    takes_steps, stretches = np.broadcast_to(take_steps, count), np.broadcast_to(stretch, count)
    any_steps, any_stretch = takes_steps.any(), (stretches != 1).any()
    # Such a scheduler's belief is the truth, which halves the work.
    knows_truth = _is_same_model(scheduler, memory) and not any_stretch

    rating, card = first.ravel(), np.arange(first.size)
    owner = card // cards
    left = (days - card % cards * days // cards).astype(float)
    life = np.bincount(owner, left)
    scheduler, memory = _take(scheduler, owner), _take(memory, owner)
    belief, truth = scheduler.start(rating), memory.start(rating)
    steps = _LEARNING_STEPS[rating - 1]
    reviews, stepped, recalled, known = np.zeros((4, count))
    while len(card):
        if any_steps:
            steps = steps * takes_steps[owner]
            stepped += np.bincount(owner, steps, count)
            _pass_steps(memory, truth, steps)
            if scheduler.sees_same_day and not knows_truth:
                _pass_steps(scheduler, belief, steps)
        planned = scheduler.interval(truth if knows_truth else belief)
        wait = whole_days(stretches[owner] * planned if any_stretch else planned)
        known += np.bincount(owner, _days_known(memory, truth, np.minimum(wait, left)), count)

        left = left - wait
        if len(due := np.flatnonzero(left >= 0)) < len(card):
            card, owner = card[due], owner[due]
            left, planned, wait, belief, truth = (
                column.take(due, axis=0) for column in (left, planned, wait, belief, truth)
            )
            scheduler, memory = _take(scheduler, due), _take(memory, due)
        chance = memory.recall(truth, wait)
        rating = answer(card, chance)
        reviews += np.bincount(owner, minlength=count)
        recalled += np.bincount(owner, chance, count)
        truth = memory.step(truth, wait, rating)
        belief = truth if knows_truth else scheduler.step(belief, planned, rating)
        steps = (rating == AGAIN).astype(np.int64)
    with np.errstate(invalid="ignore"):
        return pd.DataFrame(
            {
                "reviews": reviews / cards,
                "steps": stepped / cards,
                "at_review": recalled / reviews,
                "over_time": known / life,
            }
        )


def _is_same_model(scheduler: Scheduler, memory: Memory) -> bool:
    return (
        isinstance(scheduler, FSRS)
        and isinstance(memory, FSRS)
        and type(scheduler) is type(memory)
        and np.array_equal(scheduler.parameters, memory.parameters)
    )


def _take(model: T, cards: Ints) -> T:
    return model.take(cards) if isinstance(model, FSRS) else model


def _pass_steps(model: Memory, state: Floats, steps: Ints) -> None:
    """Answer Good to each card's same-day steps, in place."""
    for done in range(steps.max()):
        cards = np.flatnonzero(steps > done)
        now, good = np.zeros(len(cards)), np.full(len(cards), GOOD)
        state[cards] = _take(model, cards).step(state[cards], now, good)


def _days_known(memory: Memory, state: Floats, span: Floats) -> Floats:
    """The area under each card's forgetting curve over ``span`` days, by Gauss's rule."""
    return span * (_WEIGHTS @ memory.recall(state, np.outer((1 + _NODES) / 2, span))) / 2
