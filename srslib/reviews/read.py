"""Choose the reader for a file, and name the kinds of file that have none."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from pathlib import Path

import pandas as pd

from srslib.errors import InputError
from srslib.reviews.anki_log import COLLECTIONS, PACKAGES, read_anki
from srslib.reviews.csv_log import LAYOUTS, learners_logs, one_log
from srslib.reviews.csv_table import Table, read_table, table_of
from srslib.reviews.log import Log

_READABLE = (
    "A review log is an Anki collection or export (.anki2, .colpkg, .apkg), or a CSV file with "
    "the columns card_id, review_time and review_rating."
)
_BY_FIRST_BYTES = {
    rb"PAR1": f"a Parquet file. If it is from the benchmark's dataset, give the dataset's folder "
    f"to `srslib rescore`. {_READABLE}",
    rb'(\xef\xbb\xbf)?\s*(\[\s*[\[\]{"]|\{\s*["}])': f"a JSON file. {_READABLE}",
    rb"PK\x03\x04": f"a spreadsheet or another zip archive. {_READABLE}",
    rb"SQLite format 3": "an SQLite database. If it is Anki's, end its name with .anki2.",
    rb"\x28\xb5\x2f\xfd": "compressed by zstd. If it is Anki's, end its name with .anki21b.",
}


def read_log(
    source: Path | str | pd.DataFrame, zone: tzinfo | None = None, day_start: int | None = None
) -> Log:
    """One learner's log, from a file or from a DataFrame with a CSV file's columns.

    The zone and the hour default to the source's own, and then to UTC and four o'clock.
    """
    with _naming(source):
        if not isinstance(source, pd.DataFrame) and _is_anki(Path(source)):
            return read_anki(Path(source), zone, day_start)
        return one_log(_table(source), zone, day_start)


def read_learners(
    source: Path | str | pd.DataFrame, zone: tzinfo | None = None, day_start: int | None = None
) -> dict[str, Log]:
    """Each learner's log, under their id as the table spells it, in order of first appearance."""
    if not isinstance(source, pd.DataFrame) and _is_anki(Path(source)):
        raise InputError(f"{source}: an Anki file holds one learner. Give it to `srslib score`.")
    with _naming(source):
        return learners_logs(_table(source), zone, day_start)


@contextmanager
def _naming(source: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from error


def _is_anki(path: Path) -> bool:
    return path.suffix.lower() in (*PACKAGES, *COLLECTIONS)


def _table(source: Path | str | pd.DataFrame) -> Table:
    if isinstance(source, pd.DataFrame):
        return table_of(source, LAYOUTS)
    with open(source, "rb") as file:
        start = file.read(200)
    for pattern, kind in _BY_FIRST_BYTES.items():
        if re.match(pattern, start):
            raise InputError(f"{source}: this is {kind}")
    return read_table(Path(source), LAYOUTS)
