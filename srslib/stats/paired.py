"""The one comparison of two models on the same users."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec import Struct, structs
from numpy.typing import ArrayLike, NDArray

from srslib.arrays import Floats
from srslib.errors import InputError
from srslib.metrics import Better, badness
from srslib.stats.bootstrap import RESAMPLES, Estimate, Sample, bca, estimate
from srslib.stats.interval import LEVEL
from srslib.stats.significance import holm, wilcoxon
from srslib.storage import Count


class Paired(Struct, frozen=True, kw_only=True):
    """Two models on the same users, as :func:`compare` returns it."""

    first_mean: float | None = None
    second_mean: float | None = None
    gap: Estimate
    """The mean of first minus second: ``value``, and ``low`` and ``high`` of its 99% interval."""
    wins: Count
    """The users for whom the first is better. A tie is no win."""
    ties: Count
    losses: Count
    effect: float
    """Wilcoxon's r = z/√n. Below zero, the first is better."""
    p: float
    """Of Wilcoxon's two-sided signed-rank test."""
    p_holm: float
    """The same, with Holm's correction for the comparisons that were made together."""

    @property
    def users(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def share(self) -> float:
        """The share of users for whom the first is strictly better."""
        return self.wins / self.users

    def row(self) -> dict[str, float | None]:
        """As plain numbers, for a row of a table."""
        return {
            "users": self.users,
            "first_mean": self.first_mean,
            "second_mean": self.second_mean,
            "gap": self.gap.value,
            "low": self.gap.low,
            "high": self.gap.high,
            "wins": self.wins,
            "ties": self.ties,
            "losses": self.losses,
            "effect": self.effect,
            "p": self.p,
            "p_holm": self.p_holm,
        }

    def reversed(self) -> Self:
        """The same comparison, seen from the second model."""
        low, high = (None if end is None else -end for end in (self.gap.high, self.gap.low))
        return structs.replace(
            self,
            first_mean=self.second_mean,
            second_mean=self.first_mean,
            gap=structs.replace(self.gap, value=-self.gap.value, low=low, high=high),
            wins=self.losses,
            losses=self.wins,
            effect=-self.effect,
        )


class Pair(NamedTuple):
    """The arguments of :func:`compare`, for :func:`compare_all`."""

    first: ArrayLike
    second: ArrayLike
    better: Better | None = "lower"
    weights: ArrayLike | None = None


def compare(
    first: ArrayLike,
    second: ArrayLike,
    better: Better | None = "lower",
    weights: ArrayLike | None = None,
    *,
    resamples: int = RESAMPLES,
) -> Paired:
    """Compare two models user by user.

    Parameters
    ----------
    first, second
        A score for each user. Pandas columns are matched by their index, and anything else by
        position. A user who lacks either score is left out, and ``users`` counts the rest.
    better
        ``"lower"``, ``"higher"`` or ``"nearer zero"``, as ``srslib.metrics.describe`` gives it.
    weights
        A positive weight for each user, for the means and the gap. The wins and the test
        count each user once.
    resamples
        For the gap's interval, which is that of ``scipy.stats.bootstrap(random_state=42)``.

    Examples
    --------
    >>> result = compare([0.30, 0.41, 0.22, None], [0.35, 0.41, 0.29, 0.5])
    >>> result.users, result.wins, result.ties, round(result.gap.value, 3)
    (3, 2, 1, -0.04)
    """
    return compare_all([Pair(first, second, better, weights)], resamples=resamples)[0]


def compare_all(pairs: Iterable[Pair], *, resamples: int = RESAMPLES) -> list[Paired]:
    """:func:`compare` for a family of pairs, whose ``p_holm`` is corrected for all of them.

    Pairs with as many users share their resamples, so that many cost little more than one.
    """
    family = [(*_shared(Pair(*pair)), Pair(*pair).better) for pair in pairs]
    gaps = estimate([Sample(differences(a, b), weights) for a, b, weights, _ in family], resamples)
    return _corrected([_judge(*pair, gap) for pair, gap in zip(family, gaps, strict=True)])


def round_robin(
    columns: Sequence[Floats], shifts: Sequence[Floats], better: Better | None = "lower"
) -> tuple[list[Paired], NDArray[np.int64]]:
    """Every pair of some complete columns, as ``itertools.combinations`` orders them.

    Also a row for each column: its rank by the mean, and the middle 99% of its resampled ranks.
    ``shifts`` are the columns' resamples. A mean is linear, so those of a gap are their gaps.
    """
    weights = np.ones(len(columns[0]))
    results = []
    for (a, a_shifts), (b, b_shifts) in combinations(zip(columns, shifts, strict=True), 2):
        gap = bca(Sample(differences(a, b), weights), a_shifts - b_shifts)
        results.append(_judge(a, b, weights, better, gap))
    means = np.array([column.mean() for column in columns])
    ranks = _ranks(badness(means[:, None] + np.array(shifts), better))
    best = np.quantile(ranks, (1 - LEVEL) / 2, axis=1, method="lower")
    worst = np.quantile(ranks, (1 + LEVEL) / 2, axis=1, method="higher")
    return _corrected(results), np.column_stack([_ranks(badness(means, better)), best, worst])


def differences(first: Floats, second: Floats) -> Floats:
    """First minus second, rounded so that equal gaps between printed decimals stay equal."""
    return np.round(first - second, 12)


def worse_by(first: Floats, second: Floats, better: Better | None) -> Floats:
    """How much worse the first is for each user. Below zero, it wins."""
    return differences(badness(first, better), badness(second, better))


def _shared(pair: Pair) -> tuple[Floats, Floats, Floats]:
    """Both scores and the weight of each user who has both scores."""
    if pair.better not in ("lower", "higher", "nearer zero", None):
        raise InputError(f"better is 'lower', 'higher' or 'nearer zero', not {pair.better!r}")
    given: list[Any] = [c for c in (pair.first, pair.second, pair.weights) if c is not None]
    if all(hasattr(column, "reindex") for column in given[:2]):
        users = given[0].index
        given = [
            c.reindex(users) if hasattr(c, "reindex") and not c.index.equals(users) else c
            for c in given
        ]
    first, second, *rest = (np.asarray(column, np.float64) for column in given)
    weights = rest[0] if rest else np.ones_like(first)
    if first.ndim != 1 or not first.shape == second.shape == weights.shape:
        raise InputError("a comparison needs columns of one length, with a score for each user")
    both = ~(np.isnan(first) | np.isnan(second))
    if not both.any():
        raise InputError("no user has both scores")
    shared = first[both], second[both], weights[both]
    if not (np.isfinite(shared).all() and (shared[2] > 0).all()):
        raise InputError("a comparison needs finite scores, and weights above zero")
    return shared


def _judge(
    first: Floats, second: Floats, weights: Floats, better: Better | None, gap: Estimate
) -> Paired:
    margins = worse_by(first, second, better)
    wins, losses = int(np.count_nonzero(margins < 0)), int(np.count_nonzero(margins > 0))
    effect, p = wilcoxon(margins)
    return Paired(
        first_mean=Sample(first, weights).mean,
        second_mean=Sample(second, weights).mean,
        gap=gap,
        wins=wins,
        ties=len(margins) - wins - losses,
        losses=losses,
        effect=effect,
        p=p,
        p_holm=p,
    )


def _corrected(family: list[Paired]) -> list[Paired]:
    corrected = holm([result.p for result in family])
    return [structs.replace(result, p_holm=p) for result, p in zip(family, corrected, strict=True)]


def _ranks(scores: Floats) -> NDArray[np.int64]:
    """One more than the number of rows that are lower, in each column."""
    return np.array([1 + np.count_nonzero(scores < row, axis=0) for row in scores])
