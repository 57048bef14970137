"""What the chapters' figures and claims rest on: a simulation's settings, and the words of ids."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pandas as pd

from srslib.citing import Basis, Figure, Ruling, claim
from srslib.errors import InputError

DERIVED = Basis("derived", "From the formula, which the chapter derives with SymPy.")
FEWEST_REVIEWS = 2_000
wozniak_claim = partial(claim, source="wozniak2018")

_LABELS = {
    "always-0-999": "Always 0.999",
    "nearer-of-0-001-0-999": "Nearer of 0.001, 0.999",
    "truth-100": "A hundredth of the truth",
    "0-7-and-0-9": "0.7 and 0.9",
    "0-8-and-0-8": "0.8 and 0.8",
    "0-9-and-0-7": "0.9 and 0.7",
    "auc": "AUC",
    "rmse-bins": "RMSE (bins)",
    "b-w": "B−W",
    "brier-reliability": "Reliability",
    "brier-resolution": "Resolution",
    "brier-uncertainty": "Uncertainty",
    "expected-brier-score": "Expected Brier score",
    "squared-e-at-the-bet": "Squared, E at the bet",
    "squared-e-at-the-truth": "Squared, E at the truth",
    "logarithmic-e-at-the-bet": "Logarithmic, E at the bet",
    "logarithmic-e-at-the-truth": "Logarithmic, E at the truth",
    "um-plus-worst": "Worst UM+",
    "score-under-blind": "Under Blind",
    "score-under-noisy": "Under Noisy",
    "score-under-ladder": "Under Ladder",
}


def label(word: str) -> str:
    """How a word of an id reads on a page. A label may change, and the word may not.

    >>> label("log-loss"), label("b-w")
    ('Log loss', 'B−W')
    """
    return _LABELS.get(word) or word.replace("-", " ").capitalize()


def show_all(ruling: Ruling, figures: dict[str, Figure], *ids: str) -> list[float]:
    return [ruling.show(figures[figure_id]) for figure_id in ids]


class Settings(NamedTuple):
    """Of a chapter's simulations. Only those in its module's ``CITABLE`` give citable figures."""

    seed: int
    reviews: int = 200_000

    @classmethod
    def checked(cls, seed: int | str, reviews: int | str) -> "Settings":
        """From a notebook's parameters."""
        for name, value, least in (("seed", seed, 0), ("sample_size", reviews, FEWEST_REVIEWS)):
            if not (str(value).isdecimal() and int(value) >= least):
                raise InputError(f"{name} must be a whole number of at least {least}: {value!r}")
        return cls(int(seed), int(reviews))

    @property
    def basis(self) -> Basis:
        return Basis("simulated", f"{self.reviews:,} simulated reviews, seed {self.seed}.")

    def cells(self, prefix: str, scores: pd.DataFrame, title: str, method: str) -> Iterator[Figure]:
        """A figure ``PREFIX.ROW.COLUMN`` for each cell. The title has places for both labels."""
        for (row, column), value in scores.stack().dropna().items():
            words = title.format(row=label(row), column=label(column))
            yield self.basis.figure(f"{prefix}.{row}.{column}", words, value, method)
