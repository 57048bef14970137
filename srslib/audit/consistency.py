"""Open a record, and refuse one that contradicts itself, as one that was edited by hand may."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from srslib import storage
from srslib.audit.record import FORMAT_VERSION, Cell, Record
from srslib.migrations.steps import migrate_benchmark


def load(path: Path) -> Record:
    return storage.load(path, Record, FORMAT_VERSION, of_record, migrate_benchmark)


def of_cells(cells: Iterable[Cell]) -> Iterator[str]:
    for cell in cells:
        if cell.status != "unchecked" and None in (cell.file, cell.published, cell.recomputed):
            yield f"a checked cell of line {cell.line} lacks its file or one of its numbers"


def of_record(record: Record) -> Iterator[str]:
    yield from of_cells(record.cells)
    yield from _of_cohorts(record)
    yield from _of_files(record)
    if not record.cells or {c.table for c in record.cells} != {t.heading for t in record.tables}:
        yield "its cells are not those of its tables"
    if record.history and not record.history.steps:
        yield "its history has no commit"
    for duel in record.duels:
        if not duel.users:
            yield f"{duel.first} and {duel.second} are compared on no users"


def _of_cohorts(record: Record) -> Iterator[str]:
    indices = set(range(len(record.cohorts)))
    whole = {file.cohort for file in record.files if file.fit == "whole"}
    named = {
        part.cohort for parts in (record.files, record.tables, record.leagues) for part in parts
    }
    if whole != indices or not named <= {None, *indices}:
        yield "its cohorts are not those that its files and tables name"
    for cohort in record.cohorts:
        if {len(cohort.size_quantiles), len(cohort.review_shares)} != {101}:
            yield "a cohort does not have its 101 percentiles"


def _of_files(record: Record) -> Iterator[str]:
    metrics = {file.name: file.metrics for file in record.files}
    mentions: list[tuple[str | None, str | None]] = [
        *((c.file, None if c.status == "unchecked" else c.metric) for c in record.cells),
        *((name, duel.metric) for duel in record.duels for name in (duel.first, duel.second)),
        *((name, None) for league in record.leagues for name in league.files),
        *((rank.file, rank.metric) for league in record.leagues for rank in league.ranks),
    ]
    for name, metric in mentions:
        if name is not None and name not in metrics:
            yield f"it names a file {name!r} that it does not list"
        elif name is not None and metric and metric not in metrics[name]:
            yield f"it names a metric {metric!r} that its file {name!r} lacks"
    has_log_table = any(
        part.weighting == "log" for parts in (record.tables, record.cells) for part in parts
    )
    for name, summaries in metrics.items():
        for summary in summaries.values():
            if len(summary.quantiles) not in (0, 101) or (
                has_log_table and not summary.log_weighted
            ):
                yield f"a metric of {name!r} lacks some of its numbers"
