"""Compare the files of each cohort, user by user."""

import hashlib
from itertools import combinations

import numpy as np
from msgspec import structs

from srslib.arrays import Floats, Ints
from srslib.audit.cache import Cache, code_key
from srslib.audit.compare import size_bands
from srslib.audit.duel_record import Duel, League, Rank, SizeBand
from srslib.audit.files import Files
from srslib.audit.record import DUEL_METRICS, GAP_PERCENTILES, Check, significant
from srslib.sources.results import Results
from srslib.stats import paired
from srslib.stats.bootstrap import Estimate, Sample, bca, resample

_ROUND_ROBINS = Cache("round-robins", tuple[list[Rank], list[Duel]])


def compare(check: Check, files: Files) -> tuple[list[League], list[Duel]]:
    leagues, duels = [], []
    for cohort in range(len(check.cohorts)):
        entrants = _entrants(check, files, cohort)
        if len(entrants) < 2 or check.cohorts[cohort].users < 2:
            continue
        sizes = next(iter(entrants.values())).sizes
        bands = size_bands(sizes)
        ranks = []
        for metric in DUEL_METRICS:
            columns = {
                name: results.metrics[metric]
                for name, results in entrants.items()
                if metric in results.metrics and not np.isnan(results.metrics[metric]).any()
            }
            if len(columns) > 1:
                metric_ranks, metric_duels = _cached_round_robin(columns, metric, bands)
                ranks += metric_ranks
                duels += metric_duels
        spans = [SizeBand(len(b), int(sizes[b].min()), int(sizes[b].max())) for b in bands]
        leagues.append(League(cohort, list(entrants), spans, ranks))
    return leagues, duels


def duel(first: str, second: str, metric: str, gaps: Floats, gap: Estimate) -> Duel:
    """One comparison, before the correction for its family."""
    effect, p = paired.wilcoxon(gaps)
    wins, ties = int((gaps < 0).sum()), int((gaps == 0).sum())
    low, high = (None if end is None else significant(end, 6) for end in (gap.low, gap.high))
    short, p = Estimate(significant(gap.value, 8), low, high), significant(p, 6)
    return Duel(
        first, second, metric, wins, ties, len(gaps) - wins - ties, short, round(effect, 4), p, p
    )


def corrected(family: list[Duel]) -> list[Duel]:
    adjusted = paired.holm([member.p for member in family])
    return [
        structs.replace(member, p_holm=significant(p, 6))
        for member, p in zip(family, adjusted, strict=True)
    ]


def _entrants(check: Check, files: Files, cohort: int) -> dict[str, Results]:
    """Every file that has exactly the cohort's users, whether or not it has a row."""
    members = [file for file in check.files if file.cohort == cohort and file.fit != "part"]
    ordered = {file.name: files[file.name].results.by_user() for file in members}
    users = next(ordered[file.name].users for file in members if file.fit == "whole")
    return {n: ordered[n] for n in sorted(ordered) if np.array_equal(ordered[n].users, users)}


def _cached_round_robin(
    columns: dict[str, Floats], metric: str, bands: list[Ints]
) -> tuple[list[Rank], list[Duel]]:
    numbers = b"".join(array.tobytes() for array in (*columns.values(), *bands))
    key = code_key(list(columns), metric, hashlib.sha256(numbers).digest())
    if (result := _ROUND_ROBINS.get(key)) is None:
        result = _round_robin(columns, metric, bands)
        _ROUND_ROBINS.put(key, result)
    return result


def _round_robin(
    columns: dict[str, Floats], metric: str, bands: list[Ints]
) -> tuple[list[Rank], list[Duel]]:
    # A mean is linear, so the resamples of a gap are the gaps of the resamples.
    shifts = resample([Sample.of(values) for values in columns.values()])
    names = list(columns)
    places = paired.round_robin(list(columns.values()))[1].tolist()
    ranks = [Rank(name, metric, *place) for name, place in zip(names, places, strict=True)]
    duels = []
    for (i, first), (j, second) in combinations(enumerate(names), 2):
        gaps = paired.differences(columns[first], columns[second])
        duels.append(
            structs.replace(
                duel(first, second, metric, gaps, bca(Sample.of(gaps), shifts[i] - shifts[j])),
                gap_percentiles=[significant(g, 3) for g in np.percentile(gaps, GAP_PERCENTILES)],
                wins_by_size=[int((gaps[band] < 0).sum()) for band in bands],
                losses_by_size=[int((gaps[band] > 0).sum()) for band in bands],
                gap_by_size=[significant(float(np.median(gaps[band])), 3) for band in bands],
            )
        )
    return ranks, corrected(duels)
