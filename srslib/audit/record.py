"""The record: all that the audit of one commit computed. docs/records.md describes the format."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from srslib import storage
from srslib.audit import consistency
from srslib.sources.printed import PrintedNumber
from srslib.sources.readme import Weighting
from srslib.sources.snapshot import Provenance
from srslib.stats.bootstrap import Estimate

FORMAT_VERSION = 1
HEADLINE_METRICS = ("LogLoss", "RMSE(bins)", "AUC")
DUEL_METRICS = ("LogLoss", "RMSE(bins)")
GAP_PERCENTILES = (1, *range(5, 100, 5), 99)

Status = Literal["reproduced", "differs", "unchecked"]
Fit = Literal["whole", "altered", "part"]
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]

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

    def by(self, weighting: Weighting) -> Estimate:
        if weighting == "log":
            if self.log_weighted is None:
                raise LookupError("no table of this record is weighted by ln(size)")
            return self.log_weighted
        return self.weighted if weighting == "weighted" else self.plain


class File(Struct, frozen=True):
    name: str
    blob: str
    users: Count
    reviews: Count
    cohort: int | None
    """An index into the cohorts; None for a file with no users."""
    fit: Fit
    published: bool
    metrics: dict[str, MetricSummary]


class Cohort(Struct, frozen=True):
    """A set of users, each with a number of reviews."""

    users: Positive
    reviews: Positive
    effective_users: Annotated[float, Meta(gt=0)]
    """Kish's measure of how uneven the review weights are: (Σ size)² / Σ size²."""
    size_quantiles: list[float]
    review_shares: list[float]
    """The share of all reviews that the smallest 0%, 1%, … 100% of users hold."""

    @property
    def title(self) -> str:
        return f"{self.users:,} users, {self.reviews:,} reviews"


class Table(Struct, frozen=True):
    heading: str
    weighting: Weighting
    same_day: bool
    stated_users: int | None
    stated_reviews: int | None
    cohort: int | None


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
    """A warning: something other than a mean is wrong, or was not looked at."""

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
    ]
    subject: str
    """Stays the same from commit to commit for as long as the problem does."""
    message: str
    line: int | None = None
    """The line of the README, for a warning that has one."""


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


class Duel(Struct, frozen=True):
    """Two files on the same users. A gap is first minus second, so below zero first wins."""

    first: str
    second: str
    metric: str
    wins: Count
    ties: Count
    losses: Count
    gap: Estimate
    effect: float
    p: float
    p_holm: float
    gap_percentiles: list[float] = field(default_factory=list)
    wins_by_size: list[int] = field(default_factory=list)
    losses_by_size: list[int] = field(default_factory=list)
    gap_by_size: list[float] = field(default_factory=list)

    @property
    def users(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def share(self) -> float:
        """The share of users for whom the first is strictly better."""
        return self.wins / self.users

    def reversed(self) -> "Duel":
        ends = [None if end is None else -end for end in (self.gap.high, self.gap.low)]
        return structs.replace(
            self,
            first=self.second,
            second=self.first,
            wins=self.losses,
            losses=self.wins,
            gap=structs.replace(self.gap, value=-self.gap.value, low=ends[0], high=ends[1]),
            effect=-self.effect,
            gap_percentiles=[-gap for gap in self.gap_percentiles[::-1]],
            wins_by_size=self.losses_by_size,
            losses_by_size=self.wins_by_size,
            gap_by_size=[-gap for gap in self.gap_by_size],
        )


def find_duel(duels: list[Duel], first: str | None, second: str | None, metric: str) -> Duel | None:
    for duel in duels:
        if duel.metric == metric and {duel.first, duel.second} == {first, second}:
            return duel if duel.first == first else duel.reversed()
    return None


class Rank(Struct, frozen=True):
    file: str
    metric: str
    rank: int
    best: int
    worst: int


class SizeBand(Struct, frozen=True):
    users: Count
    smallest: int
    largest: int


class League(Struct, frozen=True):
    """The files of one cohort that are compared with each other."""

    cohort: int
    files: list[str]
    bands: list[SizeBand]
    ranks: list[Rank]


class Group(Struct, frozen=True):
    """Some users, in aggregate. A group of very few gives its count alone."""

    users: Count
    median_size: float | None = None
    median_gap: float | None = None
    median_baseline: float | None = None
    """The median log loss of AVG: low where nearly every review has the same outcome."""
    one_outcome: int | None = None


class Upset(Struct, frozen=True):
    """The users for whom an SM-2 variant has a lower log loss than FSRS, and the rest."""

    file: str
    rival: str
    winners: Group
    others: Group


class BandDuel(Struct, frozen=True):
    """Two files' log losses, among the users whose numbers of reviews lie in one band."""

    first: str
    second: str
    band: tuple[int, int | None]
    """The least number of reviews in the band, and the least in the next if there is one."""
    users: Count
    wins: Count
    gap_percentiles: list[float]
    """The 10th, 50th and 90th, of first minus second."""


class Step(Struct, frozen=True):
    commit: str
    """The first seven digits of its id."""
    date: str | None
    cells: int
    differing: int
    unchecked: int
    unreadable: str = ""


class Spell(Struct, kw_only=True):
    """A run of commits in which one cell did not reproduce, under its latest names."""

    table: str
    model: str
    metric: str
    file: str
    earlier_labels: list[str]
    published: PrintedNumber
    recomputed: float
    began: str
    cause: Literal["file", "readme", "both", "start"]
    ended: str | None = None
    ending: Literal["file", "readme", "both", "removed", "unchecked"] | None = None
    matches: str | None = None
    """The commit that brought in the newest earlier version that fits the printed number."""
    matches_blob: str | None = None


class History(Struct, frozen=True):
    complete: bool
    """Whether it starts at the source's first commit."""
    steps: list[Step]
    spells: list[Spell]
    source_begins: Provenance | None = None
    """The oldest commit that the source has. Early records lack it."""

    @property
    def beginning(self) -> str:
        """Sentences on where the source's history begins, and so on what was not looked at."""
        first, oldest = self.steps[0], self.source_begins
        start = f"commit {first.commit} of {first.date}" if first.date else "the present files"
        if oldest is None or oldest.commit is None:
            return f"This history begins at {start}. Nothing earlier was checked."
        text = f"The source's history begins at commit {oldest.short} of {oldest.date}."
        if oldest.mirror_commit:
            text += " It is a mirror, so upstream may have older commits, which were not checked."
        return text if self.complete else f"{text} This check starts at {start}."

    def open_spell(self, cell: Cell) -> Spell | None:
        names = (cell.table, cell.model, cell.metric)
        lasting = (spell for spell in self.spells if spell.ended is None)
        return next((s for s in lasting if (s.table, s.model, s.metric) == names), None)


class Method(Struct, frozen=True):
    seed: int
    resamples: int
    level: float
    versions: dict[str, str]


class Record(Check, kw_only=True):
    format_version: int = FORMAT_VERSION
    method: Method
    leagues: list[League]
    duels: list[Duel]
    upsets: list[Upset]
    history: History | None = None
    fitting: list[BandDuel] = field(default_factory=list)

    def duel(self, first: str | None, second: str | None, metric: str = "LogLoss") -> Duel | None:
        """Two files by name, or None if this record did not compare them."""
        return find_duel(self.duels, first, second, metric)


def load(path: Path) -> Record:
    return storage.load(path, Record, FORMAT_VERSION, consistency.of_record)
