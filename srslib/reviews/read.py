"""Choose the reader for a file, and name the kinds of file that have none."""

import re
from datetime import tzinfo
from pathlib import Path

from srslib.errors import InputError
from srslib.reviews.anki_log import COLLECTIONS, PACKAGES, read_anki
from srslib.reviews.csv_log import read_csv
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
}


def read_log(path: Path, zone: tzinfo | None = None, day_start: int | None = None) -> Log:
    """The zone and the hour default to the file's own, and then to UTC and four o'clock."""
    try:
        if path.suffix.lower() in (*PACKAGES, *COLLECTIONS):
            return read_anki(path, zone, day_start)
        _refuse_other_formats(path)
        return read_csv(path, zone, day_start)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _refuse_other_formats(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(200)
    for pattern, kind in _BY_FIRST_BYTES.items():
        if re.match(pattern, start):
            raise InputError(f"{path}: this is {kind}")
