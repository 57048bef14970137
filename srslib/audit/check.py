"""Check a snapshot's README against its result files."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from srslib.audit import cohorts as cohort_rules
from srslib.audit import coverage, notes
from srslib.audit.cells import judge_half_width, judge_mean
from srslib.audit.cohorts import Cohorts, find_cohorts
from srslib.audit.files import Files, LoadedFiles, load_files, prefetch, summarise
from srslib.audit.naming import Names
from srslib.audit.pairing import Pair, PairedTable, pair_rows
from srslib.audit.ranks import judge_table
from srslib.audit.record import Cell, Check, File, Table
from srslib.sources import readme
from srslib.sources.printed import rounds_to
from srslib.sources.snapshot import README, Snapshot


@dataclass(frozen=True)
class Means:
    """The part of the check that needs no resampling."""

    cohorts: Cohorts
    tables: list[tuple[PairedTable, list[Cell]]]
    skipped: list[readme.Table]

    @property
    def cells(self) -> list[Cell]:
        return [cell for _, cells in self.tables for cell in cells]


def read_tables(snapshot: Snapshot, metrics: Collection[str] = ()) -> list[readme.Table]:
    return readme.read_readme(README, snapshot.readme(), metrics)


def check_means(tables: list[readme.Table], files: LoadedFiles, names: Names) -> Means:
    # Beside the benchmark's own tables, one under another heading may show anything.
    known = [table for table in tables if table.weighting]
    known = known or [table for table in tables if not table.unknown_weighting]
    cohorts = find_cohorts(files, known)
    judged = [
        (paired, [cell for pair in paired.pairs for cell in _cells(paired, pair, files, names)])
        for paired in pair_rows(known, files, cohorts, names)
    ]
    return Means(cohorts, judged, [table for table in tables if table not in known])


def check(snapshot: Snapshot, names: Names) -> tuple[Check, Files]:
    """The whole check, and the files for whoever goes on to compare them."""
    prefetch([snapshot])
    files = load_files(snapshot)
    document = readme.parse_readme(README, snapshot.readme(), files.metrics)
    means = check_means(document.tables, files, names)
    tables = [paired for paired, _ in means.tables]
    summaries = summarise(files, log_weighted=any(paired.weighting == "log" for paired in tables))
    warnings = [
        *coverage.unread(document.unread, means.skipped),
        *coverage.unreadable_files(files),
        *cohort_rules.problems(files, means.cohorts),
        *coverage.misplaced_files(tables, files, means.cohorts),
        *coverage.undefined_metrics(tables, files),
    ]
    corrections = []
    for paired, cells in means.tables:
        warnings += coverage.wrong_totals(paired.table, paired.reference)
        for cell in cells:
            if cell.file and cell.status != "unchecked":
                summary = summaries[cell.file][cell.metric]
                warnings += judge_half_width(cell, summary.by(cell.weighting))
        problems, rows = judge_table(paired.table, cells)
        warnings += problems
        corrections += rows
    published = {cell.file for cell in means.cells}
    result = Check(
        provenance=snapshot.provenance,
        readme_blob=snapshot.blobs[README],
        cohorts=[cohort_rules.describe(file) for file in means.cohorts.references],
        tables=[
            Table(t.heading, paired.weighting, t.same_day, t.users, t.reviews, paired.cohort)
            for paired in tables
            for t in [paired.table]
        ],
        skipped_tables=[table.heading for table in means.skipped],
        files=[
            File(n, f.blob, f.users, f.reviews, *means.cohorts.membership[n], n in published, s)
            for (n, f), s in zip(files.items(), summaries.values(), strict=True)
        ],
        cells=means.cells,
        warnings=list(dict.fromkeys(warnings)),
        corrections=corrections,
        notes=[
            *notes.choices_of_file(tables, files),
            *notes.missing_rows(tables),
            *notes.lopsided_intervals(means.cells),
        ],
    )
    return result, files


def _cells(paired: PairedTable, pair: Pair, files: Files, names: Names) -> Iterator[Cell]:
    for metric in pair.row.cells:
        mean = files[pair.file].mean(metric, paired.weighting) if pair.file else None
        cell = judge_mean(
            paired.table, paired.weighting, pair.row, metric, pair.file, mean, pair.unusable
        )
        cell.inferred = pair.inferred
        cell.other_candidates = [name for name in pair.candidates if name != pair.file]
        if cell.status == "differs":
            cell.would_fit = list(_would_fit(cell, files, names))
        yield cell


def _would_fit(cell: Cell, files: Files, names: Names) -> Iterator[str]:
    """Other readings of the row that give the printed number. They explain; they never excuse."""
    other: readme.Weighting = "plain" if cell.weighting == "weighted" else "weighted"
    taken = cell.file or ""
    readings = {f"the {other} mean": (taken, other)}
    rivals = [name for name in cell.other_candidates if name in files]
    for name in [*rivals, *names.candidates(cell.model, not cell.same_day, files)]:
        if files[name].roster != files[taken].roster:
            readings[f"{name}, of another cohort"] = (name, cell.weighting)
        elif name in rivals:
            readings[name] = (name, cell.weighting)
    for reading, (name, weighting) in readings.items():
        mean = files[name].mean(cell.metric, weighting)
        if mean is not None and rounds_to(mean, cell.published or ""):
            yield reading
