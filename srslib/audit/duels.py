"""Compare the files of each cohort, user by user."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from msgspec import structs

from srslib.arrays import Floats, Ints
from srslib.audit.cache import Cache, code_key
from srslib.audit.compare import size_bands
from srslib.audit.duel_record import Duel, League, Rank, SizeBand
from srslib.audit.files import Files, ResultFile, resampled
from srslib.audit.record import DUEL_METRICS, GAP_PERCENTILES, Check, significant
from srslib.stats.bootstrap import Estimate, quantiles
from srslib.stats.paired import Paired, differences, round_robin
from srslib.stats.significance import holm

_LEAGUES = Cache("leagues", tuple[list[League], list[Duel]])


def compare(check: Check, files: Files) -> tuple[list[League], list[Duel]]:
    cohorts = {
        cohort: entrants
        for cohort in range(len(check.cohorts))
        if len(entrants := _entrants(check, files, cohort)) > 1 and check.cohorts[cohort].users > 1
    }
    key = code_key({c: {n: file.blob for n, file in fs.items()} for c, fs in cohorts.items()})
    if (result := _LEAGUES.get(key)) is None:
        result = _play(cohorts)
        _LEAGUES.put(key, result)
    return result


def _stored(names: list[tuple[str, str, str]], family: list[Paired]) -> list[Duel]:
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


def _entrants(check: Check, files: Files, cohort: int) -> dict[str, ResultFile]:
    """Every file that has exactly the cohort's users, whether or not it has a row."""
    members = [file for file in check.files if file.cohort == cohort and file.fit != "part"]
    ordered = {file.name: files[file.name].by_user for file in members}
    users = next(ordered[file.name].results.users for file in members if file.fit == "whole")
    return {
        n: ordered[n] for n in sorted(ordered) if np.array_equal(ordered[n].results.users, users)
    }


def _play(cohorts: dict[int, dict[str, ResultFile]]) -> tuple[list[League], list[Duel]]:
    everyone = {name: file for entrants in cohorts.values() for name, file in entrants.items()}
    contests = {cohort: _complete_columns(entrants) for cohort, entrants in cohorts.items()}
    shifts = resampled(
        everyone,
        [(n, m, "plain") for columns in contests.values() for m in columns for n in columns[m]],
    )
    leagues: list[League] = []
    duels: list[Duel] = []
    for cohort, entrants in cohorts.items():
        sizes = next(iter(entrants.values())).results.sizes
        bands, ranks = size_bands(sizes), []
        for metric, scores in contests[cohort].items():
            results, places = round_robin(
                list(scores.values()), [shifts[name, metric, "plain"] for name in scores]
            )
            ranks += [Rank(n, metric, *p) for n, p in zip(scores, places.tolist(), strict=True)]
            family = _stored([(*pair, metric) for pair in combinations(scores, 2)], results)
            duels += _with_spread(family, scores, bands)
        spans = [SizeBand(len(b), int(sizes[b].min()), int(sizes[b].max())) for b in bands]
        leagues.append(League(cohort, list(entrants), spans, ranks))
    return leagues, duels


def _complete_columns(entrants: Files) -> dict[str, dict[str, Floats]]:
    """Each user's score, by metric and file. A file that leaves one out is not in that contest."""
    columns = {
        metric: {
            name: scores
            for name, file in entrants.items()
            if (scores := file.results.metrics.get(metric)) is not None
            and not np.isnan(scores).any()
        }
        for metric in DUEL_METRICS
    }
    return {metric: scores for metric, scores in columns.items() if len(scores) > 1}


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
