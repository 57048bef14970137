"""Check the README of ``fsrs-vs-sm17``, with the benchmark's own verdicts on a cell."""

from collections.abc import Mapping

import numpy as np

from srslib.arrays import Floats
from srslib.audit.cells import judge_half_width, judge_mean
from srslib.audit.check import read_tables, total_problems
from srslib.audit.files import ResultFile
from srslib.audit.ranks import judge_table
from srslib.audit.record import Cell, Problem
from srslib.sm17.record import Score
from srslib.sources.readme import Table, key
from srslib.sources.results import Results
from srslib.sources.snapshot import Snapshot


def check(
    snapshot: Snapshot,
    values: Mapping[tuple[str, str], Floats],
    sizes: Floats,
    scores: list[Score],
    universal: dict[tuple[str, str], float],
    resamples: int,
) -> tuple[list[Cell], list[Problem]]:
    """Every cell and warning. ``values`` and ``universal`` go by algorithm and metric."""
    everyone = ResultFile("", Results(np.arange(len(sizes)), sizes.astype(np.int64), {}))
    cells, warnings = [], []
    for table in read_tables(snapshot):
        own, problems = _judge(table, scores, universal)
        cells += own
        warnings += [*total_problems(table, everyone), *problems]
    return cells, list(dict.fromkeys(warnings))


def _judge(
    table: Table, scores: list[Score], universal: dict[tuple[str, str], float]
) -> tuple[list[Cell], list[Problem]]:
    weighting = table.weighting or "weighted"
    estimates = {
        (s.algorithm, s.metric): s.weighted if weighting == "weighted" else s.plain for s in scores
    }
    means = universal | {names: found.value for names, found in estimates.items()}
    algorithms = {key(algorithm): algorithm for algorithm, _ in means}
    cells, problems = [], []
    for row in table.rows:
        name = algorithms.get(key(row.label))
        unusable = "" if name else "no result file has this algorithm"
        for metric in row.cells:
            place = (name or "", metric)
            cell = judge_mean(table, weighting, row, metric, name, means.get(place), unusable)
            if place in estimates and cell.status != "unchecked":
                problems += judge_half_width(cell, estimates[place])
            cells.append(cell)
    return cells, problems + judge_table(table, cells)[0]
