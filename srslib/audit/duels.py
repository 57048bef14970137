"""Compare the files of each cohort, user by user."""

import hashlib
from collections.abc import Iterator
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
from srslib.stats.bootstrap import Estimate, Sample, quantiles, resample
from srslib.stats.paired import Paired, differences, round_robin
from srslib.stats.significance import holm

Columns = dict[str, dict[str, Floats]]
"""Each user's score, by metric and file."""

_ROUND_ROBINS = Cache("round-robins", tuple[list[Rank], list[Duel]])


def compare(check: Check, files: Files) -> tuple[list[League], list[Duel]]:
    leagues, duels = [], []
    for cohort in range(len(check.cohorts)):
        entrants = _entrants(check, files, cohort)
        if len(entrants) < 2 or check.cohorts[cohort].users < 2:
            continue
        sizes = next(iter(entrants.values())).sizes
        bands = size_bands(sizes)
        ranks, cohort_duels = _cached_round_robins(_complete_columns(entrants), bands)
        duels += cohort_duels
        spans = [SizeBand(len(b), int(sizes[b].min()), int(sizes[b].max())) for b in bands]
        leagues.append(League(cohort, list(entrants), spans, ranks))
    return leagues, duels


def stored(names: list[tuple[str, str, str]], family: list[Paired]) -> list[Duel]:
    """A family of comparisons as a record keeps it, with each one's two files and metric.

    No digit is kept that could depend on the processor, and ``p_holm`` follows from those kept.
    """
    p_values = [significant(result.p, 6) for result in family]
    return [
        Duel(
            first=first,
            second=second,
            metric=metric,
            wins=result.wins,
            ties=result.ties,
            losses=result.losses,
            gap=Estimate(
                significant(result.gap.value, 8),
                *(end and significant(end, 6) for end in (result.gap.low, result.gap.high)),
            ),
            effect=round(result.effect, 4),
            p=p,
            p_holm=significant(p_holm, 6),
        )
        for (first, second, metric), result, p, p_holm in zip(
            names, family, p_values, holm(p_values), strict=True
        )
    ]


def _entrants(check: Check, files: Files, cohort: int) -> dict[str, Results]:
    """Every file that has exactly the cohort's users, whether or not it has a row."""
    members = [file for file in check.files if file.cohort == cohort and file.fit != "part"]
    ordered = {file.name: files[file.name].results.by_user() for file in members}
    users = next(ordered[file.name].users for file in members if file.fit == "whole")
    return {n: ordered[n] for n in sorted(ordered) if np.array_equal(ordered[n].users, users)}


def _complete_columns(entrants: dict[str, Results]) -> Columns:
    """A file that leaves a user out of a metric is neither ranked nor paired on it."""
    columns = {
        metric: {
            name: results.metrics[metric]
            for name, results in entrants.items()
            if metric in results.metrics and not np.isnan(results.metrics[metric]).any()
        }
        for metric in DUEL_METRICS
    }
    return {metric: scores for metric, scores in columns.items() if len(scores) > 1}


def _cached_round_robins(columns: Columns, bands: list[Ints]) -> tuple[list[Rank], list[Duel]]:
    arrays = [values for scores in columns.values() for values in scores.values()]
    numbers = hashlib.sha256(b"".join(array.tobytes() for array in (*arrays, *bands))).digest()
    key = code_key({metric: list(scores) for metric, scores in columns.items()}, numbers)
    if (result := _ROUND_ROBINS.get(key)) is None:
        result = ranks, duels = [], []
        shifts = iter(resample([Sample.of(values) for values in arrays]))
        for metric, scores in columns.items():
            results, places = round_robin(list(scores.values()), [next(shifts) for _ in scores])
            ranks += [Rank(n, metric, *p) for n, p in zip(scores, places.tolist(), strict=True)]
            family = stored([(*pair, metric) for pair in combinations(scores, 2)], results)
            duels += _with_spread(family, scores, bands)
        _ROUND_ROBINS.put(key, result)
    return result


def _with_spread(duels: list[Duel], scores: dict[str, Floats], bands: list[Ints]) -> Iterator[Duel]:
    """Add how the gaps are spread, over all users and in each band of sizes."""
    by_size = {name: values[np.concatenate(bands)] for name, values in scores.items()}
    ends = np.cumsum([len(band) for band in bands]).tolist()
    levels = np.array(GAP_PERCENTILES) / 100
    for duel in duels:
        gaps = differences(by_size[duel.first], by_size[duel.second])
        parts = [np.sort(gaps[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        medians = ((part[(len(part) - 1) // 2] + part[len(part) // 2]) / 2 for part in parts)
        yield structs.replace(
            duel,
            gap_percentiles=[significant(g, 3) for g in quantiles(np.sort(gaps), levels).tolist()],
            wins_by_size=[int(part.searchsorted(0, "left")) for part in parts],
            losses_by_size=[len(part) - int(part.searchsorted(0, "right")) for part in parts],
            gap_by_size=[significant(median, 3) for median in medians],
        )
