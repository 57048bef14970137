"""The two commits between which ``fsrs-vs-sm17`` changed the column that it reads for SM-17."""

from pathlib import Path

from msgspec import Struct

from srslib import storage
from srslib.errors import InputError
from srslib.sm17.record import Revision
from srslib.sm17.results import open_source
from srslib.sources.snapshot import Snapshot
from srslib.steps import Step

FORMAT_VERSION = 1
COMMITS = {
    "exp": "4c053a3d8402c460f1b7eb17b11f7d192d44d19c",
    "plain": "f0da55dc33465a571d086477ad19af224dd9cabe",
}
"""Neighbours: the first reads ``R (SM17)(exp)``, and the second ``R (SM17)``."""


class ColumnsRecord(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    revisions: dict[str, Revision]
    steps: dict[str, Step] = {}


def snapshots(exp: str | None, plain: str | None) -> dict[str, Snapshot]:
    """A git source is read at its commit, and a plain folder as it stands."""
    if exp is None or plain is None:
        raise InputError("exp_source and plain_source need each other: one clone can be both")
    sources = zip(COMMITS, map(open_source, (exp, plain)), strict=True)
    return {name: s.snapshot(None if s.kind == "folder" else COMMITS[name]) for name, s in sources}


def record_of(snapshots: dict[str, Snapshot], *, are_copies: bool = False) -> ColumnsRecord:
    """With ``are_copies``, a plain folder is declared to be a copy of its commit."""
    revisions = {}
    for name, snapshot in snapshots.items():
        is_copy = are_copies and snapshot.provenance.kind == "folder"
        revisions[name] = Revision.of(snapshot, COMMITS[name] if is_copy else None)
    return ColumnsRecord(revisions=revisions)


def load(path: Path) -> ColumnsRecord:
    return storage.load(path, ColumnsRecord, FORMAT_VERSION)
