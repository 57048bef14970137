"""One learner's review log, as a chapter reads it."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pandas as pd
from msgspec import Struct, structs

from srslib import records
from srslib.citing.model import Basis, Input, Origin
from srslib.errors import InputError
from srslib.migrations.protocol import with_protocol
from srslib.reviews.record import ANKI, FSRS, Bin, Block, Conversion, LogRecord, Match, Refit, label
from srslib.reviews.table import read_reviews
from srslib.sources.git import blob_id


class LogSummary(NamedTuple):
    """What ``srslib score`` read, and how."""

    source: str
    """The file's name."""
    entries: int
    cards: int
    scored: int
    """How many reviews were forecast."""
    recalled: float
    """The share of those that were recalled."""
    left_out: dict[str, int]
    """The other entries, counted by the reason."""
    timezone: str
    day_start: str
    """Such as 04:00."""
    is_clock_assumed: bool
    """Whether the zone or the day's start came neither from the file nor from the reader."""
    notes: list[str]
    """What had to be interpreted to read the log."""
    resamples: int
    """Of cards, behind each interval."""
    fsrs_fits: list[str]
    """What Anki's optimiser set for each fold: "all", "first stabilities" or "nothing"."""
    optimiser: str
    """The version of ``fsrs-rs-python``."""


class ReviewLog:
    """The reader's own log or the book's example, with what ``srslib score`` makes of it.

    A part that a record of version 1 lacks comes as an empty table.
    """

    def __init__(
        self,
        path: str | None,
        timezone: str | None,
        day_start: int | str | None,
        record: str | None,
        protocol: str | None = None,
    ) -> None:
        self._path, self._record_path = Path(path) if path else None, record
        self._protocol_path = protocol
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

    def summary(self) -> LogSummary:
        """Its counts and its clock."""
        record = self.record
        facts = {name: getattr(record, name, None) for name in LogSummary._fields}
        is_assumed = not {record.timezone_from, record.day_start_from} <= {"option", "file"}
        return LogSummary(**facts)._replace(  # type: ignore[arg-type]
            day_start=record.day_start_time, is_clock_assumed=is_assumed
        )

    def models(self) -> pd.DataFrame:
        """A row per ``model``, with its ``label`` for a reader, and whether it is ``ranked``.

        The ranked ones come first, by log loss. The others are variants of half-life regression.
        """
        ranked = [scored.model for scored in self.record.ranked]
        names = pd.Index(list(dict.fromkeys([*ranked, *self.record.by_name])), name="model")
        return pd.DataFrame({"label": names.map(label), "ranked": names.isin(ranked)}, names)

    def scores(self) -> pd.DataFrame:
        """Each model's metrics, as :func:`srslib.scores` gives them, and ``universal_metric``."""
        rows = [
            (model, metric, score.value, score.low, score.high)
            for model, scored in self.record.by_name.items()
            for metric, score in scored.metrics.items()
        ]
        return _intervals(rows, ["model", "metric"])

    def leads(self) -> pd.DataFrame:
        """A ``rival``'s log loss minus that of a ``model`` of FSRS, with its paired 99% interval.

        The columns are ``value``, ``low`` and ``high``. Above zero, FSRS did better.
        """
        pairs = [*((lead.model, lead.rival) for lead in self.record.leads), (FSRS, ANKI)]
        rows = [(*p, x.value, x.low, x.high) for p in pairs if (x := self.record.lead(*p))]
        return _intervals(rows, ["model", "rival"])

    def blocks(self) -> pd.DataFrame:
        """The ``reviews`` and ``recalls`` of each sixth of the log. The first only trains."""
        return _frame(self.record.blocks, Block)

    def refits(self) -> pd.DataFrame:
        """A fitted ``model``'s log loss on the last four sixths.

        It is trained ``with_first`` and ``without_first``, which is the first sixth.
        """
        return _frame(self.record.refits, Refit)

    def calibration(self) -> pd.DataFrame:
        """A row per ``model`` and tenth of its forecasts, with equal forecasts kept together.

        It has the number of ``reviews``, their mean ``forecast``, and the share ``recalled``.
        """
        return _frame(self.record.calibration, Bin)

    def cross_comparison(self) -> pd.DataFrame:
        """The ``value`` of the universal metric, by count, for each ``player`` and ``referee``."""
        return _frame(self.record.cross_comparison, Match)

    def conversions(self) -> pd.DataFrame:
        """SM-2's ``mean_bias`` and ``log_loss``, if the converter assumes ``recall_when_due``."""
        return _frame(self.record.conversions, Conversion)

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
            record = records.load("reviews", self._record_path)
        else:
            from srslib.reviews.run import score

            record = score(self._path, self._zone, self._day_start)
        return with_protocol(record, Path(self._protocol_path)) if self._protocol_path else record

    @cached_property
    def _input(self) -> Input:
        if self._path:
            return Input(self._path.name, blob_id(self._path.read_bytes()))
        return Input(self.record.source, self.record.blob)

    @property
    def credit(self) -> tuple[str, None]:
        return "one learner's log" if self.is_example else f"your log, {self._input.path}", None


def _frame(rows: Iterable[Struct], kind: type[Struct]) -> pd.DataFrame:
    return pd.DataFrame(map(structs.astuple, rows), columns=kind.__struct_fields__)


def _intervals(rows: Iterable[tuple[object, ...]], index: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=[*index, "value", "low", "high"])
    return table.set_index(index).astype(float)
