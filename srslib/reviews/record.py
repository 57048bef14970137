"""The scores of one review log, in aggregate. docs/records.md describes the format."""

from pathlib import Path

from msgspec import Struct

from srslib import storage
from srslib.stats.interval import Interval

FORMAT_VERSION = 1
METRICS = {
    "log_loss": "Log loss",
    "brier_score": "Brier score",
    "rmse_bins": "RMSE (bins)",
    "auc": "AUC",
    "ici": "ICI",
    "mean_bias": "Mean bias",
    "universal_metric": "Universal metric",
}
PROTOCOL = (
    "FSRS-6 has its default parameters; the benchmark's FSRS-6 row is fitted to each user.",
    "No review is dropped as an outlier, and a card's history is never cut short.",
    "After a reset a card starts again as new, and its earlier reviews still count.",
    "A card whose earliest reviews are missing counts as new at its first entry.",
    "Anki's SM-2 and half-life regression follow their own rules, not the benchmark's code.",
    "Intervals come from resampling cards; the benchmark resamples users.",
)
"""Where this evaluation departs from the benchmark's."""


class Scored(Struct, frozen=True):
    model: str
    metrics: dict[str, Interval]
    fitted: list[float]
    """The parameters of the last fold."""


class Bin(Struct, frozen=True):
    """A tenth of the reviews, taken in the order of one model's forecast."""

    model: str
    reviews: int
    forecast: float
    recalled: float


class Match(Struct, frozen=True):
    player: str
    referee: str
    value: float


class Conversion(Struct, frozen=True):
    """SM-2's intervals, read with another chance of recall on the due day."""

    recall_when_due: float
    mean_bias: float
    log_loss: float


class Record(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    source: str
    """The file's name, without its folder."""
    blob: str
    timezone: str
    day_start: int
    entries: int
    cards: int
    scored: int
    recalled: float
    ratings: list[int]
    """How many answers were Again, Hard, Good and Easy."""
    left_out: dict[str, int]
    seed: int
    resamples: int
    models: list[Scored]
    variants: list[Scored]
    """Models with one part changed. They are neither ranked nor used as referees."""
    calibration: list[Bin]
    cross_comparison: list[Match]
    conversions: list[Conversion]

    @property
    def ranked(self) -> list[Scored]:
        """The models, lowest log loss first."""
        return sorted(self.models, key=lambda scored: scored.metrics["log_loss"].value or 0)

    def value(self, model: str, metric: str) -> Interval:
        return next(s for s in self.models + self.variants if s.model == model).metrics[metric]


def load(path: Path) -> Record:
    return storage.load(path, Record, FORMAT_VERSION)
