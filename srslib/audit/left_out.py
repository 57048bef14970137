"""The users whom a file leaves out of a metric. Its mean can win by whom it omits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from srslib.markdown import count
from srslib.metrics import describe
from srslib.sources.results import Results

UsersOf = dict[tuple[str, str], NDArray]
"""Some users' ids, by file and metric."""

_NAMED = 12


@dataclass
class Departures:
    """Where a file's metric is not over the same users as its neighbours'."""

    left_out: UsersOf = field(default_factory=dict)
    added: UsersOf = field(default_factory=dict)
    """Users who have a value in this file, though in most others they have none."""

    def why_unusable(self, name: str | None, metric: str) -> str:
        """Why a file's mean cannot be set beside its neighbours', or nothing if it can."""
        users = self.left_out.get((name or "", metric), ())
        return f"its file leaves {count(len(users), 'user')} out of {metric}" if len(users) else ""

    def sentences(self) -> Iterator[tuple[str, str, str]]:
        """Each file and metric, with what is amiss."""
        for (name, metric), users in self.left_out.items():
            who = f"{count(len(users), 'user')} for whom other files have one: {listed(users)}"
            yield name, metric, f"{name} has no {metric} for {who}."
        for (name, metric), users in self.added.items():
            who = f"{count(len(users), 'user')} for whom most files have none: {listed(users)}"
            yield name, metric, f"{name} has a value of {metric} for {who}."


def departures(files: Mapping[str, Results], users: NDArray) -> Departures:
    """For each of a cohort's files, which of its ``users`` it treats unlike its neighbours.

    One neighbour shows that a user has a log loss. Some users have no AUC under any model, so for
    such a metric it takes half of them. A file that lacks a metric altogether leaves nobody out.
    """
    rows = {name: results.rows_of(users) for name, results in files.items()}
    result = Departures()
    for metric in dict.fromkeys(metric for results in files.values() for metric in results.metrics):
        has = {
            name: (rows[name] >= 0) & ~np.isnan(results.metrics[metric])[rows[name]]
            for name, results in files.items()
            if metric in results.metrics
        }
        witnesses = 1 if describe(metric).always_defined else max((len(has) - 1) / 2, 1)
        expected = np.count_nonzero(list(has.values()), axis=0) >= witnesses
        for name in has:
            if (lacking := expected & ~has[name]).any():
                result.left_out[name, metric] = users[lacking]
            if (unexpected := has[name] & ~expected).any():
                result.added[name, metric] = users[unexpected]
    return result


def unexplained_blanks(results: Results, metric: str) -> int:
    """How many users lack a metric, if that is too many even where every file lacks them.

    One is too many of a metric that every user has. Of another, it takes more than half.
    """
    everyone, values = len(results.users), results.metrics.get(metric)
    lacking = everyone if values is None else int(np.isnan(values).sum())
    return lacking if describe(metric).always_defined or 2 * lacking > everyone else 0


def listed(users: NDArray) -> str:
    """The first few of some users' ids.

    >>> listed(np.array([8, 3])), listed(np.arange(20))[-17:]
    ('3, 8', '10, 11 and 8 more')
    """
    more = f" and {len(users) - _NAMED:,} more" if len(users) > _NAMED else ""
    return ", ".join(map(str, np.sort(users)[:_NAMED])) + more
