"""What changed between the audits of two commits."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct, field, structs

from srslib.audit import errata
from srslib.audit.files import Files, ResultFile
from srslib.audit.lineage import RowCells, follow, rows_of
from srslib.audit.record import Check
from srslib.markdown import count
from srslib.sources.provenance import Provenance
from srslib.stats import Estimate, Pair, compare_all

FORMAT_VERSION = 1
Versions = dict[str, tuple[ResultFile, ResultFile]]
"""The old and the new version of each file that both commits have, by its new name."""


class RowChange(Struct, frozen=True):
    change: Literal["added", "removed", "renamed"]
    table: str
    model: str
    was: str | None = None


class FileChange(Struct, frozen=True):
    change: Literal["added", "removed", "renamed", "changed", "unreadable"]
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
    """A file's plain mean at both commits, and the change for the users that both versions have.

    ``old`` and ``new`` are over all the users of each version, who may not be the same people.
    ``old_shared`` and ``new_shared`` are over the users of both, and so can be compared.
    """

    file: str
    metric: str
    old: float
    new: float
    shared_users: int
    changed_users: int
    paired: Estimate | None
    """None where the versions hold different datasets, whose user numbers mean other people."""
    old_users: int | None = None
    new_users: int | None = None
    old_shared: float | None = None
    new_shared: float | None = None

    def row(self) -> dict[str, str]:
        """Before and after are over the same users wherever the two versions share any."""
        change = self.paired
        before, after = self.old_shared, self.new_shared
        if before is None or after is None:
            before, after = self.old, self.new
        row = {"File": self.file, "Metric": self.metric}
        row |= {"Before": f"{before:z.6f}", "After": f"{after:z.6f}"}
        if change is None:
            return row | {
                "Change per user": "another dataset",
                "99% interval": "",
                "Users moved": "",
            }
        interval = "" if change.low is None else f"{change.low:+z.6f} to {change.high:+z.6f}"
        return row | {
            "Change per user": f"{change.value:+z.6f}",
            "99% interval": interval,
            "Users moved": f"{self.changed_users:,} of {self.shared_users:,}",
        }


class Redefinition(Struct, frozen=True):
    """A metric that moved in every file that has it, and in most of them alone."""

    metric: str
    files: int
    alone: int


class VerdictChange(Struct, frozen=True):
    claim: str
    statement: str
    old: str
    new: str


class Diff(Struct, kw_only=True):
    """What changed between two commits, with the fields of ``srslib diff --format json``."""

    format_version: int = FORMAT_VERSION
    old: Provenance
    new: Provenance
    rows: list[RowChange]
    files: list[FileChange]
    cells: list[CellChange]
    figures: list[Move]
    claims: list[VerdictChange] = field(default_factory=list)
    claims_compared: bool = False
    """Verdicts are the chapters', so they are compared only if those were run."""
    redefined: list[Redefinition] = field(default_factory=list)
    caveats: tuple[str, ...] = ()
    """The known faults of either version of a file whose figures moved."""

    def notes(self) -> list[str]:
        """What a reader must know before reading the figures that moved."""
        sentences = [
            f"The definition of {metric.metric} may have changed: it moved in all {metric.files:,} "
            f"files that have it at both commits, and in {metric.alone:,} of them no other metric "
            "did. Its values before and after may not be comparable."
            for metric in self.redefined
        ]
        fullest: dict[str, Move] = {}  # of each file, a metric that the most users have
        for move in sorted(self.figures, key=lambda move: -move.shared_users):
            fullest.setdefault(move.file, move)
        for file, move in sorted(fullest.items()):
            if move.paired is None:
                sentences.append(
                    f"{file} holds another dataset than before, so its means before and after "
                    "cannot be compared."
                )
            elif {move.old_users, move.new_users} - {move.shared_users, None}:
                sentences.append(
                    f"{file} had {count(move.old_users or 0, 'user')} and has {move.new_users:,}. "
                    f"Its means before and after are over the {move.shared_users:,} in both "
                    "versions."
                )
        return [*sentences, *self.caveats]

    def tables(self) -> dict[str, list[dict[str, str]]]:
        """Each table's rows of plain text, by its title."""
        return {
            "Rows": [
                {"Model": r.model, "Table": r.table, "Change": r.change, "Was": r.was or ""}
                for r in self.rows
            ],
            "Files": [{"File": f.file, "Change": f.change, "Was": f.was or ""} for f in self.files],
            "Cells": [
                {
                    "Model": cell.model,
                    "Table": cell.table,
                    "Metric": cell.metric,
                    "Before": f"{cell.old_printed}, {cell.old_status}",
                    "After": f"{cell.new_printed}, {cell.new_status}",
                }
                for cell in self.cells
            ],
            "Figures that moved (plain means)": [move.row() for move in self.figures],
            "Claims whose verdict changed": [
                {"Claim": c.statement, "Before": c.old, "After": c.new} for c in self.claims
            ],
        }


def compare(old: Check, old_files: Files, new: Check, new_files: Files) -> Diff:
    before, after = rows_of(old.cells), rows_of(new.cells)
    earlier = follow(before, after)
    rows = [
        RowChange("added", row.first.table, row.first.model) for row in after if row not in earlier
    ]
    rows += [
        RowChange("renamed", row.first.table, row.first.model, old_row.first.model)
        for row, old_row in earlier.items()
        if row.first.model != old_row.first.model
    ]
    rows += [
        RowChange("removed", row.first.table, row.first.model)
        for row in before
        if row not in earlier.values()
    ]
    forebear = _forebears(old_files, new_files, earlier)
    versions = {name: (old_files[was], new_files[name]) for name, was in forebear.items()}
    moves = _moves(versions)
    unreadable = {warning.subject for warning in new.warnings if warning.kind == "file"}
    return Diff(
        old=old.provenance,
        new=new.provenance,
        rows=rows,
        files=list(_file_changes(old_files, new_files, forebear, unreadable)),
        cells=[
            CellChange(c.table, c.model, c.metric, was.printed, c.printed, was.status, c.status)
            for row in after
            for c in row.cells.values()
            if row in earlier and (was := earlier[row].cells.get(c.metric))
            if (was.printed, was.status) != (c.printed, c.status)
        ],
        figures=moves,
        redefined=list(_redefinitions(versions, moves)),
        caveats=errata.caveats(file.blob for move in moves for file in versions[move.file]),
    )


def _forebears(old: Files, new: Files, earlier: dict[RowCells, RowCells]) -> dict[str, str]:
    """Each file's old name: its own, or that of a lost file with its content or its row."""
    lost = {file.blob: name for name, file in old.items() if name not in new}
    by_row = {row.first.file: was.first.file for row, was in earlier.items()}
    old_names = {}
    for name, file in new.items():
        was = name if name in old else lost.get(file.blob, by_row.get(name))
        if was and (was == name or was not in new):
            old_names[name] = was
    return old_names


def _file_changes(
    old: Files, new: Files, forebear: dict[str, str], unreadable: set[str]
) -> Iterator[FileChange]:
    for name, file in new.items():
        if name not in forebear:
            yield FileChange("added", name)
        elif forebear[name] != name:
            yield FileChange("renamed", name, forebear[name])
        elif old[name].blob != file.blob:
            yield FileChange("changed", name)
    for name in old:
        if name not in forebear.values():
            yield FileChange("unreadable" if name in unreadable else "removed", name)


def _moves(versions: Versions) -> list[Move]:
    moves: list[Move] = []
    pairs = {}
    for name, (old, new) in versions.items():
        if old.blob == new.blob:
            continue
        before, after = old.results.paired_with(new.results)
        comparable = before.same_cohort(after)  # if not, the same numbers mean other reviews
        for metric in sorted(before.metrics.keys() & after.metrics.keys()):
            gaps = after.metrics[metric] - before.metrics[metric]
            gaps = gaps[~np.isnan(gaps) & comparable]
            was, now = old.sample(metric, "plain"), new.sample(metric, "plain")
            if not gaps.any() and abs(now.mean - was.mean) <= 1e-12:
                continue
            if gaps.size:
                pairs[len(moves)] = Pair(after.metrics[metric], before.metrics[metric])
            moves.append(
                Move(
                    file=name,
                    metric=metric,
                    old=was.mean,
                    new=now.mean,
                    shared_users=len(gaps),
                    changed_users=int(np.count_nonzero(gaps)),
                    paired=None,
                    old_users=len(was.values),
                    new_users=len(now.values),
                )
            )
    for index, change in zip(pairs, compare_all(pairs.values()), strict=True):
        moves[index] = structs.replace(
            moves[index],
            paired=change.gap,
            old_shared=change.second_mean,
            new_shared=change.first_mean,
        )
    return moves


def _redefinitions(versions: Versions, moves: list[Move]) -> Iterator[Redefinition]:
    """A retrained model moves all its metrics. A changed formula moves one, for every model."""
    moved: dict[str, set[str]] = {name: set() for name in versions}
    for move in moves:
        if move.changed_users:
            moved[move.file].add(move.metric)
    shared = {
        name: old.results.metrics.keys() & new.results.metrics.keys()
        for name, (old, new) in versions.items()
        if old.results.same_cohort(new.results)
    }
    for metric in sorted({move.metric for move in moves}):
        files = [name for name, metrics in shared.items() if metric in metrics]
        alone = sum(moved[name] == {metric} and len(shared[name]) > 1 for name in files)
        if all(metric in moved[name] for name in files) and alone > max(len(files) / 2, 1):
            yield Redefinition(metric, len(files), alone)
