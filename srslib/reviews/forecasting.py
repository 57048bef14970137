"""The one way from a learner's reviews to a forecast for each scored review."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property

import numpy as np
import pandas as pd

from srslib.arrays import Floats, Ints
from srslib.errors import InputError, ModelError
from srslib.markdown import count
from srslib.reviews.filters import FILTERS, Filters, chosen_filters
from srslib.reviews.table import Reviews, history_of, read_reviews
from srslib.schedulers.base import History, Model, is_ours
from srslib.schedulers.guard import refuse_peeking
from srslib.schedulers.named import Models, blamed_on_model, by_name
from srslib.schedulers.split import FEWEST, FOLDS, stretches

FEATURES = ["elapsed_days", "review_number", "lapses"]
"""What RMSE (bins) sorts reviews by."""
COLUMNS = ["card_id", "card", "day", *FEATURES, "recalled", "fold"]
ROLES = [*FILTERS, "first review", "same day", "training only", "scored"]


def forecasts(
    reviews: Reviews,
    models: Models,
    *,
    filters: Filters = "none",
    timezone: str | tzinfo | None = None,
    day_start: int | None = None,
) -> pd.DataFrame:
    """Each model's chance of recall for each scored review of one learner.

    A review is *spaced* if it comes on a later day than its card's last. The spaced reviews are cut
    into six parts in order of time, and each of the last five is forecast by models fitted to the
    parts before it. Bad input raises ``srslib.InputError``. So does a model that peeks, raises an
    exception, or gives anything but a chance for each review.

    Parameters
    ----------
    reviews : path or DataFrame
        A log, a user of the dataset or a DataFrame, as for :func:`read_reviews`.
    models : list or dict
        Each is a ``srslib.schedulers.Model``, a name that ``srslib rescore`` knows, such as
        ``"SM2"``, or ``"package.module:Class"``. A dict's keys name the columns.
    filters : str or list
        ``"none"`` gives the numbers of ``srslib score``, and ``"benchmark"`` those of ``srslib
        rescore`` and of the benchmark's files. That is ``["cap", "outliers"]``, either of which
        can be given alone. :func:`review_roles` says which reviews each removes.
    timezone, day_start : optional
        As for :func:`read_reviews`.

    Returns
    -------
    DataFrame
        A row for each scored review, under its index in :func:`read_reviews`. The columns are
        ``card_id``; ``card``, its number in order of first appearance; ``day``; ``elapsed_days``,
        ``review_number`` and ``lapses``, as ``srslib.metrics.rmse_bins`` takes them; ``recalled``;
        ``fold``, from 1 to 5; and each model's forecasts. ``attrs["fitted"]`` lists, for
        each model that learns, its parameters in each fold.
    """
    named = by_name(models)
    learner = Learner.of(read_reviews(reviews, timezone=timezone, day_start=day_start), filters)
    if not learner.has_enough:
        source = "the DataFrame" if isinstance(reviews, pd.DataFrame) else reviews
        raise InputError(f"{source}: {learner.shortfall}")
    return learner.forecasts(named)


def review_roles(
    reviews: Reviews,
    *,
    filters: Filters = "none",
    timezone: str | tzinfo | None = None,
    day_start: int | None = None,
) -> pd.Series:
    """What :func:`forecasts` does with each row of :func:`read_reviews`, given the same arguments.

    Returns
    -------
    Series
        For each review, the first of these categories that holds:

        - ``unrated``: its rating is not from 1 to 4, so it is removed, whatever the filters.
        - ``cap``: that filter removes it, since its card has had 128 reviews.
        - ``outliers``: that filter removes its card, whose first gap is a rare one.
        - ``first review`` and ``same day``: it is part of its card's history, and is not forecast.
        - ``training only``: it is in the first of the six parts, or there are too few to score.
        - ``scored``.
    """
    table = read_reviews(reviews, timezone=timezone, day_start=day_start)
    roles = pd.Categorical.from_codes(Learner.of(table, filters).roles, ROLES, ordered=True)
    return pd.Series(roles, table.index, name="role")


@dataclass(frozen=True, eq=False)
class Learner:
    """A table of reviews after the filters."""

    table: pd.DataFrame
    history: History
    """The reviews that the filters kept."""
    roles: Ints
    """For each row of the table, a place in ``ROLES``."""

    @classmethod
    def of(cls, table: pd.DataFrame, filters: Filters) -> "Learner":
        history, kept = history_of(table), np.arange(len(table))
        roles = np.empty(len(table), dtype=np.int8)
        for name in chosen_filters(filters):
            if not (keeps := FILTERS[name](history)).all():
                roles[kept[~keeps]] = ROLES.index(name)
                history, kept = history.take(keeps), kept[keeps]
        roles[kept] = np.where(history.first, ROLES.index("first review"), ROLES.index("same day"))
        spaced = kept[history.spaced]
        roles[spaced] = ROLES.index("training only")
        roles[spaced[len(spaced) - len(spaced) // FEWEST * FOLDS :]] = ROLES.index("scored")
        return cls(table, history, roles)

    @cached_property
    def _kept(self) -> Ints:
        """The table's row for each review of the history."""
        return np.flatnonzero(self.roles >= len(FILTERS))

    @cached_property
    def _scored(self) -> Ints:
        """The places in the history of the scored reviews."""
        return np.flatnonzero(self.roles[self._kept] == ROLES.index("scored"))

    @property
    def has_enough(self) -> bool:
        return len(self._scored) > 0

    @property
    def shortfall(self) -> str:
        removed = len(self.table) - len(self.history)
        return (
            f"too short to score. Of its {count(len(self.table), 'review')}, "
            + (f"the filters remove {removed:,}. Of the rest, " if removed else "")
            + f"{self.history.spaced.sum()} were made on a later day than the card's last, "
            f"and {FEWEST} are needed."
        )

    def forecasts(
        self,
        models: dict[str, Model],
        thorough: bool = True,
        each_done: Callable[[], object] = lambda: None,
    ) -> pd.DataFrame:
        """See :func:`forecasts`. Unless ``thorough``, a user's model gets one trial for peeking."""
        if taken := [name for name in models if name in COLUMNS]:
            raise InputError(f"a model cannot be called {taken[0]}, which is the name of a column")
        history, scored = self.history, self._scored
        rows = self._kept[scored]
        columns = {
            "card_id": self.table.card_id.array.take(rows),
            "card": pd.factorize(self.table.card_id)[0][rows],
            "day": history.day[scored],
            "elapsed_days": history.elapsed[scored].astype(np.int64),
            "review_number": history.earlier(history.spaced)[scored] + 2,
            "lapses": history.earlier(history.spaced & ~history.recalled)[scored],
            "recalled": history.recalled[scored],
            "fold": np.arange(1, FOLDS + 1).repeat(len(scored) // FOLDS),
        }
        fitted = {}
        for name, model in models.items():
            columns[name], fitted[name] = self._run(name, model, thorough)
            each_done()
        frame = pd.DataFrame(columns, self.table.index[rows], copy=False)
        frame.attrs["fitted"] = {name: fits for name, fits in fitted.items() if len(fits) > 1}
        return frame

    def _run(self, name: str, model: Model, thorough: bool) -> tuple[Floats, list[list[float]]]:
        """The forecasts, and the parameters of each fit."""
        # An exception in one of our own models is our fault, and keeps its traceback.
        trusted = is_ours(model)
        with nullcontext() if trusted else blamed_on_model(name):
            parts, fits, to_try = [], [], []
            for stretch in stretches(model, self.history):
                parts.append(stretch.forecast())
                fits.append([float(value) for value in stretch.model.fitted])
                if not trusted:
                    to_try.append((stretch, parts[-1]))
            chances = np.concatenate(parts)
            if not (valid := (chances >= 0) & (chances <= 1)).all():
                place = valid.argmin()
                raise ModelError(
                    f"its forecast for {self._review(self._scored[place])} is {chances[place]}, "
                    "and must be a number from 0 to 1."
                )
            if to_try:
                refuse_peeking(to_try, self._review, thorough)
        return chances, fits

    def _review(self, place: int) -> str:
        row = self._kept[place]
        when = f" at {self.table.review_time.iloc[row]}" if "review_time" in self.table else ""
        return f"review {self.table.index[row]} (card {self.table.card_id.iloc[row]}{when})"
