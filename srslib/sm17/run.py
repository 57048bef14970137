"""Make the record of a snapshot of ``fsrs-vs-sm17``, with the benchmark's own cell check."""

from collections.abc import Iterator

import numpy as np

from srslib.arrays import Floats
from srslib.audit import duels
from srslib.audit.models import FSRS_VERSIONS
from srslib.audit.record import HEADLINE_METRICS
from srslib.audit.run import method
from srslib.sm17.check import check
from srslib.sm17.record import Contest, Match, Record, Score, columns
from srslib.sm17.results import Pairs, User, read_user
from srslib.sources.readme import key
from srslib.sources.snapshot import README, Snapshot
from srslib.stats import paired
from srslib.stats.bootstrap import Sample, estimate

RESAMPLES = 300_000
RIVALS = ("SM-17", "SM-16", "MOVING-AVG", "AVG")


def audit(snapshot: Snapshot, copy_of: str | None = None) -> Record:
    users = [read_user(path, content) for path, content in snapshot.read(snapshot.results)]
    # By content, so that renaming the files changes no resample.
    users.sort(key=lambda u: (u.size, sorted((a, sorted(m.items())) for a, m in u.metrics.items())))
    sizes = np.array([user.size for user in users])
    values = _by_algorithm(users)
    scores = _scores(values, sizes)
    um, um_plus = _matrix([u.um for u in users], sizes), _matrix([u.um_plus for u in users], sizes)
    cells, warnings = check(snapshot, values, sizes, scores, columns(um, um_plus), RESAMPLES)
    names = {key(algorithm): algorithm for algorithm, _ in values}
    champion = next((names[key(v)] for v in reversed(FSRS_VERSIONS) if key(v) in names), None)
    rivals = [names[key(rival)] for rival in RIVALS if key(rival) in names]
    shares = sizes[::-1] / sizes.sum()
    return Record(
        provenance=snapshot.provenance,
        copy_of=copy_of,
        method=method(RESAMPLES),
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
        contests=_contests(values, sizes, champion, rivals) if champion else [],
    )


def _by_algorithm(users: list[User]) -> dict[tuple[str, str], Floats]:
    pairs = {(a, metric) for user in users for a, own in user.metrics.items() for metric in own}
    return {
        (a, metric): np.array([user.metrics.get(a, {}).get(metric, np.nan) for user in users])
        for a, metric in sorted(pairs)
    }


def _both_weightings(values: Floats, sizes: Floats) -> Iterator[Sample]:
    has = ~np.isnan(values)
    yield Sample.of(values[has])
    yield Sample.of(values[has], sizes[has])


def _scores(values: dict[tuple[str, str], Floats], sizes: Floats) -> list[Score]:
    found = estimate([s for v in values.values() for s in _both_weightings(v, sizes)], RESAMPLES)
    return [Score(*names, found[2 * i], found[2 * i + 1]) for i, names in enumerate(values)]


def _matrix(users: list[Pairs], sizes: Floats) -> list[Match]:
    matches = []
    for pair in sorted({pair for user in users for pair in user if pair[0] != pair[1]}):
        _, weighted = _both_weightings(np.array([user.get(pair, np.nan) for user in users]), sizes)
        matches.append(Match(*pair, round(weighted.mean, 12)))
    return matches


def _contests(
    values: dict[tuple[str, str], Floats], sizes: Floats, champion: str, rivals: list[str]
) -> list[Contest]:
    """The newest FSRS against SuperMemo and the baselines, on three metrics, as one family."""
    gaps = {
        (rival, metric): paired.differences(values[champion, metric], values[rival, metric])
        for rival in rivals
        for metric in HEADLINE_METRICS
        if (champion, metric) in values and (rival, metric) in values
    }
    gaps = {names: gap for names, gap in gaps.items() if not np.isnan(gap).all()}
    found = estimate([s for gap in gaps.values() for s in _both_weightings(gap, sizes)], RESAMPLES)
    family = [
        duels.duel(champion, *names, gap[~np.isnan(gap)], plain)
        for (names, gap), plain in zip(gaps.items(), found[::2], strict=True)
    ]
    return [Contest(*both) for both in zip(duels.corrected(family), found[1::2], strict=True)]
