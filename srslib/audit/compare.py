"""Compare two result files on the users that both have."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from srslib.arrays import Floats, Ints
from srslib.audit.files import ResultFile
from srslib.audit.left_out import UsersOf, departures
from srslib.errors import InputError
from srslib.metrics import describe, in_order
from srslib.stats.paired import Pair, Paired, compare_all, differences, worse_by

SIZE_BANDS = 5


class Band(Struct, frozen=True):
    """The users whose collections have from ``smallest`` to ``largest`` reviews."""

    smallest: int
    largest: int
    users: int
    gap: float
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    first_users: int
    second_users: int
    shared_users: int
    resized_users: int
    """Shared users whose number of reviews is not the same in both files."""
    metrics: dict[str, Paired]
    """Each is over the shared users who have a value for it in both files."""
    by_size: dict[str, list[Band]]
    unshared_metrics: list[str]
    """Those that no shared user has in both files."""
    left_out: UsersOf
    """The shared users for whom one file lacks a metric that the other has."""

    def can_decide(self, metric: str) -> bool:
        """Whether a metric can have a winner. Leaving users out could buy a win."""
        return bool(describe(metric).better) and all(m != metric for _, m in self.left_out)


def compare(first_name: str, first: ResultFile, second_name: str, second: ResultFile) -> Comparison:
    """Raises InputError if the files share no user or no metric, or are of different cohorts."""
    ours, theirs = first.results.paired_with(second.results.spelt_as(first.results.metrics))
    sizes, resized = ours.sizes, int((ours.sizes != theirs.sizes).sum())
    both = f"{first_name} and {second_name}"
    if not len(sizes):
        raise InputError(f"{both} have no user in common")
    if not ours.same_cohort(theirs):
        raise InputError(
            f"{both} are of different cohorts: {resized:,} of the {len(sizes):,} users that both "
            "have were scored on a different number of reviews, so their scores cannot be compared"
        )
    columns = {
        metric: (ours.metrics[metric], theirs.metrics[metric])
        for metric in in_order(ours.metrics.keys() & theirs.metrics.keys())
        if not np.isnan(ours.metrics[metric] - theirs.metrics[metric]).all()
    }
    if not columns:
        raise InputError(f"{both} have no metric in common")
    results = compare_all(Pair(*pair, describe(metric).better) for metric, pair in columns.items())
    return Comparison(
        first_name,
        second_name,
        first.users,
        second.users,
        len(sizes),
        resized,
        dict(zip(columns, results, strict=True)),
        {metric: list(_by_size(metric, *pair, sizes)) for metric, pair in columns.items()},
        sorted((ours.metrics | theirs.metrics).keys() - columns.keys()),
        departures({first_name: ours, second_name: theirs}, ours.users).left_out,
    )


def _by_size(metric: str, first: Floats, second: Floats, sizes: Ints) -> Iterator[Band]:
    both = ~np.isnan(first - second)
    gaps, sizes = differences(first, second)[both], sizes[both]
    margins = worse_by(first, second, describe(metric).better)[both]
    for band in size_bands(sizes):
        tally = (int(np.count_nonzero(np.sign(margins[band]) == sign)) for sign in (-1, 0, 1))
        smallest, largest = int(sizes[band].min()), int(sizes[band].max())
        yield Band(smallest, largest, len(band), float(gaps[band].mean()), *tally)


def size_bands(sizes: Ints) -> list[Ints]:
    """The users' places, in equal groups from the smallest collections to the largest."""
    return np.array_split(np.argsort(sizes, kind="stable"), min(SIZE_BANDS, len(sizes)))
