"""One learner's review log, as a chapter reads it."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

import pandas as pd

from srslib import records
from srslib.citing.model import Basis, Input, Origin
from srslib.errors import InputError
from srslib.reviews.record import LogRecord
from srslib.reviews.table import read_reviews
from srslib.sources.git import blob_id


class ReviewLog:
    """The reader's own log or the book's example, with what ``srslib score`` makes of it."""

    def __init__(
        self,
        path: str | None,
        timezone: str | None,
        day_start: int | str | None,
        record: str | None,
    ) -> None:
        self._path, self._record_path = Path(path) if path else None, record
        self._zone = ZoneInfo(timezone) if timezone else None
        self._day_start = None if day_start is None else int(day_start)
        if self._path and record and blob_id(self._path.read_bytes()) != self.record.blob:
            raise InputError(f"{record}: the record is of another log than {path}")

    @property
    def has_results(self) -> bool:
        """Whether the reviews themselves are at hand, which a record does not hold."""
        return self._path is not None

    @property
    def is_example(self) -> bool:
        """Whether this is the log that the book comes with, and not the reader's own."""
        return self._input.blob == records.stored("reviews").blob

    def reviews(self) -> pd.DataFrame:
        """The log, as :func:`srslib.read_reviews` gives it. Only a step can ask for it."""
        if self._path is None:
            raise InputError("a record holds no reviews, so this needs the parameter `reviews`")
        return read_reviews(self._path, timezone=self._zone, day_start=self._day_start)

    def basis(
        self, method: str = "", *, origin: Origin = "recomputed", caveats: Iterable[str] = ()
    ) -> Basis:
        """What a figure from this log rests on."""
        return Basis(
            origin,
            method,
            "one learner's log",
            inputs=(self._input,),
            caveats=tuple(caveats),
        )

    @cached_property
    def record(self) -> LogRecord:
        """The stored form of its scores. Its layout is not public."""
        if self._path is None or self._record_path:
            return records.load("reviews", self._record_path)
        from srslib.reviews.run import score

        return score(self._path, self._zone, self._day_start)

    @cached_property
    def _input(self) -> Input:
        if self._path:
            return Input(self._path.name, blob_id(self._path.read_bytes()))
        return Input(self.record.source, self.record.blob)

    @property
    def _credit(self) -> tuple[str, None]:
        return "one learner's log" if self.is_example else f"your log, {self._input.path}", None
