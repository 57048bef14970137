"""The record: all that the audit of one commit computed. docs/records.md describes the format."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from srslib.audit.duel_record import Duel, League
from srslib.audit.history_record import History
from srslib.sources.headings import Weighting
from srslib.sources.printed import PrintedNumber
from srslib.sources.provenance import Provenance
from srslib.stats.bootstrap import Estimate
from srslib.steps import Step
from srslib.storage import Count, Positive

FORMAT_VERSION = 2
DUEL_METRICS = ("LogLoss", "RMSE(bins)")
GAP_PERCENTILES = (1, *range(5, 100, 5), 99)

Status = Literal["reproduced", "differs", "unchecked"]
Fit = Literal["whole", "altered", "part"]

MEAN_IDS: dict[Weighting, str] = {
    "plain": "mean",
    "weighted": "weighted-mean",
    "log": "log-weighted-mean",
}
"""How a figure's id ends, for each weighting."""
MEAN_NAMES: dict[Weighting, str] = {
    "plain": "plain mean",
    "weighted": "review-weighted mean",
    "log": "mean weighted by ln(reviews)",
}


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


class MetricSummary(Struct, frozen=True, omit_defaults=True):
    users: Count
    plain: Estimate
    weighted: Estimate
    median: float
    quantiles: list[float]
    """Percentiles 0 to 100 over users, for the headline metrics."""
    log_weighted: Estimate | None = None
    """Computed only if the README has a table that is weighted so."""


class File(Struct, frozen=True):
    name: str
    blob: str
    users: Count
    reviews: Count
    cohort: int | None
    """An index into the cohorts; None for a file with no users."""
    fit: Fit
    published: bool
    metrics: dict[str, MetricSummary] = field(default_factory=dict)
    """Only a record has them, as a check resamples no more than the README prints."""
    left_out: dict[str, int] = field(default_factory=dict)
    """For each metric that it leaves users out of, how many. Such a metric has no summary."""


class Cohort(Struct, frozen=True):
    """A set of users, each with a number of reviews."""

    users: Positive
    reviews: Positive
    effective_users: Annotated[float, Meta(gt=0)]
    """Kish's measure of how uneven the review weights are: (Σ size)² / Σ size²."""
    size_quantiles: list[float]
    review_shares: list[float]
    """The share of all reviews that the smallest 0%, 1%, … 100% of users hold."""


class Table(Struct, frozen=True):
    heading: str
    weighting: Weighting
    same_day: bool
    stated_users: int | None
    stated_reviews: int | None
    cohort: int | None
    line: int = 0
    """That of its header."""


class Cell(Struct, kw_only=True):
    """One published number beside its recomputation. ``status`` judges the mean alone."""

    table: str
    model: str
    metric: str
    file: str | None
    published: PrintedNumber | None
    recomputed: float | None = None
    status: Status
    reason: str = ""
    weighting: Weighting
    same_day: bool
    line: int
    inferred: bool = False
    """The file was found by its numbers, as no name led to one."""
    other_candidates: list[str] = field(default_factory=list)
    bold: bool = False
    published_half_width: PrintedNumber | None = None
    half_width: float | None = None
    half_width_allowance: float | None = None
    half_width_status: Status = "unchecked"
    rank: int | None = None
    corrected_rank: int | None = None
    bold_changes: bool = False
    would_fit: list[str] = field(default_factory=list)
    low: float | None = None
    high: float | None = None
    """The ends of our interval, of which ``half_width`` is half the length."""
    lopsided: bool = False
    """One end is so much farther from the mean than the other that a ± misleads."""

    @property
    def printed(self) -> str:
        spread = f"±{self.published_half_width}" if self.published_half_width else ""
        return f"{self.published}{spread}" if self.published else "N/A"

    @property
    def place(self) -> tuple[bool, Weighting]:
        """What makes two tables the same table, whatever their headings."""
        return self.same_day, self.weighting


class Problem(Struct, frozen=True):
    """Something other than a mean is wrong, or was not looked at."""

    kind: Literal[
        "half-width",
        "bold",
        "total",
        "cohort",
        "duplicate",
        "unread",
        "skipped",
        "file",
        "undefined",
        "order",
        "arrow",
        "digits",
    ]
    subject: str
    """Stays the same from commit to commit for as long as the problem does."""
    message: str
    line: int | None = None
    """The line of the README, for a problem that has one."""
    fault: bool = True
    """It puts something printed in doubt, and so fails the check. The others are warnings."""


class Correction(Struct, frozen=True):
    table: str
    line: int
    row: str


class Check(Struct, kw_only=True):
    """A README against its files."""

    provenance: Provenance
    readme_blob: str
    cohorts: list[Cohort]
    tables: list[Table]
    skipped_tables: list[str]
    files: list[File]
    cells: list[Cell]
    warnings: list[Problem]
    corrections: list[Correction]
    notes: list[str] = field(default_factory=list)
    """Sentences on what is worth knowing and is no fault, such as a choice between two files."""
    unjudged_columns: list[str] = field(default_factory=list)
    """The headings of those that no result file gives, such as Parameters."""

    def file(self, name: str | None) -> File | None:
        return next((file for file in self.files if file.name == name), None)

    def having(self, status: Status) -> list[Cell]:
        return [cell for cell in self.cells if cell.status == status]

    @property
    def counts(self) -> Counter[Status]:
        return Counter(cell.status for cell in self.cells)

    @property
    def unpublished(self) -> list[File]:
        return [file for file in self.files if not file.published]


class Method(Struct, frozen=True):
    seed: int
    resamples: int
    level: float
    versions: dict[str, str]


class Record(Check, kw_only=True):
    """The stored form of an :class:`srslib.Audit`."""

    format_version: int = FORMAT_VERSION
    method: Method
    leagues: list[League]
    duels: list[Duel]
    history: History | None = None
    steps: dict[str, Step] = field(default_factory=dict)

    @property
    def inputs(self) -> object:
        """Equal for two records of the same files."""
        return self.readme_blob, {file.name: file.blob for file in self.files}
