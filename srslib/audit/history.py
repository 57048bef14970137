"""When each cell stopped and started reproducing."""

from collections import Counter
from dataclasses import dataclass, field

from srslib.audit.check import check_means, read_tables
from srslib.audit.files import Files, LoadedFiles, load_files, prefetch
from srslib.audit.history_record import CommitCounts, History, Moved, Spell
from srslib.audit.lineage import RowCells, follow, rows_of
from srslib.audit.naming import Names
from srslib.audit.record import Cell
from srslib.errors import InputError
from srslib.sources.headings import Weighting
from srslib.sources.printed import rounds_to
from srslib.sources.readme import Table
from srslib.sources.snapshot import README, Snapshot

_WEIGHTINGS: tuple[Weighting, ...] = ("plain", "weighted", "log")


@dataclass(frozen=True)
class _Version:
    """One version of a file: its means are all that the history keeps of it."""

    order: int
    commit: str
    blob: str
    means: dict[tuple[str, Weighting], float | None]


@dataclass
class _Thread:
    """One row, followed through its renames."""

    labels: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    blob: str | None = None
    spells: dict[str, Spell] = field(default_factory=dict)


def trace(tip: Snapshot, names: Names, since: str | None = None) -> History:
    """Check the means at every change up to ``tip``. An old commit may be unreadable."""
    snapshots = tip.source.history(tip, since)
    prefetch(snapshots)
    walk, steps = _Walk(), []
    files = LoadedFiles({}, {})
    readmes: dict[tuple[str, ...], list[Table]] = {}
    for snapshot in snapshots:
        place = snapshot.provenance
        try:
            blob = snapshot.require_files().blobs[README]
            files = load_files(snapshot, files.values())
            read = blob, *sorted(files.metrics)
            readmes = {read: readmes.get(read) or read_tables(snapshot, files.metrics)}
            cells = check_means(readmes[read], files, names).cells
        except InputError as error:
            if snapshot is snapshots[-1]:
                raise
            steps.append(CommitCounts(place.short, place.date, 0, 0, 0, str(error)))
            continue
        walk.advance(place.short, cells, files)
        counts = Counter(cell.status for cell in cells)
        steps.append(
            CommitCounts(
                place.short, place.date, len(cells), counts["differs"], counts["unchecked"]
            )
        )
    return History(since is None, steps, walk.spells, tip.source.beginning(tip))


class _Walk:
    def __init__(self) -> None:
        self.spells: list[Spell] = []
        self._threads: dict[RowCells, _Thread] = {}
        self._versions: dict[str, list[_Version]] = {}
        self._steps = 0

    def advance(self, commit: str, cells: list[Cell], files: Files) -> None:
        self._note_versions(commit, files)
        rows = rows_of(cells)
        earlier = follow(list(self._threads), rows)
        threads = {}
        for row in rows:
            before = earlier.get(row)
            thread = threads[row] = self._threads.pop(before) if before else _Thread()
            version = self._versions[row.first.file][-1] if row.first.file else None
            blob = version.blob if version else None
            file_moved = (
                version is not None and version.order == self._steps and blob != thread.blob
            )
            thread.labels.append(row.first.model)
            thread.files += [row.first.file] if row.first.file else []
            for metric in set(thread.spells) - set(row.cells):
                thread.spells.pop(metric).end(commit, "removed")
            for metric, cell in row.cells.items():
                old = before.cells.get(metric) if before else None
                readme_moved = old is None or old.published != cell.published
                moved: Moved = ("both" if readme_moved else "file") if file_moved else "readme"
                self._judge(thread, cell, commit, moved)
            thread.blob = blob
        for thread in self._threads.values():
            for spell in thread.spells.values():
                spell.end(commit, "removed")
        self._threads = threads
        self._steps += 1

    def _judge(self, thread: _Thread, cell: Cell, commit: str, moved: Moved) -> None:
        spell = thread.spells.get(cell.metric)
        if spell and cell.status == "reproduced":
            thread.spells.pop(cell.metric).end(commit, moved)
        elif spell and cell.status == "unchecked":
            # The thread keeps the spell: it goes on if the cell comes back still wrong.
            spell.end(commit, "unchecked")
        elif cell.status == "differs" and cell.file and cell.published:
            match = self._newest_match(thread, cell)
            latest = Spell(
                table=cell.table,
                model=cell.model,
                metric=cell.metric,
                file=cell.file,
                earlier_labels=[
                    name for name in dict.fromkeys(thread.labels) if name != cell.model
                ],
                published=cell.published,
                recomputed=cell.recomputed or 0.0,
                began=spell.began if spell else commit,
                cause=spell.cause if spell else moved if self._steps else "start",
                matches=match.commit if match else None,
                matches_blob=match.blob if match else None,
            )
            if spell:
                self.spells[self.spells.index(spell)] = latest
            else:
                self.spells.append(latest)
            thread.spells[cell.metric] = latest

    def _newest_match(self, thread: _Thread, cell: Cell) -> _Version | None:
        matches = [
            version
            for name in dict.fromkeys(thread.files)
            for version in self._versions[name]
            if (mean := version.means.get((cell.metric, cell.weighting))) is not None
            and rounds_to(mean, cell.published or "")
        ]
        return max(matches, key=lambda version: version.order, default=None)

    def _note_versions(self, commit: str, files: Files) -> None:
        for name, file in files.items():
            versions = self._versions.setdefault(name, [])
            if not versions or versions[-1].blob != file.blob:
                metrics = file.results.metrics
                means = {(m, w): file.mean(m, w) for m in metrics for w in _WEIGHTINGS}
                versions.append(_Version(self._steps, commit, file.blob, means))
