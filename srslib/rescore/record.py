"""One log's way through the benchmark's protocol, in aggregate. See docs/records.md."""

from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from srslib import storage
from srslib.stats.interval import Interval

FORMAT_VERSION = 1
StepName = Literal["ratings", "cap", "same-day", "unspaced", "outliers", "split"]
CurveName = Literal["constant", "shape", "days-alone", "fsrs"]


class Step(Struct, frozen=True):
    name: StepName
    rows: int
    """How many are left after it."""
    log_loss_without: float | None
    """SM-2's, with this step alone skipped. None if it cannot be, or too few rows are left."""


class Curve(Struct, frozen=True):
    """Recall as ``due ** ((elapsed / interval) ** shape)``, fitted on each fold's training rows."""

    name: CurveName
    log_loss: float
    saving: Interval
    """SM-2's log loss under the benchmark's converter, minus this one."""
    due: float
    shape: float
    """Both as fitted for the last fold."""


class Band(Struct, frozen=True):
    """Scored reviews of like lateness: the days elapsed, as a multiple of SM-2's interval."""

    lateness: float
    reviews: int
    recalled: float
    converted: float
    refitted: float
    """The mean forecasts of the benchmark's converter, and of the curve with a fitted shape."""


class Walk(Struct, frozen=True):
    """All but the steps is empty if the protocol leaves too few rows to score."""

    rows: int
    ratings: list[int]
    """How many answers were Again, Hard, Good and Easy."""
    steps: list[Step]
    scores: dict[str, dict[str, float | None]] = field(default_factory=dict)
    """By model and metric, under the benchmark's names."""
    swap_cost: Interval | None = None
    """The log loss of Anki's model with Good and Easy swapped, minus that with them repaired."""
    curves: list[Curve] = field(default_factory=list)
    hindsight: float | None = None
    """SM-2's log loss under the one curve that best fits the scored rows themselves."""
    bands: list[Band] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.steps[-1].rows


class ProtocolRecord(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    source: str
    """The file's name, without its folder."""
    blob: str
    timezone: str
    day_start: str
    """Such as 04:00."""
    entries: int
    """Those that repeat another, or are no answer, are not among the walk's rows."""
    walk: Walk


def load(path: Path) -> ProtocolRecord:
    return storage.load(path, ProtocolRecord, FORMAT_VERSION)
