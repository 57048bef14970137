"""Check a snapshot's README against its result files."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from srslib.audit import cohorts as cohort_rules
from srslib.audit import coverage, notes
from srslib.audit.cells import judge_half_width, judge_mean
from srslib.audit.cohorts import Cohorts, find_cohorts
from srslib.audit.files import Files, LoadedFiles, estimates, load_files
from srslib.audit.naming import Names
from srslib.audit.pairing import PairedRow, PairedTable, pair_rows
from srslib.audit.ranks import judge_table
from srslib.audit.record import Cell, Check, File, Problem, Table
from srslib.sources import readme
from srslib.sources.headings import Weighting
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
        (
            paired,
            [cell for pair in paired.pairs for cell in _cells(paired, pair, files, cohorts, names)],
        )
        for paired in pair_rows(known, files, cohorts, names)
    ]
    return Means(cohorts, judged, [table for table in tables if table not in known])


def check(
    snapshot: Snapshot, names: Names, files: LoadedFiles | None = None, *, intervals: bool = True
) -> Check:
    """The whole check. ``files`` are the snapshot's, if they are loaded already.

    Without ``intervals`` nothing is resampled, and each ± stays unchecked.
    """
    files = load_files(snapshot) if files is None else files
    document = readme.parse_readme(README, snapshot.readme(), files.metrics)
    means = check_means(document.tables, files, names)
    tables, cells = [paired for paired, _ in means.tables], means.cells
    warnings = [*coverage.unread(document.unread, means.skipped), *problems_of_files(means, files)]
    if intervals:
        warnings += _judge_half_widths(cells, files)
    corrections = []
    for paired, table_cells in means.tables:
        doubtful = {pair.row.line for pair in paired.pairs if pair.doubt}
        problems, rows = judge_table(paired.table, table_cells, doubtful)
        warnings += problems
        corrections += rows
    return Check(
        provenance=snapshot.provenance,
        readme_blob=snapshot.blobs[README],
        cohorts=[cohort_rules.describe(file) for file in means.cohorts.references],
        tables=[
            Table(t.heading, p.weighting, t.same_day, t.users, t.reviews, p.cohort, t.header.number)
            for p in tables
            for t in [p.table]
        ],
        skipped_tables=[table.heading for table in means.skipped],
        files=list(_listed(files, means)),
        cells=cells,
        warnings=list(dict.fromkeys(warnings)),
        corrections=corrections,
        notes=[
            *notes.choices_of_file(tables, files),
            *notes.rows_not_corrected(tables, cells),
            *notes.missing_rows(tables),
            *notes.lopsided_intervals(cells),
        ],
        unjudged_columns=coverage.unjudged_columns(paired.table for paired in tables),
    )


def problems_of_files(means: Means, files: LoadedFiles) -> Iterator[Problem]:
    """Where the files are not what the tables take them for."""
    tables, cells = [paired for paired, _ in means.tables], means.cells
    yield from coverage.unclear_weightings(tables)
    yield from coverage.unreadable_files(files)
    yield from cohort_rules.problems(files, means.cohorts, {c.file for c in cells if c.published})
    yield from coverage.misplaced_files(tables, files, means.cohorts)
    results = {name: file.results for name, file in files.items()}
    yield from coverage.undefined_metrics(cells, results, means.cohorts.departures)
    for paired, table_cells in means.tables:
        yield from coverage.columns_of_no_file(paired.table, table_cells, files.metrics)
        yield from coverage.wrong_totals(paired.table, paired.reference)


def _judge_half_widths(cells: list[Cell], files: Files) -> Iterator[Problem]:
    checked = [
        (c, (c.file, c.metric, c.weighting)) for c in cells if c.file and c.status != "unchecked"
    ]
    ours = estimates(files, (mean for _, mean in checked))
    for cell, mean in checked:
        yield from judge_half_width(cell, ours[mean])


def _listed(files: Files, means: Means) -> Iterator[File]:
    published = {cell.file for cell in means.cells}
    omitted = means.cohorts.departures.left_out
    for name, file in files.items():
        left_out = {m: len(users) for (n, m), users in omitted.items() if n == name}
        if "LogLoss" not in file.results.metrics:  # the one metric that every result must have
            left_out["LogLoss"] = file.users
        cohort, fit = means.cohorts.membership[name]
        yield File(
            name, file.blob, file.users, file.reviews, cohort, fit, name in published, {}, left_out
        )


def _cells(
    paired: PairedTable, pair: PairedRow, files: Files, cohorts: Cohorts, names: Names
) -> Iterator[Cell]:
    for metric in pair.row.cells:
        mean = files[pair.file].mean(metric, paired.weighting) if pair.file else None
        unusable = pair.unusable or cohorts.departures.why_unusable(pair.file, metric)
        cell = judge_mean(
            paired.table, paired.weighting, pair.row, metric, pair.file, mean, unusable
        )
        cell.inferred = pair.inferred
        cell.other_candidates = [name for name in pair.candidates if name != pair.file]
        if cell.status == "differs":
            cell.would_fit = list(_would_fit(cell, files, names))
        yield cell


def _would_fit(cell: Cell, files: Files, names: Names) -> Iterator[str]:
    """Other readings of the row that give the printed number. They explain; they never excuse."""
    other: Weighting = "plain" if cell.weighting == "weighted" else "weighted"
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
