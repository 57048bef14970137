"""The benchmark's filters. Each marks the reviews that it keeps."""

from collections.abc import Callable, Iterable

import numpy as np

from srslib.arrays import Bools, Floats
from srslib.errors import InputError
from srslib.schedulers.base import AGAIN, EASY, History

ROWS_PER_CARD = 128


def answered(history: History) -> Bools:
    return (history.rating >= AGAIN) & (history.rating <= EASY)


def within_cap(history: History) -> Bools:
    return history.earlier(np.ones(len(history), dtype=bool)) < ROWS_PER_CARD


def of_usual_cards(history: History) -> Bools:
    """A card is unusual if its first gap is rare among the cards with the same first rating."""
    first_rating = np.zeros(history.card.max(initial=0) + 1, dtype=np.int64)
    first_rating[history.card[history.first]] = history.rating[history.first]
    second = history.spaced & (history.earlier(history.spaced) == 0)
    cards, gaps = history.card[second], history.elapsed[second]
    usual = np.ones(len(first_rating), dtype=bool)
    for rating in range(AGAIN, EASY + 1):
        group = first_rating[cards] == rating
        rejected = _rare_gaps(gaps[group], longest=365 if rating == EASY else 100)
        usual[cards[group & np.isin(gaps, rejected)]] = False
    return usual[history.card]


def _rare_gaps(gaps: Floats, longest: int) -> list[float]:
    """The rarest gaps, to 5% of the cards or 20; any that under six cards have; any too long."""
    days, counts = np.unique(gaps, return_counts=True)
    allowance = max(0.05 * len(gaps), 20)
    rejected, rejected_cards = [], 0
    for place in np.lexsort((-days, counts)):
        gap, cards = days[place], counts[place]
        if rejected_cards + cards < allowance or cards < 6 or gap > longest:
            rejected.append(gap)
            rejected_cards += cards
    return rejected


FILTERS: dict[str, Callable[[History], Bools]] = {
    "unrated": answered,
    "cap": within_cap,
    "outliers": of_usual_cards,
}
"""In the order in which they apply. Same-day reviews stay, for the models that learn from them."""

Filters = str | Iterable[str]


def chosen_filters(filters: Filters) -> list[str]:
    """The filters' names in order. ``unrated`` is always one: no model can read such a row.

    >>> chosen_filters("benchmark"), chosen_filters(["outliers"])
    (['unrated', 'cap', 'outliers'], ['unrated', 'outliers'])
    """
    names = {filters} if isinstance(filters, str) else set(filters)
    if unknown := names - {"benchmark", "none", *FILTERS}:
        raise InputError(
            f"there is no filter {', '.join(sorted(map(str, unknown)))}. "
            "Give cap, outliers, benchmark for both, or none."
        )
    return [name for name in FILTERS if names & {name, "benchmark"} or name == "unrated"]
