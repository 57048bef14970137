"""The benchmark's dataset on disk: ``revlogs/user_id=N/data.parquet``."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from srslib.errors import InputError
from srslib.rescore.protocol import Reviews

COLUMNS = ("card_id", "elapsed_days", "rating")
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


def read_user(path: Path) -> Reviews:
    try:
        return _read(path)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except (OSError, UnicodeDecodeError, KeyError, pa.ArrowException) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path}: cannot be read as Parquet ({cause})") from None
    finally:
        # Arrow would keep its buffers, which come to a quarter of a large user's memory.
        pa.default_memory_pool().release_unused()


def _read(path: Path) -> Reviews:
    with pq.ParquetFile(path, page_checksum_verification=True) as file:
        if lacking := [name for name in COLUMNS if name not in file.schema_arrow.names]:
            raise InputError(f"{path}: lacks the column {', '.join(lacking)}")
        table = file.read(list(COLUMNS), use_threads=False)
    card_id, elapsed_days, rating = (_whole_numbers(path, name, table[name]) for name in COLUMNS)
    card = card_id.dictionary_encode().indices
    return Reviews(*(column.to_numpy().copy() for column in (card, elapsed_days, rating)))


def _whole_numbers(path: Path, name: str, column: pa.ChunkedArray) -> pa.Array:
    if column.null_count:
        raise InputError(f"{path}: {name} is missing in {column.null_count:,} of its rows")
    # Arrow would cast a duration or a flag to a number, and say nothing.
    if not (pa.types.is_integer(column.type) or pa.types.is_floating(column.type)):
        raise InputError(f"{path}: {name} must hold whole numbers, but its type is {column.type}")
    try:
        return column.cast(pa.int64()).combine_chunks()
    except pa.ArrowInvalid as error:
        raise InputError(f"{path}: {name} must hold whole numbers ({error})") from None
