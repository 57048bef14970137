"""How a notebook opens ``fsrs-vs-sm17``."""

from pathlib import Path
from typing import NamedTuple

from srslib.book.stamp import stamp_of
from srslib.errors import InputError
from srslib.records import Context
from srslib.report.check import origin
from srslib.sm17.record import UPSTREAM, Sm17Record
from srslib.sources.snapshot import README, Snapshot, Source


class Sm17Audit(NamedTuple):
    record: Sm17Record
    snapshot: Snapshot | None
    """The per-user files, if there is a source."""
    is_stored: bool

    def stamp(self) -> None:
        copy, commit = self.record.copy_of, (self.record.commit or "")[:7]
        data = f"a copy of fsrs-vs-sm17 at {commit}" if copy else origin(self.record.provenance)
        stamp_of(data, f"--sm17-commit {commit}" if self.is_stored else "")


def open_sm17(source: str | Path | None, commit: str | int | None, path: str | None) -> Sm17Audit:
    """From a notebook's parameters, which work as those of :func:`srslib.load` do."""
    if source is None and commit is None:
        return Sm17Audit(Context(sm17=path).sm17, None, is_stored=path is None)
    snapshot = Source(str(source or UPSTREAM), ".json").snapshot(commit)
    if path is None:
        from srslib.sm17.run import audit

        return Sm17Audit(audit(snapshot), snapshot, is_stored=False)
    record = Context(sm17=path).sm17
    blobs = snapshot.blobs[README], sorted(snapshot.results.values())
    if (record.readme_blob, record.blobs) != blobs:
        raise InputError(f"{path}: the record is of other files than the source has")
    return Sm17Audit(record, snapshot, is_stored=False)
