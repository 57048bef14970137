"""The records that a notebook or a topic reads."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from srslib import storage

if TYPE_CHECKING:
    from srslib.audit import later
    from srslib.audit import record as audit
    from srslib.rescore import record as protocol
    from srslib.rescore import verdict
    from srslib.reviews import record as reviews
    from srslib.sm17 import record as sm17
    from srslib.sources.snapshot import Snapshot
    from srslib.topics.workload import record as learners


class Kind(NamedTuple):
    file: str
    module: str
    """It has the record's ``load``."""


KINDS = {
    "record": Kind("srs-benchmark.json", "srslib.audit.record"),
    "later": Kind("later-tables.json", "srslib.audit.later"),
    "learners": Kind("real-learners.json", "srslib.topics.workload.record"),
    "sm17": Kind("fsrs-vs-sm17.json", "srslib.sm17.record"),
    "reviews": Kind("review-log.json", "srslib.reviews.record"),
    "protocol": Kind("protocol.json", "srslib.rescore.record"),
    "rescored": Kind("rescored.json", "srslib.rescore.verdict"),
}


class Context:
    """Records by kind, each opened on first use.

    One is given as itself, as its path, as a function that makes it, or as None for the one in
    ``data/``. A record that was not named cannot be read, so a notebook that forgets to declare
    a parameter fails and does not quietly show the stored commit beside another.
    """

    def __init__(self, **records: object) -> None:
        self._records = records
        self._stored: dict[str, Any] = {}

    @classmethod
    def of(cls, **records: object) -> "Context":
        """The records given, and the stored ones for the rest."""
        return cls(**dict.fromkeys(KINDS) | records)

    def given(self, kind: str) -> Any:
        """The record of a kind, or None if the stored one stands in for it."""
        record = self._records[kind]
        if isinstance(record, str | Path):
            record = self._records[kind] = _load(kind, Path(record))
        elif callable(record):
            record = self._records[kind] = record()
        return record

    def all_given(self) -> dict[str, object]:
        return {kind: record for kind in self._records if (record := self.given(kind))}

    def _open(self, kind: str) -> Any:
        if self.given(kind) is None and kind not in self._stored:
            self._stored[kind] = _load(kind, storage.bundled("data") / KINDS[kind].file)
        return self.given(kind) or self._stored[kind]

    @property
    def record(self) -> "audit.Record":
        return self._open("record")

    @property
    def later(self) -> "later.LaterTables":
        return self._open("later")

    @property
    def learners(self) -> "learners.LearnersRecord":
        return self._open("learners")

    @property
    def sm17(self) -> "sm17.Sm17Record":
        return self._open("sm17")

    @property
    def reviews(self) -> "reviews.LogRecord":
        return self._open("reviews")

    @property
    def protocol(self) -> "protocol.ProtocolRecord":
        return self._open("protocol")

    @property
    def rescored(self) -> "verdict.SourceVerdict | None":
        """None unless the run had the benchmark's dataset: no such record is stored."""
        return self.given("rescored")


def learners_of(record: "audit.Record", snapshot: "Snapshot | None") -> Callable[[], object] | None:
    """The simulation of a commit's users, to be run only if it is read."""

    def simulate() -> object:
        from srslib.topics.workload.learners import record_of

        return snapshot and record_of(record, snapshot)

    return simulate if snapshot else None


def _load(kind: str, path: Path) -> object:
    return import_module(KINDS[kind].module).load(path)
