"""What the check could not look at, or could look at only in part."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from srslib.audit.cohorts import Cohorts
from srslib.audit.files import Files, LoadedFiles, ResultFile
from srslib.audit.left_out import Departures, unexplained_blanks
from srslib.audit.pairing import PairedTable
from srslib.audit.record import Cell, Problem
from srslib.sources.readme import Table
from srslib.sources.results import Results
from srslib.sources.unread import Unread, digest

NAME_THE_WEIGHTING = (
    "Name it in the heading, such as 'Unweighted' or 'Weighted by the number of reviews'."
)


def unread(passages: Iterable[Unread], skipped: Iterable[Table]) -> Iterator[Problem]:
    for passage in passages:
        yield Problem("unread", passage.digest, passage.message, passage.line)
    for table in skipped:
        cause = "names a weighting that we do not know"
        yield _skipped(
            table, f"Its heading {cause if table.unknown_weighting else 'names no weighting'}."
        )


def unclear_weightings(tables: Iterable[PairedTable]) -> Iterator[Problem]:
    for paired in tables:
        if paired.is_unclear:
            yield _skipped(
                paired.table,
                f"Its weighting is unclear: we took its means to be {paired.weighting}, and more "
                f"of them fit the {paired.fitting_weighting} means.",
            )


def _skipped(table: Table, cause: str) -> Problem:
    line = table.header.number
    message = (
        f"Line {line}: the table under {table.heading!r} was not checked. {cause} "
        f"{NAME_THE_WEIGHTING}"
    )
    return Problem("skipped", digest(row.source for row in table.rows), message, line)


def unjudged_columns(tables: Iterable[Table]) -> list[str]:
    """The headings of the columns that hold neither a label nor a metric."""
    headings = (
        cell.text
        for table in tables
        for position, cell in enumerate(table.header.cells)
        if position not in {table.label_position, *(column.position for column in table.columns)}
    )
    return list(dict.fromkeys(heading or "one with no heading" for heading in headings))


def unreadable_files(files: LoadedFiles) -> Iterator[Problem]:
    for name, cause in files.unreadable.items():
        message = f"A file that no row uses could not be read. {cause}"
        yield Problem("file", name, message, fault=False)


def wrong_totals(table: Table, file: ResultFile | None) -> Iterator[Problem]:
    if file is None:
        return
    scope = " with same-day reviews" if table.same_day else ""
    totals = {"users": (table.users, file.users), "reviews": (table.reviews, file.reviews)}
    for noun, (stated, held) in totals.items():
        if stated not in (None, held):
            message = f"The README states {stated:,} {noun}{scope}; the files hold {held:,}."
            yield Problem("total", noun + scope, message)


def misplaced_files(tables: list[PairedTable], files: Files, cohorts: Cohorts) -> Iterator[Problem]:
    """The files behind a table's rows that are of another cohort than the table."""
    headings = {paired.cohort: paired.table.heading for paired in reversed(tables)}
    for paired in tables:
        for name, row in ((pair.file, pair.row) for pair in paired.pairs if pair.file):
            file, cohort, expected = files[name], cohorts.membership[name][0], paired.reference
            if expected is None or cohort is None or cohorts.references[cohort] is expected:
                continue
            message = (
                f"{name} holds {file.users:,} users and {file.reviews:,} reviews, but its row is "
                f"in a table of {expected.users:,} users and {expected.reviews:,} reviews."
            )
            if cohort in headings:
                message += f" Its users are the other cohort's, that of {headings[cohort]!r}."
            elif [index for index, _ in cohorts.membership.values()].count(cohort) > 1:
                message += " Its users are those of another cohort of the files."
            subject = f"{name} in another cohort's table"
            yield Problem("cohort", subject, message, fault=row.has_numbers)


def columns_of_no_file(
    table: Table, cells: Iterable[Cell], metrics: Collection[str]
) -> Iterator[Problem]:
    """The columns that print numbers of a metric that is not among the files' ``metrics``."""
    line = table.header.number
    orphans = (cell for cell in cells if cell.published and cell.metric not in metrics)
    for metric, column in groupby(sorted(orphans, key=_metric), _metric):
        numbers = (cell.published or "" for cell in column)
        message = f"Line {line}: the column {metric!r} is a metric of no result file."
        yield Problem("unread", digest([metric, *numbers]), message, line)


def _metric(cell: Cell) -> str:
    return cell.metric


def undefined_metrics(
    cells: Iterable[Cell], files: Mapping[str, Results], odd: Departures
) -> Iterator[Problem]:
    """Each metric that a file leaves users out of, and each printed one with too many blanks."""
    printed = {(cell.file, cell.metric): None for cell in cells if cell.file and cell.published}
    for name, metric, message in odd.sentences():
        yield Problem("undefined", f"{metric} of {name}", message, fault=(name, metric) in printed)
    metrics = {metric for results in files.values() for metric in results.metrics}
    for name, metric in printed:
        lacking = unexplained_blanks(files[name], metric)
        if lacking and metric in metrics and (name, metric) not in odd.left_out:
            everyone = len(files[name].users)
            message = f"{name} has no {metric} for {lacking:,} of its {everyone:,} users."
            yield Problem("undefined", f"{metric} of {name}", message)
