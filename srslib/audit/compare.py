"""Compare two result files on the users that both have."""

import numpy as np
from msgspec import Struct, structs

from srslib.arrays import Floats, Ints
from srslib.audit.files import ResultFile
from srslib.errors import InputError
from srslib.metrics import Better, describe, in_order
from srslib.stats import paired
from srslib.stats.bootstrap import Sample, estimate
from srslib.stats.interval import Interval

SIZE_BANDS = 5


class Band(Struct, frozen=True):
    """The users whose collections have from ``smallest`` to ``largest`` reviews."""

    smallest: int
    largest: int
    users: int
    gap: float
    wins: int | None
    ties: int
    losses: int | None


class MetricComparison(Struct, frozen=True):
    """One metric, over the shared users who have a value for it in both files."""

    metric: str
    better: Better | None
    """None for a metric that we do not know. It then has no wins or losses."""
    users: int
    first_mean: float
    second_mean: float
    gap: Interval
    """The mean of first minus second, with its 99% BCa interval."""
    wins: int | None
    """The users for whom the first file is better."""
    ties: int
    losses: int | None
    effect: float
    """Wilcoxon's r. Below zero the first file is better (or, with no ``better``, lower)."""
    p: float
    p_holm: float
    """Wilcoxon's two-sided p, corrected for the number of metrics."""
    by_size: list[Band]


class Comparison(Struct, frozen=True):
    first: str
    second: str
    first_users: int
    second_users: int
    shared_users: int
    resized_users: int
    """Shared users whose number of reviews is not the same in both files."""
    metrics: list[MetricComparison]
    unshared_metrics: list[str]
    """Those that no shared user has in both files."""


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
    columns = {}
    for metric in in_order(ours.metrics):
        if metric in theirs.metrics:
            a, b = ours.metrics[metric], theirs.metrics[metric]
            if (defined := ~np.isnan(a - b)).any():
                columns[metric] = a[defined], b[defined], sizes[defined]
    if not columns:
        raise InputError(f"{both} have no metric in common")
    gaps = estimate([Sample.of(paired.differences(a, b)) for a, b, _ in columns.values()])
    metrics = [
        _compare_metric(metric, *column, Interval(gap.value, gap.low, gap.high))
        for (metric, column), gap in zip(columns.items(), gaps, strict=True)
    ]
    corrected = paired.holm([row.p for row in metrics])
    return Comparison(
        first_name,
        second_name,
        first.users,
        second.users,
        len(sizes),
        resized,
        [structs.replace(row, p_holm=p) for row, p in zip(metrics, corrected, strict=True)],
        sorted(m for m in ours.metrics | theirs.metrics if m not in columns),
    )


def _compare_metric(
    metric: str, first: Floats, second: Floats, sizes: Ints, gap: Interval
) -> MetricComparison:
    way, badness = describe(metric).better, describe(metric).badness
    worse_by = paired.differences(badness(first), badness(second))

    def tally(gaps: Floats) -> tuple[int | None, int, int | None]:
        wins, losses = (int((gaps < 0).sum()), int((gaps > 0).sum())) if way else (None, None)
        return wins, int((gaps == 0).sum()), losses

    effect, p = paired.wilcoxon(worse_by)
    bands = [
        Band(
            int(sizes[band].min()),
            int(sizes[band].max()),
            len(band),
            float(paired.differences(first[band], second[band]).mean()),
            *tally(worse_by[band]),
        )
        for band in size_bands(sizes)
    ]
    wins, ties, losses = tally(worse_by)
    return MetricComparison(
        metric=metric,
        better=way,
        users=len(sizes),
        first_mean=float(first.mean()),
        second_mean=float(second.mean()),
        gap=gap,
        wins=wins,
        ties=ties,
        losses=losses,
        effect=effect,
        p=p,
        p_holm=p,
        by_size=bands,
    )


def size_bands(sizes: Ints) -> list[Ints]:
    """The users' places, in equal groups from the smallest collections to the largest."""
    return np.array_split(np.argsort(sizes, kind="stable"), min(SIZE_BANDS, len(sizes)))
