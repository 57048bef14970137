"""One learner's reviews as a table in the dataset's columns, whatever they came from."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from pathlib import Path
from typing import TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from srslib.errors import InputError
from srslib.reviews.csv_log import USER_COLUMNS
from srslib.reviews.log import Filtered, filter_log
from srslib.reviews.read import read_log
from srslib.schedulers.base import EASY, History

Reviews: TypeAlias = str | Path | pd.DataFrame

_REQUIRED = ("card_id", "elapsed_days", "rating")
_NUMBERS = ("day_offset", "elapsed_days", "rating", "resets")


def read_reviews(
    reviews: Reviews, *, timezone: str | tzinfo | None = None, day_start: int | None = None
) -> pd.DataFrame:
    """One learner's reviews, oldest first, in the columns of the benchmark's dataset.

    Parameters
    ----------
    reviews : path or DataFrame
        A log in any format that ``srslib score`` reads; a user of the dataset, as the folder
        ``user_id=N`` or its Parquet file; a DataFrame in the columns of a CSV log; or one with
        ``card_id``, ``rating``, and ``elapsed_days`` or ``day_offset``, which keeps its index. Any
        other Parquet file is read as a DataFrame.
    timezone, day_start : optional
        For a log, the learner's zone, such as ``"Europe/Warsaw"``, and the hour at which their
        day begins. The defaults are the file's own, and then UTC and 4.

    Returns
    -------
    DataFrame
        ``card_id``, ``day_offset`` (the learner's day), ``elapsed_days`` (since the card's last
        review, and -1 for its first) and ``rating`` (1 Again to 4 Easy). A log also gives
        ``review_time`` and ``resets``, the number of times that the card has started again as
        new. Its repeated rows, manual reschedules and cramming entries are left out.
    """
    if day_start is not None and day_start not in range(24):
        raise InputError(f"day_start is {day_start!r}, and must be an hour from 0 to 23")
    source = "the DataFrame"
    if not isinstance(reviews, pd.DataFrame):
        source, path = str(reviews), Path(reviews)
        path = path / "data.parquet" if path.is_dir() else path
        if path.suffix == ".parquet":
            if path.absolute().parent.name.startswith("user_id="):
                _refuse_a_clock(timezone, day_start)
                return read_user(path)
            with _parquet(path) as file:
                reviews = file.read().to_pandas()
    if isinstance(reviews, pd.DataFrame) and "rating" in reviews and "review_rating" not in reviews:
        _refuse_a_clock(timezone, day_start)
        return _checked(source, reviews)
    return table_of(filter_log(read_log(reviews, zone_of(timezone), day_start)))


def _refuse_a_clock(*settings: object) -> None:
    if any(setting is not None for setting in settings):
        raise InputError("timezone and day_start are for a log. These reviews have their days.")


def zone_of(zone: str | tzinfo | None) -> tzinfo | None:
    try:
        return ZoneInfo(zone) if isinstance(zone, str) else zone
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"{zone!r} is not a time zone such as Europe/Warsaw") from None


def table_of(log: Filtered) -> pd.DataFrame:
    history = log.history
    lives = pd.Series(history.first).groupby(log.entries.card.factorize()[0]).cumsum().to_numpy()
    columns = {
        "card_id": log.entries.card.array,
        "review_time": pd.to_datetime(log.entries.time, unit="ms", utc=True).array,
        "day_offset": history.day - history.day[:1].sum(),
        "elapsed_days": np.where(history.first, -1, history.elapsed).astype(np.int64),
        "rating": history.rating,
        "resets": lives - 1,
    }
    return pd.DataFrame(columns)


def _checked(source: str, table: pd.DataFrame) -> pd.DataFrame:
    def refuse(is_wrong: object, cause: str) -> None:
        if is_wrong:
            raise InputError(f"{source}: {cause}")

    refuse(table.columns.has_duplicates, "two columns have the same name")
    refuse(
        "card_id" not in table or not ("elapsed_days" in table or "day_offset" in table),
        "beside rating, it needs card_id, and elapsed_days or day_offset. "
        "For a log with review_time, name that column review_rating.",
    )
    for name, values in [*table.items(), *table.index.to_frame().items()]:
        is_group = name in USER_COLUMNS and values.nunique() > 1
        refuse(is_group, f"{name} names several learners. Give the rows of one.")
    refuse(missing := table.card_id.isna().sum(), f"card_id is missing in {missing:,} of its rows")
    try:
        numbers = {name: pa.array(table[name]) for name in _NUMBERS if name in table}
    except pa.ArrowException as error:
        raise InputError(f"{source}: a column must hold whole numbers ({error})") from None
    table = table.assign(**{n: _whole_numbers(source, n, column) for n, column in numbers.items()})
    ratings = set(table.rating.unique())
    refuse(
        0 in ratings and not {1, 4} <= ratings,
        "rating has a 0, and no 1 or no 4, so it may count from 0. "
        "Again must be 1 and Easy 4. If a 0 is no answer, drop those rows.",
    )
    refuse((table.rating > EASY).any(), "rating goes above 4. Again must be 1 and Easy 4.")
    if clock := next((name for name in ("day_offset", "review_time") if name in table), None):
        is_sorted = table[clock].is_monotonic_increasing
        refuse(not is_sorted, f"{clock} falls between rows. Sort them, oldest first.")
    if "elapsed_days" not in table:
        gaps = table.day_offset.groupby(_lives(table)).diff()
        return table.assign(elapsed_days=gaps.fillna(-1).to_numpy(np.int64))
    by_card = table.elapsed_days.groupby(_lives(table))
    refuse(
        ((by_card.first() >= 0) & (by_card.min() < 0)).any(),
        "a card's first review, with elapsed_days of -1, follows another. Sort them, oldest first.",
    )
    return table


@contextmanager
def _parquet(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            yield file
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except (OSError, UnicodeDecodeError, KeyError, pa.ArrowException) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path}: cannot be read as Parquet ({cause})") from None


def read_user(path: Path) -> pd.DataFrame:
    """A user of the dataset, whose rows are taken as they are, as the benchmark takes them."""
    with _parquet(path) as file:
        present = file.schema_arrow.names
        if lacking := [name for name in _REQUIRED if name not in present]:
            raise InputError(f"{path}: lacks the column {', '.join(lacking)}")
        names = [name for name in ("card_id", *_NUMBERS) if name in present]
        table = file.read(names, use_threads=False)
        user = pd.DataFrame({name: _whole_numbers(path, name, table[name]) for name in names})
    # Arrow would keep its buffers, which come to a quarter of a large user's memory.
    del table
    pa.default_memory_pool().release_unused()
    return user


def _whole_numbers(source: Path | str, name: str, column: pa.Array) -> np.ndarray:
    if column.null_count:
        raise InputError(f"{source}: {name} is missing in {column.null_count:,} of its rows")
    # Arrow would cast a duration or a flag to a number, and say nothing.
    if not (pa.types.is_integer(column.type) or pa.types.is_floating(column.type)):
        raise InputError(f"{source}: {name} must hold whole numbers, but its type is {column.type}")
    try:
        return column.cast(pa.int64()).to_numpy()
    except pa.ArrowInvalid as error:
        raise InputError(f"{source}: {name} must hold whole numbers ({error})") from None


def _lives(table: pd.DataFrame) -> np.ndarray:
    """A number for each card, and a new one after each reset."""
    card = pd.factorize(table.card_id)[0]
    if "resets" not in table:
        return card
    return table.groupby([card, table.resets.to_numpy()], sort=False).ngroup().to_numpy()


def history_of(table: pd.DataFrame) -> History:
    """The table as a model sees it. With no ``day_offset``, days count from each card's first."""
    card = _lives(table)
    day = table.get("day_offset")
    if day is None:
        day = table.elapsed_days.clip(lower=0).groupby(card).cumsum()
    return History(card, day.to_numpy(), table.rating.to_numpy(), table.elapsed_days.to_numpy())
