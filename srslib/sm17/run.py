"""Make the record of a snapshot of ``fsrs-vs-sm17``, with the benchmark's own cell check."""

from collections.abc import Iterator

import numpy as np
from msgspec import structs

from srslib.arrays import Floats
from srslib.audit.parts import current_method
from srslib.sm17.check import check, left_out
from srslib.sm17.record import Match, Revision, Score, Sm17Record, columns
from srslib.sm17.results import Pairs, User, read_users
from srslib.sources.snapshot import Snapshot
from srslib.stats.bootstrap import Sample, estimate

RESAMPLES = 300_000
Columns = dict[tuple[str, str], Floats]
"""Each user's value, by algorithm and metric."""


def audit(snapshot: Snapshot, copy_of: str | None = None) -> Sm17Record:
    users = read_users(snapshot)
    sizes = np.array([user.size for user in users])
    values = _by_algorithm(users)
    scores = _scores(values, sizes, RESAMPLES)
    um, um_plus = _matrix([u.um for u in users], sizes), _matrix([u.um_plus for u in users], sizes)
    universal, by_user = columns(um, um_plus), _universal_by_user(users, um, um_plus)
    cells, warnings = check(snapshot, values, sizes, scores, universal, by_user, RESAMPLES)
    usable = comparable(users)
    return Sm17Record(
        **structs.asdict(Revision.of(snapshot, copy_of)),
        method=current_method(RESAMPLES),
        users=len(users),
        reviews=int(sizes.sum()),
        cells=cells,
        warnings=warnings,
        scores=[s for s in scores if (s.algorithm, s.metric) in usable],
        um=um,
        um_plus=um_plus,
    )


def comparable(users: list[User]) -> Columns:
    """The scores, but for those of an algorithm that leaves users out of the metric."""
    values = _by_algorithm(users)
    partial = left_out(values, np.array([user.size for user in users]))
    return {names: column for names, column in values.items() if names not in partial}


def _by_algorithm(users: list[User]) -> Columns:
    pairs = {(a, metric) for user in users for a in user.metrics for metric in user.metrics[a]}
    return {
        (a, metric): np.array([user.metrics.get(a, {}).get(metric, np.nan) for user in users])
        for a, metric in sorted(pairs)
    }


def _universal_by_user(users: list[User], um: list[Match], um_plus: list[Match]) -> Columns:
    """For each universal column, NaN where a user lacks one of the matches behind it."""

    def lacking(matches: list[Match], scores: Pairs) -> list[Match]:
        return [structs.replace(m, value=(m.player, m.referee) not in scores) for m in matches]

    gaps = [columns(lacking(um, user.um), lacking(um_plus, user.um_plus)) for user in users]
    return {names: np.where([gap[names] for gap in gaps], np.nan, 0) for names in gaps[0]}


def _both_weightings(values: Floats, sizes: Floats) -> Iterator[Sample]:
    has = ~np.isnan(values)
    yield Sample.of(values[has])
    yield Sample.of(values[has], sizes[has])


def _scores(values: Columns, sizes: Floats, resamples: int) -> list[Score]:
    means = estimate([s for v in values.values() for s in _both_weightings(v, sizes)], resamples)
    return [Score(*names, means[2 * i], means[2 * i + 1]) for i, names in enumerate(values)]


def _matrix(users: list[Pairs], sizes: Floats) -> list[Match]:
    matches = []
    for pair in sorted({pair for user in users for pair in user if pair[0] != pair[1]}):
        _, weighted = _both_weightings(np.array([user.get(pair, np.nan) for user in users]), sizes)
        matches.append(Match(*pair, round(weighted.mean, 12)))
    return matches
