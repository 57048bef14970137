"""Pair each row with its file.

The names alone choose the file. If the numbers had a say, a stale row could hide behind any file
that happens to fit it.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import get_args

from srslib.audit.cohorts import Cohorts, totals_match
from srslib.audit.files import Files, LoadedFiles, ResultFile
from srslib.audit.left_out import unexplained_blanks
from srslib.audit.naming import Names
from srslib.errors import InputError
from srslib.sources.headings import Weighting
from srslib.sources.printed import rounds_to
from srslib.sources.readme import Row, Table
from srslib.spelling import key


@dataclass
class PairedRow:
    row: Row
    candidates: list[str]
    file: str | None = None
    unusable: str = ""
    """Why the row cannot be checked, if it cannot."""
    inferred: bool = False
    doubt: str = ""
    """Why we are not sure enough of our numbers to write them into the row, if we are not."""


@dataclass
class PairedTable:
    table: Table
    weighting: Weighting
    pairs: list[PairedRow]
    fitting_weighting: Weighting
    """Another than ``weighting`` if more of the table's numbers fit that."""
    cohort: int | None = None
    reference: ResultFile | None = field(default=None, repr=False)
    """A file of the cohort that the rows' names lead to, even if it is not the one stated."""

    @property
    def is_unclear(self) -> bool:
        return self.fitting_weighting != self.weighting and not self.table.named_weighting


def fits(row: Row, file: ResultFile, weighting: Weighting) -> list[bool]:
    """For each number in a row, whether the file reproduces it."""
    return [
        (mean := file.mean(metric, weighting)) is not None and rounds_to(mean, cell.mean)
        for metric, cell in row.cells.items()
        if cell.mean is not None
    ]


def pair_rows(
    tables: list[Table], files: LoadedFiles, cohorts: Cohorts, names: Names
) -> list[PairedTable]:
    """Raises InputError if a row's file could not be read."""
    paired = [
        PairedTable(table, weighting, _by_name(table, files, names), weighting)
        for table in tables
        for weighting in [table.weighting or table.weighting_in_prose or "plain"]
    ]
    by_totals: dict[tuple[object, ...], list[PairedTable]] = {}
    for judged in paired:
        table = judged.table
        stated = (table.users, table.reviews) if table.users or table.reviews else (id(table),)
        by_totals.setdefault((table.same_day, *stated), []).append(judged)
    for group in by_totals.values():
        _choose_cohort(group, files, cohorts)
    for judged in paired:
        for pair in judged.pairs:
            pair.unusable = _why_unusable(pair, judged, files, cohorts)
        _try_other_weightings(judged, files)
    _infer(paired, files, cohorts)
    for judged in paired:
        for pair in judged.pairs:
            pair.doubt = _doubt(pair, judged, files, cohorts)
    return paired


def _by_name(table: Table, files: LoadedFiles, names: Names) -> list[PairedRow]:
    """Each row with its first candidate that is not another row's only one."""
    every_name = [*files, *files.unreadable]
    pairs = [
        PairedRow(row, names.candidates(row.label, table.same_day, every_name))
        for row in table.rows
    ]
    taken = {pair.candidates[0] for pair in pairs if len(pair.candidates) == 1}
    for pair in pairs:
        pair.file = min(pair.candidates, key=lambda name: name in taken, default=None)
        if pair.file in files.unreadable:
            raise InputError(files.unreadable[pair.file])
    return pairs


def _choose_cohort(group: list[PairedTable], files: Files, cohorts: Cohorts) -> None:
    """For tables with the same stated totals, the cohort that has them.

    Failing that, the numbers say whether a total is wrong or the files are of another dataset.
    """
    options = []
    for index, reference in enumerate(cohorts.references):
        fitting = [
            fit
            for judged in group
            for pair in judged.pairs
            if pair.file and cohorts.holds(pair.file, index)
            for fit in fits(pair.row, files[pair.file], judged.weighting)
        ]
        matches = totals_match(group[0].table, reference)
        as_stated = bool(matches) and all(matches)
        if fitting or as_stated:
            # Most of the numbers must fit, or half of them if one total is right.
            convincing = 2 * sum(fitting) + any(matches) > len(fitting)
            accepted = as_stated or not matches or convincing
            options.append(
                (accepted, as_stated and bool(fitting), sum(fitting), len(fitting), -index)
            )
    if options:
        accepted, *_, place = max(options)
        for judged in group:
            judged.reference = cohorts.references[-place]
            judged.cohort = -place if accepted else None


def _why_unusable(pair: PairedRow, judged: PairedTable, files: Files, cohorts: Cohorts) -> str:
    if pair.file is None:
        return "no result file has this row's name"
    if cohorts.holds(pair.file, judged.cohort):
        return ""
    file = files[pair.file]
    if judged.cohort is not None and cohorts.is_part(pair.file, judged.cohort):
        users = cohorts.references[judged.cohort].users
        return f"its file holds part of the cohort: {file.users:,} of {users:,} users"
    fewer = file.users < (judged.table.users or 0)
    return (
        f"its file holds {'part of the cohort, or ' if fewer else ''}another dataset than "
        f"the table's: {file.users:,} users and {file.reviews:,} reviews"
    )


def _try_other_weightings(judged: PairedTable, files: Files) -> None:
    """Where no heading names the weighting, numbers that fit another are not called wrong."""
    usable = [pair for pair in judged.pairs if pair.file and not pair.unusable]

    def fitting(weighting: Weighting) -> int:
        return sum(sum(fits(pair.row, files[pair.file or ""], weighting)) for pair in usable)

    judged.fitting_weighting = max([judged.weighting, *get_args(Weighting)], key=fitting)
    if judged.is_unclear:
        for pair in usable:
            pair.unusable = "the table's weighting is unclear"


def _doubt(pair: PairedRow, judged: PairedTable, files: Files, cohorts: Cohorts) -> str:
    if pair.file is None or pair.unusable:
        return ""
    if judged.table.weighting is None:
        return "no heading says how the table's means are weighted"
    if judged.fitting_weighting != judged.weighting:
        return f"the table fits the {judged.fitting_weighting} means, so its heading may be wrong"
    if pair.inferred:
        return "its file was only inferred from its numbers"
    if cohorts.membership[pair.file][1] != "whole":
        return "its file departs from the cohort"
    results = files[pair.file].results
    if any(unexplained_blanks(results, m) for m in pair.row.cells if m in results.metrics):
        return "its file leaves users out"
    if not all(fits(pair.row, files[pair.file], judged.weighting)):
        for name in [*pair.candidates, *files]:
            if name in files and all(fits(pair.row, files[name], judged.weighting)):
                why = (
                    "which its label can also mean"
                    if name in pair.candidates
                    else "not its own file"
                )
                return f"the row fits {name}, {why}"
    return ""


def _infer(paired: list[PairedTable], files: Files, cohorts: Cohorts) -> None:
    """Give a label with no candidate the one unclaimed file that fits all its cells."""
    claimed = {name for judged in paired for pair in judged.pairs for name in pair.candidates}
    orphans: dict[tuple[str, int | None], list[tuple[PairedRow, Weighting]]] = {}
    for judged in paired:
        for pair in judged.pairs:
            if not pair.candidates and pair.row.has_numbers:
                orphans.setdefault((key(pair.row.label), judged.cohort), []).append(
                    (pair, judged.weighting)
                )
    fitting = {
        (label, cohort): [
            name
            for name, file in files.items()
            if name not in claimed
            and cohorts.holds(name, cohort)
            and all(all(fits(pair.row, file, weighting)) for pair, weighting in rows)
        ]
        for (label, cohort), rows in orphans.items()
    }
    suitors = Counter(name for matching in fitting.values() for name in matching)
    for orphan, matching in fitting.items():
        if len(matching) == 1 and suitors[matching[0]] == 1:
            for pair, _ in orphans[orphan]:
                pair.file, pair.unusable, pair.inferred = matching[0], "", True
