"""What changed between the audits of two commits."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct

from srslib.audit.files import Files, ResultFile
from srslib.audit.lineage import RowCells, continued, follow, rows_of
from srslib.audit.record import Check
from srslib.sources.snapshot import Provenance
from srslib.stats.bootstrap import Estimate, Sample, estimate

FORMAT_VERSION = 1


class RowChange(Struct, frozen=True):
    change: Literal["added", "removed", "renamed"]
    table: str
    model: str
    was: str | None = None


class FileChange(Struct, frozen=True):
    change: Literal["added", "removed", "renamed", "changed"]
    file: str
    was: str | None = None


class CellChange(Struct, frozen=True):
    """A cell whose printed text or verdict is another."""

    table: str
    model: str
    metric: str
    old_printed: str
    new_printed: str
    old_status: str
    new_status: str


class Move(Struct, frozen=True):
    """A file's plain mean at both commits, and the change for the users that both versions have."""

    file: str
    metric: str
    old: float
    new: float
    shared_users: int
    changed_users: int
    paired: Estimate | None
    """None where the versions hold different datasets, whose user numbers mean other people."""


class VerdictChange(Struct, frozen=True):
    claim: str
    statement: str
    old: str
    new: str


class Diff(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    old: Provenance
    new: Provenance
    rows: list[RowChange]
    files: list[FileChange]
    cells: list[CellChange]
    figures: list[Move]
    claims: list[VerdictChange]


def compare(
    old: Check, old_files: Files, new: Check, new_files: Files, claims: list[VerdictChange]
) -> Diff:
    before, after = rows_of(old.cells), rows_of(new.cells)
    earlier = follow(before, after)
    rows = [
        RowChange("added", row.first.table, row.first.model) for row in after if row not in earlier
    ]
    rows += [
        RowChange("renamed", row.first.table, row.first.model, was.first.model)
        for row, was in earlier.items()
        if row.first.model != was.first.model
    ]
    rows += [
        RowChange("removed", row.first.table, row.first.model)
        for row in before
        if row not in earlier.values()
    ]
    forebear = _forebears(old_files, new_files, earlier)
    return Diff(
        old=old.provenance,
        new=new.provenance,
        rows=rows,
        files=list(_file_changes(old_files, new_files, forebear)),
        cells=[
            CellChange(c.table, c.model, c.metric, was.printed, c.printed, was.status, c.status)
            for c, was in continued(after, earlier)
            if (was.printed, was.status) != (c.printed, c.status)
        ],
        figures=_moves({name: (old_files[was], new_files[name]) for name, was in forebear.items()}),
        claims=claims,
    )


def _forebears(old: Files, new: Files, earlier: dict[RowCells, RowCells]) -> dict[str, str]:
    """Each file's old name: its own, or that of a lost file with its content or its row."""
    lost = {file.blob: name for name, file in old.items() if name not in new}
    by_row = {row.first.file: was.first.file for row, was in earlier.items()}
    found = {}
    for name, file in new.items():
        was = name if name in old else lost.get(file.blob, by_row.get(name))
        if was and (was == name or was not in new):
            found[name] = was
    return found


def _file_changes(old: Files, new: Files, forebear: dict[str, str]) -> Iterator[FileChange]:
    for name, file in new.items():
        if name not in forebear:
            yield FileChange("added", name)
        elif forebear[name] != name:
            yield FileChange("renamed", name, forebear[name])
        elif old[name].blob != file.blob:
            yield FileChange("changed", name)
    yield from (FileChange("removed", name) for name in old if name not in forebear.values())


def _moves(versions: dict[str, tuple[ResultFile, ResultFile]]) -> list[Move]:
    found = []
    for name, (old, new) in versions.items():
        if old.blob == new.blob:
            continue
        a, b = old.results, new.results
        _, there, here = np.intersect1d(a.users, b.users, True, return_indices=True)
        if 2 * (a.sizes[there] == b.sizes[here]).sum() <= len(here):
            here, there = here[:0], there[:0]  # another dataset: nobody can be paired
        for metric in sorted(a.metrics.keys() & b.metrics.keys()):
            gaps = b.metrics[metric][here] - a.metrics[metric][there]
            gaps = gaps[~np.isnan(gaps)]
            means = old.sample(metric, "plain").mean, new.sample(metric, "plain").mean
            if gaps.any() or abs(means[1] - means[0]) > 1e-12:
                found.append((name, metric, means, gaps))
    paired = iter(estimate([Sample.of(gaps) for *_, gaps in found if gaps.size]))
    return [
        Move(name, metric, *means, len(g), int((g != 0).sum()), next(paired) if g.size else None)
        for name, metric, means, g in found
    ]
