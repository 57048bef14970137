"""The benchmark's way from one user's reviews to their scores."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from srslib import metrics
from srslib.arrays import Bools, Floats
from srslib.metrics._calibration import gap_to_lowess
from srslib.schedulers.base import AGAIN, EASY, History
from srslib.schedulers.split import FEWEST, Scoreable

ROWS_PER_CARD = 128
DECIMALS = 6


class Reviews(History):
    """A history as the dataset states it: ``day`` counts from the card's previous row.

    That count is never worked out again, so dropping a row leaves the next one's as it was.
    """

    def take(self, rows: Bools) -> "Reviews":
        return self if rows.all() else Reviews(self.card[rows], self.day[rows], self.rating[rows])

    @cached_property
    def elapsed(self) -> Floats:
        return np.where(self.first, 0.0, np.maximum(self.day, 0))

    @cached_property
    def same_day(self) -> Bools:
        return ~self.first & (self.day == 0)

    @property
    def enough(self) -> bool:
        """Whether the user gets a score."""
        return bool(np.count_nonzero(self.spaced) >= FEWEST)


def answered(reviews: Reviews) -> Bools:
    return (reviews.rating >= AGAIN) & (reviews.rating <= EASY)


def within_cap(reviews: Reviews) -> Bools:
    return reviews.earlier(np.ones(len(reviews), dtype=bool)) < ROWS_PER_CARD


def of_usual_cards(reviews: Reviews) -> Bools:
    """A card is unusual if its first gap is rare among the cards with the same first rating."""
    first_rating = np.zeros(reviews.card.max(initial=0) + 1, dtype=np.int64)
    first_rating[reviews.card[reviews.first]] = reviews.rating[reviews.first]
    second = reviews.spaced & (reviews.earlier(reviews.spaced) == 0)
    cards, gaps = reviews.card[second], reviews.elapsed[second]
    usual = np.ones(len(first_rating), dtype=bool)
    for rating in range(AGAIN, EASY + 1):
        group = first_rating[cards] == rating
        rejected = _rare_gaps(gaps[group], longest=365 if rating == EASY else 100)
        usual[cards[group & np.isin(gaps, rejected)]] = False
    return usual[reviews.card]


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


Filter = Callable[[Reviews], Bools]
FILTERS: tuple[Filter, ...] = (answered, within_cap, of_usual_cards)
"""Each marks the rows that it keeps. Same-day rows stay, for the models that learn from them."""


def filtered(reviews: Reviews, filters: Iterable[Filter] = FILTERS) -> Reviews:
    for keeps in filters:
        reviews = reviews.take(keeps(reviews))
    return reviews


def scores(scored: Scoreable, forecasts: Floats) -> dict[str, float | None]:
    """The five metrics under the benchmark's names. AUC is None if all outcomes are the same."""
    recalled, forecasts = scored.recalled.astype(float), forecasts.astype(float)
    values = {
        "RMSE": math.sqrt(metrics.brier_score(recalled, forecasts)),
        "LogLoss": metrics.log_loss(recalled, forecasts),
        "RMSE(bins)": metrics.rmse_bins(recalled, forecasts, **scored.features),
        # Unlike `metrics.ici`, the benchmark does not pool the outcomes of equal forecasts.
        "ICI": gap_to_lowess(recalled, forecasts),
        "AUC": metrics.auc(recalled, forecasts),
    }
    return {name: None if math.isnan(v) else round(v, DECIMALS) for name, v in values.items()}
