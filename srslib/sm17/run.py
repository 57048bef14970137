"""Make the record of a snapshot of ``fsrs-vs-sm17``, with the benchmark's own cell check."""

from collections.abc import Iterator

import numpy as np

from srslib.arrays import Floats
from srslib.audit import duels
from srslib.audit.models import FSRS_VERSIONS
from srslib.audit.record import HEADLINE_METRICS
from srslib.audit.run import method
from srslib.sm17.check import check
from srslib.sm17.record import ADVERSARY, HEAD_TO_HEAD, Contest, Match, Score, Sm17Record, columns
from srslib.sm17.results import Pairs, User, read_user
from srslib.sources.readme import key
from srslib.sources.snapshot import README, Snapshot
from srslib.stats import Pair, compare_all
from srslib.stats.bootstrap import Sample, estimate

RESAMPLES = 300_000
RIVALS = ("SM-17", "SM-16", "MOVING-AVG", "AVG")
Columns = dict[tuple[str, str], Floats]
"""Each user's value, by algorithm and metric."""
Gap = tuple[tuple[str, str, str], Floats, Floats]
"""The first algorithm, the second and the metric, with each one's score for each user."""


def audit(
    snapshot: Snapshot, copy_of: str | None = None, resamples: int | None = None
) -> Sm17Record:
    resamples = resamples or RESAMPLES
    users = [read_user(path, content) for path, content in snapshot.read(snapshot.results)]
    # By content, so that renaming the files changes no resample.
    users.sort(key=lambda u: (u.size, sorted((a, sorted(m.items())) for a, m in u.metrics.items())))
    sizes = np.array([user.size for user in users])
    values = _by_algorithm(users)
    scores = _scores(values, sizes, resamples)
    um, um_plus = _matrix([u.um for u in users], sizes), _matrix([u.um_plus for u in users], sizes)
    cells, warnings = check(snapshot, values, sizes, scores, columns(um, um_plus), resamples)
    names = {key(algorithm): algorithm for algorithm, _ in values}
    champion = next((names[key(v)] for v in reversed(FSRS_VERSIONS) if key(v) in names), None)
    rivals = [names.get(key(rival)) for rival in RIVALS]
    sm17, control, adversary = (names.get(key(label)) for label in ("SM-17", "AVG", ADVERSARY))
    families = [
        [gap for rival in rivals for gap in _gaps(values, champion, rival)],
        list(_gaps(values, control, sm17)),
        [gap for first in (champion, control, adversary) for gap in _margins(users, first, sm17)],
    ]
    contests, controls, head_to_head = (_contests(f, sizes, resamples) for f in families)
    shares = sizes[::-1] / sizes.sum()
    return Sm17Record(
        provenance=snapshot.provenance,
        copy_of=copy_of,
        method=method(resamples),
        readme_blob=snapshot.blobs[README],
        blobs=sorted(snapshot.results.values()),
        users=len(users),
        reviews=int(sizes.sum()),
        effective_users=round(float(1 / (shares**2).sum()), 6),
        largest_share=round(float(shares[0]), 6),
        users_holding_half=int(np.searchsorted(np.cumsum(shares), 0.5)) + 1,
        cells=cells,
        warnings=warnings,
        scores=scores,
        um=um,
        um_plus=um_plus,
        champion=champion,
        contests=contests,
        controls=controls,
        head_to_head=head_to_head,
        users_with_cycle=sum(_has_cycle(user.um) for user in users) if um else None,
    )


def _by_algorithm(users: list[User]) -> Columns:
    pairs = {(a, metric) for user in users for a in user.metrics for metric in user.metrics[a]}
    return {
        (a, metric): np.array([user.metrics.get(a, {}).get(metric, np.nan) for user in users])
        for a, metric in sorted(pairs)
    }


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


def _gaps(values: Columns, first: str | None, second: str | None) -> Iterator[Gap]:
    for metric in HEADLINE_METRICS:
        if first and second and (first, metric) in values and (second, metric) in values:
            yield (first, second, metric), values[first, metric], values[second, metric]


def _margins(users: list[User], first: str | None, second: str | None) -> Iterator[Gap]:
    if first and second:
        pairs = (first, second), (second, first)
        ours, theirs = (np.array([user.um.get(pair, np.nan) for user in users]) for pair in pairs)
        yield (first, second, HEAD_TO_HEAD), ours, theirs


def _contests(family: list[Gap], sizes: Floats, resamples: int) -> list[Contest]:
    """A family's tests, corrected together."""
    family = [gap for gap in family if not np.isnan(gap[1] - gap[2]).all()]
    plain, weighted = (
        compare_all([Pair(a, b, weights=weights) for _, a, b in family], resamples=resamples)
        for weights in (None, sizes)
    )
    tests = duels.stored([names for names, _, _ in family], plain)
    return [Contest(test, result.gap) for test, result in zip(tests, weighted, strict=True)]


def _has_cycle(scores: Pairs) -> bool:
    """Whether some A beats B, B beats C and C beats A. A tie is no win."""
    wins = {
        (a, b)
        for (a, b), score in scores.items()
        if score < scores.get((b, a), np.nan) and ADVERSARY not in (a, b)
    }
    return any((b, c) in wins and (c, a) in wins for a, b in wins for c, _ in wins)
