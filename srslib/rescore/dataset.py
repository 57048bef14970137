"""The benchmark's dataset on disk: ``revlogs/user_id=N/data.parquet``."""

import re
from pathlib import Path

import numpy as np

from srslib.errors import InputError

DEFAULT_SEED = 42


def user_files(dataset: Path) -> dict[int, Path]:
    """Each user's file, by ascending user. ``dataset`` is ``revlogs`` or the folder above it."""
    if not dataset.is_dir():
        raise InputError(f"{dataset}: {'not a' if dataset.exists() else 'no such'} folder")
    revlogs = dataset / "revlogs" if (dataset / "revlogs").is_dir() else dataset
    files = {
        int(match[1]): folder / "data.parquet"
        for folder in revlogs.iterdir()
        if (match := re.fullmatch(r"user_id=(0|[1-9][0-9]{0,17})", folder.name))
    }
    if not files:
        raise InputError(f"{dataset}: holds no revlogs/user_id=N/data.parquet")
    return dict(sorted(files.items()))


def choose(users: list[int], wanted: str | None) -> list[int]:
    """Those of the users that ``--users`` names: numbers and ranges, or a seeded sample.

    >>> choose([1, 2, 3, 5, 8, 13], "2-5,13")
    [2, 3, 5, 13]
    >>> choose(list(range(1, 101)), "sample:3"), choose(list(range(1, 101)), "sample:3:7")
    ([54, 71, 84], [27, 38, 79])
    """
    if wanted is None:
        return users
    if sample := re.fullmatch(r"sample:([1-9][0-9]{0,8})(?::([0-9]{1,9}))?", wanted):
        # NumPy promises that RandomState's draws never change. A larger sample holds a smaller.
        shuffled = np.random.RandomState(int(sample[2] or DEFAULT_SEED)).permutation(users)
        return sorted(shuffled[: int(sample[1])].tolist())
    chosen: set[int] = set()
    for part in wanted.split(","):
        if not (ends := re.fullmatch(r"\s*([0-9]{1,18})(?:-([0-9]{1,18}))?\s*", part)):
            raise InputError(
                f"users: {wanted!r} is neither numbers and ranges, such as 7 or 1-100,250, "
                "nor a sample, such as sample:100 or sample:100:SEED"
            )
        first, last = int(ends[1]), int(ends[2] or ends[1])
        if not (inside := {user for user in users if first <= user <= last}):
            raise InputError(
                f"users: the dataset has no user {part.strip()}. "
                f"Its users run from {users[0]} to {users[-1]}."
            )
        chosen |= inside
    return sorted(chosen)
