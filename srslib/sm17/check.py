"""Check the README of ``fsrs-vs-sm17``, with the benchmark's own verdicts on a cell."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from srslib.arrays import Floats
from srslib.audit import coverage
from srslib.audit.cells import judge_half_width, judge_mean
from srslib.audit.files import ResultFile, weighted_sample
from srslib.audit.left_out import Departures, departures
from srslib.audit.notes import lopsided_intervals
from srslib.audit.ranks import judge_table
from srslib.audit.record import Cell, Check, Problem
from srslib.sm17.record import Score, Sm17Record
from srslib.sources.headings import Weighting
from srslib.sources.readme import Table, parse_readme
from srslib.sources.results import Results
from srslib.sources.snapshot import README, Snapshot
from srslib.spelling import key
from srslib.stats.bootstrap import Estimate, estimate

Estimates = dict[tuple[str, str], Estimate]
"""By algorithm and metric."""


def check(
    snapshot: Snapshot,
    values: Mapping[tuple[str, str], Floats],
    sizes: Floats,
    scores: list[Score],
    universal: dict[tuple[str, str], float],
    universal_by_user: Mapping[tuple[str, str], Floats],
    resamples: int,
) -> tuple[list[Cell], list[Problem]]:
    """Every cell and warning. The three mappings go by algorithm and metric."""
    readme = parse_readme(README, snapshot.readme())
    tables = [table for table in readme.tables if not table.unknown_weighting]
    estimates: dict[Weighting, Estimates] = {
        "plain": {(score.algorithm, score.metric): score.plain for score in scores},
        "weighted": {(score.algorithm, score.metric): score.weighted for score in scores}
        | {names: Estimate(mean) for names, mean in universal.items()},
    }
    if any(table.weighting == "log" for table in tables):
        samples = [
            weighted_sample(v[~np.isnan(v)], sizes[~np.isnan(v)], "log") for v in values.values()
        ]
        estimates["log"] = dict(zip(values, estimate(samples, resamples), strict=True))
    everyone, files = _as_files({**values, **universal_by_user}, sizes)
    odd = departures(files, everyone.users)
    cells: list[Cell] = []
    warnings = [*coverage.unread(readme.unread, (t for t in readme.tables if t not in tables))]
    for table in tables:
        weighting = table.weighting or "weighted"  # as the tables of the universal metric are
        judged, problems = _judge(table, weighting, estimates[weighting], odd)
        cells += judged
        warnings += coverage.columns_of_no_file(table, judged, {m for _, m in estimates[weighting]})
        warnings += [*coverage.wrong_totals(table, ResultFile("", everyone)), *problems]
    warnings += coverage.undefined_metrics(cells, files, odd)
    return cells, list(dict.fromkeys(warnings))


def left_out(values: Mapping[tuple[str, str], Floats], sizes: Floats) -> set[tuple[str, str]]:
    """Each algorithm and metric that lacks users whom the others have, and so may win nothing."""
    everyone, files = _as_files(values, sizes)
    return set(departures(files, everyone.users).left_out)


def _as_files(
    values: Mapping[tuple[str, str], Floats], sizes: Floats
) -> tuple[Results, dict[str, Results]]:
    """The users, and each algorithm's scores as the benchmark would hold them."""
    users = np.array([f"number {place} by size" for place in range(1, len(sizes) + 1)])
    everyone = Results(users, sizes.astype(np.int64), {})
    files = {name: replace(everyone, metrics={}) for name, _ in values}
    for (name, metric), column in values.items():
        files[name].metrics[metric] = column
    return everyone, files


def _judge(
    table: Table, weighting: Weighting, estimates: Estimates, odd: Departures
) -> tuple[list[Cell], list[Problem]]:
    algorithms = {key(algorithm): algorithm for algorithm, _ in estimates}
    cells, problems = [], []
    for row in table.rows:
        name = algorithms.get(key(row.label))
        for metric in row.cells:
            unusable = (
                odd.why_unusable(name, metric) if name else "no result file has this algorithm"
            )
            ours = estimates.get((name or "", metric))
            cell = judge_mean(
                table, weighting, row, metric, name, ours.value if ours else None, unusable
            )
            if ours and cell.status != "unchecked":
                problems += judge_half_width(cell, ours)
            cells.append(cell)
    return cells, problems + judge_table(table, cells)[0]


def as_check(record: Sm17Record, snapshot: Snapshot) -> Check:
    """The record in the form that ``srslib check`` reports."""
    return Check(
        provenance=record.provenance,
        readme_blob=record.readme_blob,
        cohorts=[],
        tables=[],
        skipped_tables=[],
        files=[],
        cells=record.cells,
        warnings=record.warnings,
        corrections=[],
        notes=list(lopsided_intervals(record.cells)),
        unjudged_columns=coverage.unjudged_columns(parse_readme(README, snapshot.readme()).tables),
    )
