"""Warnings about what the check could not look at, or could look at only in part."""

from collections.abc import Iterable, Iterator

import numpy as np

from srslib.audit.cohorts import Cohorts
from srslib.audit.files import Files, LoadedFiles, ResultFile
from srslib.audit.pairing import PairedTable
from srslib.audit.record import Problem
from srslib.sources.readme import Table
from srslib.sources.unread import Unread, digest


def unread(passages: Iterable[Unread], skipped: Iterable[Table]) -> Iterator[Problem]:
    for passage in passages:
        yield Problem("unread", passage.digest, passage.message, passage.line)
    for table in skipped:
        cause = (
            "names a weighting that we do not know"
            if table.unknown_weighting
            else "does not say how its means were taken"
        )
        line = table.header.number
        message = (
            f"Line {line}: the table under {table.heading!r} was not checked. Its heading {cause}. "
            "Two that we know are 'Unweighted' and 'Weighted by the number of reviews'."
        )
        yield Problem("skipped", digest(row.source for row in table.rows), message, line)


def unreadable_files(files: LoadedFiles) -> Iterator[Problem]:
    for name, fault in files.unreadable.items():
        yield Problem("file", name, f"A file that no row uses could not be read. {fault}")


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
        for name in filter(None, (pair.file for pair in paired.pairs)):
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
            yield Problem("cohort", f"{name} in another cohort's table", message)


def undefined_metrics(tables: list[PairedTable], files: Files) -> Iterator[Problem]:
    """Printed numbers whose metric most of the file's users lack, or that no file has at all."""
    for paired in tables:
        for metric in (column.metric for column in paired.table.columns):
            pairs = [pair for pair in paired.pairs if pair.row.cells[metric].mean]
            if pairs and not any(metric in file.results.metrics for file in files.values()):
                line = paired.table.header.number
                message = f"Line {line}: the column {metric!r} is a metric of no result file."
                numbers = (pair.row.cells[metric].mean or "" for pair in pairs)
                yield Problem("unread", digest([metric, *numbers]), message, line)
                continue
            for name in (pair.file for pair in pairs if pair.file and not pair.unusable):
                file = files[name]
                values = file.results.metrics.get(metric)
                lacking = file.users if values is None else int(np.isnan(values).sum())
                yield from mostly_undefined(name, metric, lacking, file.users)


def mostly_undefined(name: str, metric: str, lacking: int, users: int) -> Iterator[Problem]:
    if 2 * lacking > users:
        message = f"{name} has no {metric} for {lacking:,} of its {users:,} users."
        yield Problem("undefined", f"{metric} of {name}", message)
