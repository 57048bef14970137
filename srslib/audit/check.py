"""Check a snapshot's README against its result files."""

from collections.abc import Iterator
from dataclasses import dataclass

from srslib.audit import cohorts as cohort_rules
from srslib.audit.cells import judge_half_width, judge_mean
from srslib.audit.cohorts import Cohorts, find_cohorts
from srslib.audit.files import Files, ResultFile, load_files, prefetch, summarise
from srslib.audit.naming import Names
from srslib.audit.pairing import Pair, PairedTable, pair_rows
from srslib.audit.ranks import judge_table
from srslib.audit.record import Cell, Check, File, Problem, Table
from srslib.sources import readme
from srslib.sources.printed import rounds_to
from srslib.sources.snapshot import README, Snapshot


@dataclass(frozen=True)
class Means:
    """The part of the check that needs no resampling."""

    cohorts: Cohorts
    tables: list[tuple[PairedTable, list[Cell]]]
    skipped: list[str]

    @property
    def cells(self) -> list[Cell]:
        return [cell for _, cells in self.tables for cell in cells]


def read_tables(snapshot: Snapshot) -> list[readme.Table]:
    return readme.read_readme(README, dict(snapshot.read([README]))[README])


def check_means(tables: list[readme.Table], files: Files, names: Names) -> Means:
    # Beside the benchmark's own tables, one under an unknown heading may show anything.
    known = [table for table in tables if table.weighting] or tables
    cohorts = find_cohorts(files, known)
    judged = [
        (one, [cell for pair in one.pairs for cell in _cells(one, pair, files, names)])
        for one in pair_rows(known, files, cohorts, names)
    ]
    return Means(cohorts, judged, [table.heading for table in tables if table not in known])


def check(snapshot: Snapshot, names: Names) -> tuple[Check, Files]:
    """The whole check, and the files for whoever goes on to compare them."""
    prefetch([snapshot])
    tables = read_tables(snapshot)
    files = load_files(snapshot)
    means = check_means(tables, files, names)
    summaries = summarise(files)
    warnings = [*cohort_rules.problems(files, means.cohorts)]
    corrections = []
    for one, cells in means.tables:
        warnings += total_problems(one.table, one.found)
        for cell in cells:
            if cell.file and cell.status != "unchecked":
                summary = summaries[cell.file][files[cell.file].metric(cell.metric) or ""]
                warnings += judge_half_width(cell, summary.by(cell.weighting))
        problems, rows = judge_table(one.table, cells)
        warnings += problems
        corrections += rows
    published = {cell.file for cell in means.cells}
    result = Check(
        provenance=snapshot.provenance,
        readme_blob=snapshot.blobs[README],
        cohorts=[cohort_rules.describe(file) for file in means.cohorts.references],
        tables=[
            Table(t.heading, one.weighting, t.same_day, t.users, t.reviews, one.cohort)
            for one, _ in means.tables
            for t in [one.table]
        ],
        skipped_tables=means.skipped,
        files=[
            File(n, f.blob, f.users, f.reviews, *means.cohorts.membership[n], n in published, s)
            for (n, f), s in zip(files.items(), summaries.values(), strict=True)
        ],
        cells=means.cells,
        warnings=list(dict.fromkeys(warnings)),
        corrections=corrections,
    )
    return result, files


def total_problems(table: readme.Table, file: ResultFile | None) -> Iterator[Problem]:
    if file is None:
        return
    scope = " with same-day reviews" if table.same_day else ""
    totals = {"users": (table.users, file.users), "reviews": (table.reviews, file.reviews)}
    for noun, (stated, found) in totals.items():
        if stated not in (None, found):
            message = f"The README states {stated:,} {noun}{scope}; the files hold {found:,}."
            yield Problem("total", noun + scope, message)


def _cells(one: PairedTable, pair: Pair, files: Files, names: Names) -> Iterator[Cell]:
    for metric in pair.row.cells:
        mean = files[pair.file].mean(metric, one.weighting) if pair.file else None
        cell = judge_mean(
            one.table, one.weighting, pair.row, metric, pair.file, mean, pair.unusable
        )
        cell.inferred = pair.inferred
        cell.other_candidates = [name for name in pair.candidates if name != pair.file]
        if cell.status == "differs":
            cell.would_fit = list(_would_fit(cell, files, names))
        yield cell


def _would_fit(cell: Cell, files: Files, names: Names) -> Iterator[str]:
    """Other readings of the row that give the printed number. They explain; they never excuse."""
    other: readme.Weighting = "plain" if cell.weighting == "weighted" else "weighted"
    own = cell.file or ""
    readings = {f"the {other} mean": (own, other)}
    for name in [*cell.other_candidates, *names.candidates(cell.model, not cell.same_day, files)]:
        if files[name].roster != files[own].roster:
            readings[f"{name}, of another cohort"] = (name, cell.weighting)
    for reading, (name, weighting) in readings.items():
        mean = files[name].mean(cell.metric, weighting)
        if mean is not None and rounds_to(mean, cell.published or ""):
            yield reading
