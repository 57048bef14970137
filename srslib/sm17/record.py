"""The record of ``fsrs-vs-sm17``. docs/records.md describes the format."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field

from srslib import storage
from srslib.audit import consistency
from srslib.audit.duel_record import Duel
from srslib.audit.record import Cell, Method, Problem
from srslib.metrics import describe
from srslib.sources.readme import key
from srslib.sources.snapshot import Provenance
from srslib.stats.bootstrap import Estimate
from srslib.steps import Step

FORMAT_VERSION = 2
UPSTREAM = "https://github.com/open-spaced-repetition/fsrs-vs-sm17"
ALPHA = 0.01
"""A test separates two algorithms if its corrected p is under this."""
HEAD_TO_HEAD = "head-to-head"
"""The metric of Wozniak's contest: each side's universal metric with the other as referee."""
ADVERSARY = "ADVERSARIAL"


class Score(Struct, frozen=True):
    algorithm: str
    metric: str
    plain: Estimate
    weighted: Estimate


class Match(Struct, frozen=True):
    """One player under one referee, averaged over users by their repetitions."""

    player: str
    referee: str
    value: float


class Contest(Struct, frozen=True):
    """A paired comparison, and the same gap with users weighted by their repetitions."""

    duel: Duel
    weighted_gap: Estimate

    @property
    def first_better(self) -> int:
        return self.duel.losses if describe(self.duel.metric).better == "higher" else self.duel.wins


class Sm17Record(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    provenance: Provenance
    copy_of: str | None
    """The upstream commit that a plain folder was declared to be a copy of."""
    method: Method
    readme_blob: str
    blobs: list[str]
    """Of the result files. Their names are left out, since they name the users."""
    users: int
    reviews: int
    effective_users: float
    largest_share: float
    users_holding_half: int
    cells: list[Cell]
    warnings: list[Problem]
    scores: list[Score]
    um: list[Match]
    um_plus: list[Match]
    champion: str | None
    """The newest FSRS, which is first in every contest."""
    contests: list[Contest]
    controls: list[Contest] = field(default_factory=list)
    """AVG, which has no model of memory, against SM-17."""
    head_to_head: list[Contest] = field(default_factory=list)
    """The champion, AVG and the adversary against SM-17, in Wozniak's contest."""
    users_with_cycle: int | None = None
    """Those for whom the contests of some three algorithms, the adversary aside, form a circle."""
    steps: dict[str, Step] = {}

    @property
    def inputs(self) -> object:
        """Equal for two records of the same data."""
        return self.readme_blob, self.blobs

    @property
    def families(self) -> list[list[Contest]]:
        """The tests that Holm's correction takes together."""
        return [self.contests, self.controls, self.head_to_head]

    @property
    def commit(self) -> str | None:
        return self.provenance.commit or self.copy_of

    @property
    def url(self) -> str | None:
        """The web page of the audited commit, where that is known."""
        if self.copy_of:
            return f"{UPSTREAM}/commit/{self.copy_of}"
        return self.provenance.url_of(self.commit, UPSTREAM)

    def score(self, label: str, metric: str) -> Score | None:
        scores = (s for s in self.scores if key(s.algorithm) == key(label) and s.metric == metric)
        return next(scores, None)

    def contest(self, first: str | None, second: str, metric: str) -> Contest | None:
        by_names = {
            (key(contest.duel.first), key(contest.duel.second), contest.duel.metric): contest
            for family in self.families
            for contest in family
        }
        return by_names.get((key(first or ""), key(second), metric))


def columns(um: list[Match], um_plus: list[Match]) -> dict[tuple[str, str], float]:
    """The README's universal-metric columns, by algorithm and column."""
    gathered: dict[tuple[str, str], list[float]] = {}
    for match in um:
        gathered.setdefault((match.player, "UM"), []).append(match.value)
    for match in um_plus:
        gathered.setdefault((match.player, "UM+ max"), []).append(match.value)
        gathered.setdefault((match.player, "UM+ mean"), []).append(match.value)
        gathered.setdefault((match.referee, "Opponent score"), []).append(match.value)
    return {
        place: max(values) if place[1] == "UM+ max" else sum(values) / len(values)
        for place, values in gathered.items()
    }


def _contradictions(record: Sm17Record) -> Iterator[str]:
    yield from consistency.of_cells(record.cells)
    if record.users != len(record.blobs) or record.users < 1:
        yield "it does not have one file for each user"
    compared = {name for c in record.contests for name in (c.duel.first, c.duel.second)}
    for name in sorted(compared - {score.algorithm for score in record.scores}):
        yield f"it compares {name!r}, which has no scores"


def load(path: Path) -> Sm17Record:
    return storage.load(path, Sm17Record, FORMAT_VERSION, _contradictions)
