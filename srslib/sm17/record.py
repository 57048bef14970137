"""The record of ``fsrs-vs-sm17``. docs/records.md describes the format."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from srslib import storage
from srslib.audit import consistency
from srslib.audit.record import Cell, Method, Problem
from srslib.migrations.steps import migrate_sm17
from srslib.sources.provenance import SM17_UPSTREAM, Provenance
from srslib.sources.snapshot import README, Snapshot
from srslib.stats.bootstrap import Estimate
from srslib.steps import Step

FORMAT_VERSION = 2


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


class Revision(Struct, kw_only=True):
    """The repository's files at one commit."""

    provenance: Provenance
    copy_of: str | None
    """The upstream commit that a plain folder was declared to be a copy of."""
    readme_blob: str
    blobs: list[str]
    """Of the result files. Their names are left out, since they name the users."""

    @staticmethod
    def of(snapshot: Snapshot, copy_of: str | None = None) -> "Revision":
        return Revision(
            provenance=snapshot.provenance,
            copy_of=copy_of,
            readme_blob=snapshot.blobs[README],
            blobs=sorted(snapshot.results.values()),
        )

    @property
    def inputs(self) -> object:
        """Equal for two records of the same data."""
        return self.readme_blob, self.blobs

    @property
    def commit(self) -> str | None:
        return self.provenance.commit or self.copy_of

    @property
    def url(self) -> str | None:
        """The web page of the audited commit, where that is known."""
        if self.copy_of:
            return f"{SM17_UPSTREAM}/commit/{self.copy_of}"
        return self.provenance.url_of(self.commit, SM17_UPSTREAM)


class Sm17Record(Revision, kw_only=True):
    format_version: int = FORMAT_VERSION
    method: Method
    users: int
    reviews: int
    cells: list[Cell]
    warnings: list[Problem]
    scores: list[Score]
    um: list[Match]
    um_plus: list[Match]
    steps: dict[str, Step] = {}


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
    if not record.scores:
        yield "it has no scores"


def load(path: Path) -> Sm17Record:
    return storage.load(path, Sm17Record, FORMAT_VERSION, _contradictions, migrate_sm17)
