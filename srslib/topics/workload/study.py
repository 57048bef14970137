"""Study a deck under a scheduler, and count the reviews and the retention that they buy.

With no daily limit, cards do not affect each other. So all cards of all learners take their first
review together, then their second, until each one's next review falls past the end.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from srslib.arrays import Bools, Floats, Ints
from srslib.schedulers import AGAIN, GOOD, Scheduler
from srslib.schedulers.base import whole_days
from srslib.schedulers.fsrs import FSRS

T = TypeVar("T")

KNOWN_AT_FIRST = 0.75
BUTTONS = {2: (0.0, 1.0, 0.0), 4: (0.15, 0.75, 0.1)}
"""By the number of buttons in use: the chances that a recall is rated Hard, Good and Easy."""
_LEARNING_STEPS = np.array([2, 2, 1, 0])
"""By a new card's rating: the Goods that it still needs under Anki's two default steps."""
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)


class Memory(Protocol):
    """Decides what is recalled. A scheduler never sees its state, only the answers."""

    def start(self, rating: Ints) -> Floats: ...

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats: ...

    def recall(self, state: Floats, elapsed: Floats) -> Floats: ...


class Learners(NamedTuple):
    """Who studies. Cards are numbered through all learners, the first one's first."""

    first_ratings: Ints
    """A row for each learner, and a column for each card."""
    answer: Callable[[Ints, Floats], Ints]
    """The next rating of some cards, from their numbers and their chances of recall."""
    take_steps: Bools
    """Whether each learner repeats a new or forgotten card on the same day, until it is Good."""


class Outcome(NamedTuple):
    """One value for each learner."""

    reviews: Floats
    """Per card, on later days than its first."""
    steps: Floats
    """Same-day steps per card."""
    at_review: Floats
    """The mean chance of recall when a card comes due. NaN if none did."""
    over_time: Floats
    """The mean chance of recall over every day of every card's life."""


def simulate(
    scheduler: Scheduler, memory: Memory, learners: Learners, days: int, stretch: float = 1.0
) -> Outcome:
    """Cards are added evenly over ``days``. An FSRS may have settings for each learner.

    ``stretch`` scales every interval, unknown to the scheduler, as a way to move a retention
    that SM-2 has no setting for.
    """
    count, cards = learners.first_ratings.shape
    rating, card = learners.first_ratings.ravel(), np.arange(count * cards)
    owner = card // cards
    left = (days - card % cards * days // cards).astype(float)
    life = np.bincount(owner, left)
    scheduler, memory = _take(scheduler, owner), _take(memory, owner)
    belief, truth = scheduler.start(rating), memory.start(rating)
    steps = _LEARNING_STEPS[rating - 1] * learners.take_steps[owner]
    reviews, stepped, recalled, known = np.zeros((4, count))
    while len(card):
        stepped += np.bincount(owner, steps, count)
        _pass_steps(memory, truth, steps)
        if scheduler.sees_same_day:
            _pass_steps(scheduler, belief, steps)
        planned = scheduler.interval(belief)
        wait = whole_days(stretch * planned)
        known += np.bincount(owner, _days_known(memory, truth, np.minimum(wait, left)), count)

        left = left - wait
        if len(due := np.flatnonzero(left >= 0)) < len(card):
            card, owner, left, planned, wait, belief, truth = (
                column.take(due, axis=0)
                for column in (card, owner, left, planned, wait, belief, truth)
            )
            scheduler, memory = _take(scheduler, due), _take(memory, due)
        chance = memory.recall(truth, wait)
        rating = learners.answer(card, chance)
        reviews += np.bincount(owner, minlength=count)
        recalled += np.bincount(owner, chance, count)
        belief, truth = scheduler.step(belief, planned, rating), memory.step(truth, wait, rating)
        steps = ((rating == AGAIN) & learners.take_steps[owner]).astype(np.int64)
    with np.errstate(invalid="ignore"):
        return Outcome(reviews / cards, stepped / cards, recalled / reviews, known / life)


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
