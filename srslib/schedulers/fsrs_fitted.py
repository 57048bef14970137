"""FSRS-6 fitted to one learner by ``fsrs-rs-python``, which is Anki's own optimiser."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import TYPE_CHECKING, Self

import numpy as np

from srslib.arrays import Ints
from srslib.schedulers.base import History, Training
from srslib.schedulers.fsrs import FSRS6, FSRS6_DEFAULTS

if TYPE_CHECKING:
    from fsrs_rs_python import FSRSItem

LONGEST_HISTORY = 256
"""The optimiser does not train on a review that comes later in its card's life than this."""
_ANKI_EPOCHS = 8
"""The package's own default is five."""


def optimiser_version() -> str:
    """The installed version of ``fsrs-rs-python``. Fitted parameters depend on it."""
    return version("fsrs-rs-python")


@dataclass(frozen=True, eq=False)
class _Optimised(FSRS6):
    @abstractmethod
    def _optimise(self, history: History, rows: Ints) -> list[float]:
        """The parameters for these reviews, or none if they are too few."""

    def fit(self, past: Training) -> Self:
        place = past.history.earlier(np.ones(len(past.history), dtype=bool))
        rows = past.rows[place[past.rows] < LONGEST_HISTORY]
        # The optimiser starts from the cards' first gaps, and cannot do without one.
        has_first_gap = (past.history.earlier(past.history.spaced)[rows] == 0).any()
        weights = self._optimise(past.history, rows) if has_first_gap else []
        return replace(self, parameters=tuple(weights) or FSRS6_DEFAULTS)

    @property
    def fitted(self) -> tuple[float, ...]:
        """The 21 parameters. Empty if the past was too short to improve on the defaults."""
        return () if self.extent == "nothing" else tuple(self.parameters)

    @property
    def extent(self) -> str:
        """What the fit could set: "nothing", the four "first stabilities" alone, or "all"."""
        moved = np.array(self.parameters, np.float32) != np.array(FSRS6_DEFAULTS, np.float32)
        return "all" if moved[4:].any() else "first stabilities" if moved.any() else "nothing"


@dataclass(frozen=True, eq=False)
class FittedFSRS(_Optimised):
    """FSRS-6 as a learner has it after pressing Optimize in Anki for the first time.

    The optimiser sets outliers aside. With under 8 reviews left it keeps the defaults, and with
    under 64 it fits only the four first stabilities. Like Anki, this also keeps the defaults if the
    fit has no lower log loss on the reviews that it was fitted to.
    """

    def _optimise(self, history: History, rows: Ints) -> list[float]:
        from fsrs_rs_python import FSRS, TrainingConfig

        items, defaults = _items(history, rows), FSRS([])
        weights = defaults.compute_parameters(
            items, history.card[rows].tolist(), training_config=TrainingConfig(_ANKI_EPOCHS)
        )
        improves = FSRS(weights).evaluate(items).log_loss < defaults.evaluate(items).log_loss
        return weights if improves else []


class _GrowingItems:
    """The last fit's items, shared by a model's copies. Each fold's begin with those before it."""

    def __init__(self) -> None:
        self._last: tuple[Ints, list[FSRSItem]] = np.empty((0, 4), np.int64), []

    def of(self, history: History, rows: Ints) -> list["FSRSItem"]:
        trains = np.zeros(len(history), dtype=bool)
        trains[rows] = True
        columns = [history.card, history.rating, history.elapsed.astype(np.int64), trains]
        reviews, (known, items) = np.column_stack(columns), self._last
        if not np.array_equal(reviews[: len(known)], known):
            items = []
        items = items + _items(history, rows[len(items) :])
        self._last = reviews, items
        return items

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()


@dataclass(frozen=True, eq=False)
class BenchmarkFSRSrs(_Optimised):
    """The benchmark's ``FSRS-rs-short``: it sets no outlier aside, and fits however few reviews."""

    _built: _GrowingItems = field(default_factory=_GrowingItems, repr=False)

    def _optimise(self, history: History, rows: Ints) -> list[float]:
        from fsrs_rs_python import FSRS

        weights = FSRS([]).benchmark(self._built.of(history, rows))
        return [round(weight, 4) for weight in weights]


def _items(history: History, rows: Ints) -> list["FSRSItem"]:
    """For each of these reviews, its card's reviews up to and including it.

    The optimiser is so quick that a loop in Python over the reviews would take as long.
    """
    from fsrs_rs_python import FSRSItem, FSRSReview

    order = np.argsort(history.card, kind="stable")
    codes = history.elapsed.astype(np.int64) * 5 + history.rating
    distinct = np.unique(codes)
    answers = np.array([FSRSReview(code % 5, code // 5) for code in distinct.tolist()])
    by_card = answers[np.searchsorted(distinct, codes[order])].tolist()
    place = np.empty(len(history), dtype=np.int64)
    place[order] = np.arange(len(history))
    starts = place[rows] - history.earlier(np.ones(len(history), dtype=bool))[rows]
    spans = map(slice, starts.tolist(), (place[rows] + 1).tolist())
    return list(map(FSRSItem, map(by_card.__getitem__, spans)))
