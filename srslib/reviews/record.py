"""The scores of one review log, in aggregate. docs/records.md describes the format."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from srslib import storage
from srslib.metrics import describe
from srslib.stats.interval import Interval
from srslib.steps import Step

FORMAT_VERSION = 2
FSRS, ANKI, HLR, DUOLINGO_HLR = "FSRS-6", "Anki SM-2", "HLR by log loss", "HLR"
"""Models' names in a record. Plain "FSRS-6" has its defaults, and "HLR" Duolingo's loss."""
FITTED_FSRS, CALIBRATED_ANKI = "FSRS-6, fitted", "Anki SM-2, calibrated"
_LABELS = {FSRS: "FSRS-6, default parameters", DUOLINGO_HLR: "HLR by Duolingo's loss"}
Origin = Literal["option", "file", "guess", "default"]
"""Where a zone or a day's start came from. A guess rests on the collection's creation."""
METRICS = {
    name: describe(name).heading
    for name in (
        "log_loss",
        "brier_score",
        "rmse_bins",
        "auc",
        "ici",
        "mean_bias",
        "universal_metric",
    )
}
PROTOCOL = (
    "FSRS-6 is fitted as Anki's Optimize fits it. The benchmark has its own recipes.",
    "No review is dropped as an outlier, and a card's history is never cut short.",
    "After a reset a card starts again as new, and its earlier reviews still count.",
    "A card whose earliest reviews are missing counts as new at its first entry.",
    "Anki's SM-2 follows Anki's rules, and half-life regression uses our own optimiser.",
    "Intervals come from resampling cards; the benchmark resamples users.",
)
"""Where this evaluation departs from the benchmark's."""


class Scored(Struct, frozen=True):
    model: str
    metrics: dict[str, Interval]
    fitted: list[float]
    """The parameters of the last fold."""


class Block(Struct, frozen=True):
    """A sixth of the reviews, in order of time. The first only trains, and takes the remainder."""

    reviews: int
    recalls: int


class Refit(Struct, frozen=True):
    """A fitted model's log loss on the last four blocks, with the first block and without."""

    model: str
    with_first: float
    without_first: float


class Lead(Struct, frozen=True):
    model: str
    rival: str
    lead: Interval
    """The rival's log loss minus the model's, with a paired interval. Above 0, the model won."""


class Bin(Struct, frozen=True):
    """Reviews between two deciles of a model's forecast. Equal forecasts stay in one bin."""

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


class LogRecord(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    source: str
    """The file's name, without its folder."""
    blob: str
    timezone: str
    day_start: int
    day_start_minute: int = 0
    timezone_from: Origin | None = None
    day_start_from: Origin | None = None
    notes: list[str] = []
    """What had to be interpreted to read the log."""
    entries: int
    cards: int
    scored: int
    recalled: float
    ratings: list[int]
    """How many answers were Again, Hard, Good and Easy."""
    left_out: dict[str, int]
    seed: int
    resamples: int
    blocks: list[Block] = []
    refits: list[Refit] = []
    fsrs_lead: Interval | None = None
    """Anki SM-2's log loss minus default FSRS-6's. Above 0, FSRS did better."""
    leads: list[Lead] = []
    """Fitted FSRS-6's, over Anki's SM-2 with either converter and over its own defaults."""
    fsrs_fits: list[str] = []
    """What the optimiser could set for each fold: "all", "first stabilities" or "nothing"."""
    optimiser: str = ""
    """The version of ``fsrs-rs-python``."""
    models: list[Scored]
    variants: list[Scored]
    """Models with one part changed. They are neither ranked nor used as referees."""
    calibration: list[Bin]
    cross_comparison: list[Match]
    conversions: list[Conversion]
    steps: dict[str, Step] = {}

    @property
    def inputs(self) -> object:
        """Equal for two records of the same data."""
        return self.blob, self.timezone, self.day_start_time

    @property
    def by_name(self) -> dict[str, Scored]:
        return {scored.model: scored for scored in self.models + self.variants}

    @property
    def ranked(self) -> list[Scored]:
        """Lowest log loss first. Half-life regression is in it once, by log loss if so fitted."""
        second_fit = DUOLINGO_HLR if HLR in self.by_name else None
        main = (scored for scored in self.models if scored.model != second_fit)
        return sorted(main, key=lambda scored: scored.metrics["log_loss"].value or 0)

    @property
    def day_start_time(self) -> str:
        return f"{self.day_start:02}:{self.day_start_minute:02}"

    @property
    def has_both_outcomes(self) -> bool:
        return 0 < self.recalled < 1

    def value(self, model: str, metric: str) -> Interval:
        return self.by_name[model].metrics[metric]

    def lead(self, model: str, rival: str) -> Interval | None:
        leads = {(lead.model, lead.rival): lead.lead for lead in self.leads}
        return ({(FSRS, ANKI): self.fsrs_lead} | leads).get((model, rival))


def label(model: str) -> str:
    """A model's name for a reader."""
    return _LABELS.get(model, model)


def load(path: Path) -> LogRecord:
    return storage.load(path, LogRecord, FORMAT_VERSION)
