"""The interface of every model, and the replay of a history through a scheduler."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from srslib.arrays import Bools, Floats, Ints

AGAIN, HARD, GOOD, EASY = 1, 2, 3, 4
LONGEST_INTERVAL = 36_500.0
"""Days. The default limit of Anki and of FSRS."""


@dataclass(frozen=True, eq=False)
class History:
    """One learner's reviews in order of time. Every array has a value for each review."""

    card: Ints
    """Cards are numbered from 0. One that was reset continues under a new number."""
    day: Ints
    """The learner's day, as a number."""
    rating: Ints
    """1 Again, 2 Hard, 3 Good or 4 Easy."""
    stated_gap: Ints | None = None
    """Days since the card's last review, if the source states them. They overrule ``day``."""

    def __len__(self) -> int:
        return len(self.card)

    def take(self, rows: Bools | slice) -> "History":
        """Some of the reviews. Dropping one leaves the next one's gap as it was."""
        return History(self.card[rows], self.day[rows], self.rating[rows], self._gap[rows])

    def before(self, row: int) -> "History":
        """The reviews before this one."""
        past = self.take(slice(row))
        # Each fold needs these, and finding them again would cost as much as a quick model.
        known = {name: getattr(self, name)[:row] for name in ("first", "elapsed", "spaced")}
        vars(past).update(known, _by_card=self._by_card[self._by_card < row])
        return past

    @cached_property
    def _by_card(self) -> Ints:
        return _stable_order(self.card)

    @cached_property
    def _card_start(self) -> Ints:
        """For each review in order of cards, the place of its card's first."""
        reviews = np.bincount(self.card)
        return np.repeat(np.cumsum(reviews) - reviews, reviews)

    def earlier(self, marked: Bools) -> Ints:
        """For each review, how many earlier reviews of its card are marked."""
        order = self._by_card
        ordered = marked[order]
        before: Ints = np.cumsum(ordered) - ordered
        counts = np.empty(len(self), dtype=np.int64)
        counts[order] = before - before[self._card_start]
        return counts

    @cached_property
    def first(self) -> Bools:
        """Whether a review is its card's first."""
        first = np.zeros(len(self), dtype=bool)
        first[self._by_card[self._card_start]] = True
        return first

    @cached_property
    def _gap(self) -> Ints:
        if self.stated_gap is not None:
            return self.stated_gap
        gaps = np.zeros(len(self), dtype=np.int64)
        gaps[self._by_card[1:]] = np.diff(self.day[self._by_card])
        return gaps

    @cached_property
    def elapsed(self) -> Floats:
        """Days since the card's last review, and 0 for its first."""
        return np.where(self.first, 0.0, np.maximum(self._gap, 0))

    @cached_property
    def spaced(self) -> Bools:
        """Whether a review comes on a later day than its card's last. Only these are forecast."""
        return self.elapsed > 0

    @cached_property
    def same_day(self) -> Bools:
        """Whether a review repeats its card on the same day."""
        return ~self.first & (self._gap == 0)

    @cached_property
    def recalled(self) -> Bools:
        """Whether the answer was better than Again."""
        return self.rating != AGAIN


@dataclass(frozen=True, eq=False)
class Training:
    """What :meth:`Model.fit` learns from: the spaced reviews before a fold.

    ``state``, ``elapsed`` and ``recalled`` have a row for each of them.
    """

    model: "Model"
    history: History
    """Every review before the fold, first and same-day reviews included."""
    rows: Ints
    """The places in ``history`` of the reviews to learn from."""

    @cached_property
    def state(self) -> Floats:
        """What the model, before it is fitted, knew at each review."""
        place = np.cumsum(self.history.spaced) - 1
        return np.asarray(self.model.states(self.history))[place[self.rows]]

    @property
    def elapsed(self) -> Floats:
        """Days since the card's last review."""
        return self.history.elapsed[self.rows]

    @property
    def recalled(self) -> Bools:
        """Whether the answer was better than Again."""
        return self.history.recalled[self.rows]


class Model(ABC):
    """A way to forecast recall. Write ``states``, ``recall`` and, if the model learns, ``fit``.

    A forecast may rest on earlier reviews, and on the days elapsed. It may not rest on the answer
    that it forecasts, or on anything later.
    """

    @abstractmethod
    def states(self, history: History) -> Floats:
        """What the model knows just before each spaced review: an array with a row for each."""

    @abstractmethod
    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        """The chance of recall for each row of ``state``, after ``elapsed`` days."""

    def fit(self, past: Training) -> Self:
        """The model fitted to the reviews before a fold, whose states and recall then forecast it.

        Each fold starts from a fresh copy of the model, so this may change ``self`` and return it.
        """
        return self

    @property
    def fitted(self) -> tuple[float, ...]:
        """The parameters that :meth:`fit` set, to be kept with the scores."""
        return ()


class Scheduler(Model):
    """A model that keeps a state for each card and chooses its next interval.

    No method changes its arguments, so a simulation writes
    ``state[due] = scheduler.step(state[due], elapsed, rating)``.
    """

    sees_same_day: ClassVar[bool] = False
    """If not, the scheduler is shown only a card's first review of each day."""

    @abstractmethod
    def start(self, rating: Ints) -> Floats:
        """The state of new cards after their first answer."""

    @abstractmethod
    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        """The state after an answer given ``elapsed`` days after the last."""

    @abstractmethod
    def interval(self, state: Floats) -> Floats:
        """Days until the next review."""

    def states(self, history: History) -> Floats:
        seen = ~history.same_day | self.sees_same_day
        turn = history.earlier(seen)
        rows = np.flatnonzero(seen)
        rows = rows[_stable_order(turn[rows])]
        # All cards take their first answer together, then their second, and so on.
        firsts, *later = np.split(rows, np.flatnonzero(np.diff(turn[rows])) + 1)
        started = self.start(history.rating[firsts])
        now = np.empty((history.card.max(initial=-1) + 1, started.shape[1]), started.dtype)
        now[history.card[firsts]] = started
        place = np.cumsum(history.spaced) - 1
        # The last row takes the states before same-day reviews, which nobody asks for.
        place[~history.spaced] = -1
        before = np.empty((np.count_nonzero(history.spaced) + 1, started.shape[1]), started.dtype)
        for batch in later:
            cards = history.card[batch]
            before[place[batch]] = state = now.take(cards, axis=0)
            now[cards] = self.step(state, history.elapsed[batch], history.rating[batch])
        return before[:-1]

    def follow(self, ratings: Sequence[int]) -> Floats:
        """One card's state after each answer, when every review is made on time."""
        states = [self.start(np.array(ratings[:1]))]
        for rating in ratings[1:]:
            states.append(self.step(states[-1], self.interval(states[-1]), np.array([rating])))
        return np.concatenate(states)


def is_ours(model: Model) -> bool:
    """Whether a model and all its parts are srslib's, which neither peek nor change their input."""
    parts = (part for part in vars(model).values() if isinstance(part, Model))
    return type(model).__module__.startswith("srslib.") and all(map(is_ours, parts))


def _stable_order(numbers: Ints) -> Ints:
    """A stable ``argsort`` of counts, several times as fast: NumPy sorts 16 bits by radix."""
    shifts = range(0, int(numbers.max(initial=1)).bit_length(), 16)
    return np.lexsort([(numbers >> shift).astype(np.uint16) for shift in shifts])


def whole_days(days: Floats) -> Floats:
    """Round to a day from 1 to the longest interval. A half, as written in decimals, goes up."""
    return np.minimum(np.maximum(np.floor(days + 0.5 + 1e-9), 1.0), LONGEST_INTERVAL)


def check_chance(name: str, value: float) -> None:
    if not 0 < value < 1:
        raise ValueError(f"{name} is {value}, and must lie strictly between 0 and 1")
