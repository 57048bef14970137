"""The users to rescore: the benchmark's dataset on disk, or a CSV file of several learners."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from srslib.errors import InputError
from srslib.reviews.log import filter_log
from srslib.reviews.read import read_learners
from srslib.reviews.table import read_user, table_of

DEFAULT_SEED = 42
User = int | str
"""An id that is a whole number is an ``int``, wherever it comes from."""

_NUMBER = "0|[1-9][0-9]{0,17}"
_SAMPLE = re.compile(r"sample:([1-9][0-9]{0,8})(?::([0-9]{1,9}))?")
_RANGE = re.compile(r"([0-9]{1,18})(?:-([0-9]{1,18}))?")


def user_id(text: str) -> User:
    return int(text) if re.fullmatch(_NUMBER, text) else text


def user_order(user: User) -> tuple[bool, User]:
    return isinstance(user, str), user


@dataclass(frozen=True, eq=False)
class UserReviews:
    user: User
    source: Path | pd.DataFrame
    size: int
    """In bytes or in rows. The time left is judged by it."""
    stamp: str = ""
    """A file's size and date."""
    notes: tuple[str, ...] = ()

    @classmethod
    def in_file(cls, user: User, path: Path) -> "UserReviews":
        try:
            status = path.stat()
        except OSError:  # Reading it will say why.
            return cls(user, path, 1)
        return cls(user, path, max(status.st_size, 1), f" {status.st_size} {status.st_mtime_ns}")

    def read(self) -> pd.DataFrame:
        return read_user(self.source) if isinstance(self.source, Path) else self.source

    @cached_property
    def digest(self) -> str | None:
        """None if the file cannot be read."""
        if isinstance(self.source, pd.DataFrame):
            rows = pd.util.hash_pandas_object(self.source).to_numpy()
            return hashlib.sha256(rows.tobytes()).hexdigest()[:32]
        try:
            return hashlib.sha256(self.source.read_bytes()).hexdigest()[:32]
        except OSError:
            return None


def open_dataset(
    dataset: Path, zone: tzinfo | None = None, day_start: int | None = None
) -> dict[User, UserReviews]:
    """Each user's reviews, by ascending user. A folder is ``revlogs`` or the one above it."""
    if not dataset.exists():
        raise InputError(f"{dataset}: no such folder or file")
    if dataset.is_dir() and (zone, day_start) != (None, None):
        raise InputError(f"{dataset}: it has its days already, so it takes no zone or day's start")
    users = _in_folder(dataset) if dataset.is_dir() else _in_table(dataset, zone, day_start)
    return {one.user: one for one in sorted(users, key=lambda one: user_order(one.user))}


def _in_folder(dataset: Path) -> list[UserReviews]:
    revlogs = dataset / "revlogs" if (dataset / "revlogs").is_dir() else dataset
    users = [
        UserReviews.in_file(int(match[1]), folder / "data.parquet")
        for folder in revlogs.absolute().iterdir()
        if (match := re.fullmatch(f"user_id=({_NUMBER})", folder.name))
    ]
    if not users:
        raise InputError(f"{dataset}: holds no revlogs/user_id=N/data.parquet")
    return users


def _in_table(path: Path, zone: tzinfo | None, day_start: int | None) -> list[UserReviews]:
    users = []
    for name, log in read_learners(path, zone, day_start).items():
        kept = filter_log(log)
        notes = (*log.notes, *kept.notes)
        if "default" in (log.clock.zone_from, log.clock.start_from):
            start = f"{log.clock.hour:02}:{log.clock.minute:02}, {log.clock.zone}"
            notes += (f"Days start at {start}. If that is wrong, give --day-start and --timezone.",)
        users.append(UserReviews(user_id(name), table_of(kept), len(log.entries), notes=notes))
    return users


def choose(users: list[User], wanted: str | Iterable[User] | None) -> list[User]:
    """Those of the users that ``--users`` names: ids and ranges, or a seeded sample.

    >>> choose([1, 2, 3, 5, 8, 13, "ann"], "2-5,13,ann")
    [2, 3, 5, 13, 'ann']
    >>> choose(list(range(1, 101)), "sample:3"), choose(list(range(1, 101)), "sample:3:7")
    ([54, 71, 84], [27, 38, 79])
    """
    if wanted is None:
        return users
    if isinstance(wanted, str) and (sample := _SAMPLE.fullmatch(wanted)):
        # NumPy promises that RandomState's draws never change. A larger sample holds a smaller.
        places = np.random.RandomState(int(sample[2] or DEFAULT_SEED)).permutation(len(users))
        return [users[place] for place in sorted(places[: int(sample[1])])]
    known, chosen = set(users), set[User]()
    for part in wanted.split(",") if isinstance(wanted, str) else map(str, wanted):
        if inside := _named(part := part.strip(), known):
            chosen |= inside
        elif _RANGE.fullmatch(part) or isinstance(users[-1], str):
            raise InputError(
                f"users: the dataset has no user {part}. "
                f"Its users run from {users[0]} to {users[-1]}."
            )
        else:
            raise InputError(
                f"users: {wanted!r} is neither numbers and ranges, such as 7 or 1-100,250, "
                "nor a sample, such as sample:100 or sample:100:SEED"
            )
    if not chosen:
        raise InputError("users: none was named")
    return sorted(chosen, key=user_order)


def asked_for(users: list[User], wanted: str | None, chosen: int) -> list[User]:
    """Those of another list of users that ``--users`` covers, when it chose so many of ours.

    A sample covers none of them, unless the dataset was too small for it.

    >>> asked_for([1, 2, 9], "1-5", 1), asked_for([1, 9], "sample:1", 1)
    ([1, 2], [])
    >>> asked_for([7, "007"], "007", 1)
    ['007']
    """
    sample = _SAMPLE.fullmatch(wanted or "")
    if wanted is None or sample:
        return [] if sample and chosen >= int(sample[1]) else users
    known = set(users)
    covered = {user for part in wanted.split(",") for user in _named(part.strip(), known)}
    return [user for user in users if user in covered]


def _named(part: str, users: set[User]) -> set[User]:
    """The user with this id, or else those in this range."""
    if user_id(part) in users or not (ends := _RANGE.fullmatch(part)):
        return {user_id(part)} & users
    first, last = int(ends[1]), int(ends[2] or ends[1])
    return {user for user in users if isinstance(user, int) and first <= user <= last}
