"""Sort files into cohorts by whom they cover. A file's name says nothing of that."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from srslib.audit.files import Files, ResultFile
from srslib.audit.left_out import Departures, departures
from srslib.audit.record import Cohort, Fit, Problem, significant
from srslib.markdown import count
from srslib.sources.readme import Table

EXTRA_USERS = 0.01
"""A file with up to this share more users than a cohort is a rerun of it, not another dataset."""


@dataclass(frozen=True)
class Cohorts:
    references: list[ResultFile]
    """For each cohort, a file that holds all of it."""
    membership: dict[str, tuple[int | None, Fit]]
    departures: Departures
    """Of the files that are not partial."""

    def holds(self, name: str, cohort: int | None) -> bool:
        """Whether a file has as many users as the cohort, and so can stand behind a row."""
        index, fit = self.membership[name]
        return index == cohort and fit != "part"

    def is_part(self, name: str, cohort: int | None) -> bool:
        index, fit = self.membership[name]
        return index in (cohort, None) and fit == "part"


def totals_match(table: Table, file: ResultFile) -> list[bool]:
    """For each total that the README states, whether the file has it."""
    pairs = ((table.users, file.users), (table.reviews, file.reviews))
    return [stated == held for stated, held in pairs if stated is not None]


def find_cohorts(files: Files, tables: Iterable[Table]) -> Cohorts:
    """The cohorts begin with the rosters that the README states, then those of most files."""
    rosters: dict[bytes, list[str]] = {}
    for name, file in files.items():
        rosters.setdefault(file.roster, []).append(name)

    def precedence(names: list[str]) -> tuple[int, int, int, int]:
        file = files[names[0]]
        stated = max((sum(totals_match(table, file)) for table in tables), default=0)
        return -stated, -len(names), -file.users, -file.reviews

    cohorts = Cohorts([], {}, Departures())
    for names in sorted(rosters.values(), key=precedence):
        cohorts.membership.update(dict.fromkeys(names, _place(files[names[0]], cohorts.references)))
    for index, reference in enumerate(cohorts.references):
        members = {name: file.results for name, file in files.items() if cohorts.holds(name, index)}
        odd = departures(members, reference.results.users)
        cohorts.departures.left_out |= odd.left_out
        cohorts.departures.added |= odd.added
    return cohorts


def _place(file: ResultFile, references: list[ResultFile]) -> tuple[int | None, Fit]:
    if not file.users:
        return None, "part"
    for index, reference in enumerate(references):
        most_users = reference.users + math.ceil(EXTRA_USERS * reference.users)
        if file.users <= most_users and 2 * file.results.overlap(reference.results)[1] > file.users:
            return index, "altered" if file.users >= reference.users else "part"
    references.append(file)
    return len(references) - 1, "whole"


def describe(reference: ResultFile) -> Cohort:
    sizes = np.sort(reference.results.sizes).astype(np.float64)
    held = np.concatenate([[0], np.cumsum(sizes)]) / sizes.sum()
    shares = np.interp(np.linspace(0, len(sizes), 101), np.arange(len(held)), held)
    return Cohort(
        users=reference.users,
        reviews=reference.reviews,
        effective_users=significant(sizes.sum() ** 2 / (sizes**2).sum(), 8),
        size_quantiles=[significant(size, 10) for size in np.percentile(sizes, range(101))],
        review_shares=[significant(share, 6) for share in shares],
    )


def problems(files: Files, cohorts: Cohorts, printed: Collection[str | None]) -> Iterator[Problem]:
    """Each file that is not its cohort's. That is a fault if numbers are ``printed`` from it."""
    for name, file in files.items():
        index, fit = cohorts.membership[name]
        if index is None:
            message = f"{name} holds no users."
        elif fit == "part":
            whole = cohorts.references[index].users
            message = f"{name} holds part of a cohort: {file.users:,} of its {whole:,} users."
        elif fit == "altered":
            shared, equal = file.results.overlap(cohorts.references[index].results)
            odd = {"that the others lack": file.users - shared, "of another size": shared - equal}
            said = " and ".join(f"{count(n, 'user')} {how}" for how, n in odd.items() if n)
            message = f"{name} departs from its cohort's files: it has {said}."
        else:
            continue
        yield Problem("cohort", name, message, fault=name in printed)
