"""Find a model that peeks: change what it must not know, and see whether a forecast moves.

A fit is given only the reviews before its fold, so it is ``states`` and ``recall`` that are tried.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.errors import ModelError, PeekError
from srslib.schedulers.base import AGAIN, GOOD, History
from srslib.schedulers.split import Stretch

ROUNDING = 1e-10
ROUNDING_OF_ANOTHER_SHAPE = 1e-5
"""A library that works in 32 bits rounds differently when its arrays have another length."""


def refuse_peeking(
    forecasts: list[tuple[Stretch, Floats]], review: Callable[[int], str], thorough: bool
) -> None:
    """Raise ``PeekError`` at the first trial that moves a forecast. ``review`` names a row.

    Unless ``thorough``, there is one trial, at a place that depends on the history alone.
    """
    random = np.random.RandomState(len(forecasts[-1][0].history))
    if not thorough:
        stretch, chances = forecasts[random.randint(len(forecasts))]
        _try(stretch, chances, random.randint(len(chances)), bool(random.randint(2)), review)
        return
    for stretch, chances in forecasts:
        for place in _places(stretch, chances, random):
            for cut_short in (False, True):
                _try(stretch, chances, place, cut_short, review)


def _rows(stretch: Stretch) -> Ints:
    return np.flatnonzero(stretch.history.spaced)[stretch.start :]


def _places(stretch: Stretch, chances: Floats, random: np.random.RandomState) -> Iterator[int]:
    """A review with each rating, as a leak may show for one button only; the last; and a suspect.

    To find a leak at rare reviews, one answer of every card is reversed at once. An honest model
    may learn across cards, so the forecast that then moves most is no more than a suspect.
    """
    history, rows = stretch.history, _rows(stretch)
    ratings = history.rating[rows]
    yield from (random.choice(np.flatnonzero(ratings == rating)) for rating in np.unique(ratings))
    yield len(rows) - 1
    shuffled = random.permutation(len(rows))
    places = shuffled[np.unique(history.card[rows[shuffled]], return_index=True)[1]]
    trial = replace(stretch, history=_reversed(history, rows[places])).forecast()
    yield places[np.abs(trial - chances)[places].argmax()]


def _try(
    stretch: Stretch, chances: Floats, place: int, cut_short: bool, review: Callable[[int], str]
) -> None:
    rows = _rows(stretch)
    history = stretch.history.before(rows[place] + 1) if cut_short else stretch.history
    trial = replace(stretch, history=_reversed(history, slice(rows[place], None))).forecast()
    allowed = ROUNDING_OF_ANOTHER_SHAPE if cut_short else ROUNDING
    moved = np.flatnonzero(~(np.abs(trial[: place + 1] - chances[: place + 1]) <= allowed))
    if not len(moved):
        return
    if not np.allclose(stretch.forecast(), chances, rtol=0, atol=ROUNDING):
        raise ModelError(
            "it gives other forecasts each time that it runs, so it cannot be checked for "
            "peeking. Seed its random numbers."
        )
    first = moved[-1]
    whose = "its own answer" if first == place else f"the answer of the later {review(rows[place])}"
    change = "the reviews after that were removed" if cut_short else "so were all later answers"
    raise PeekError(
        f"it peeks, and gets no score. Its forecast for {review(rows[first])} moved from "
        f"{chances[first]:.10g} to {trial[first]:.10g} when {whose} was changed, and {change}. "
        "A forecast may use only earlier reviews and the days elapsed."
    )


def _reversed(history: History, rows: Ints | slice) -> History:
    """At these reviews, every recall becomes a lapse and every lapse a recall."""
    rating = history.rating.copy()
    rating[rows] = np.where(rating[rows] == AGAIN, GOOD, AGAIN)
    return replace(history, rating=rating)
