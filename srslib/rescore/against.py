"""Hold a source's result files against rescored ones, user by user."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from srslib.arrays import Floats, Ints
from srslib.audit.check import check_means, read_tables
from srslib.audit.files import ResultFile, load_files
from srslib.audit.naming import Names
from srslib.audit.record import Cell
from srslib.errors import InputError
from srslib.rescore.run import Rescored, rescore
from srslib.rescore.verdict import (
    TOLERANCES,
    CellVerdict,
    FileVerdict,
    MetricVerdict,
    SourceVerdict,
)
from srslib.schedulers.named import MODELS
from srslib.sources.printed import like
from srslib.sources.results import Results, read_results
from srslib.sources.snapshot import Snapshot
from srslib.storage import cache_folder


class Published:
    """A source's files and cells. They are read first, so that a bad source wastes no long run."""

    def __init__(self, snapshot: Snapshot, names: Names, models: Iterable[str]) -> None:
        self.provenance = snapshot.provenance
        self.files = load_files(snapshot)
        for name in models:
            if name in self.files.unreadable:
                raise InputError(self.files.unreadable[name])
        self._cells: list[Cell] = []
        self._tables_unread = ""
        try:
            self._cells = check_means(read_tables(snapshot), self.files, names).cells
        except InputError as error:
            self._tables_unread = str(error)

    def judge(self, rescored: Rescored, selection: str | None) -> SourceVerdict:
        users = np.array(rescored.scored + rescored.too_few, dtype=np.int64)
        files = []
        for name, path in rescored.files.items():
            if name in self.files:
                ours = read_results(str(path), path.read_bytes())
                cells = [c for c in self._cells if c.file == name and c.status != "unchecked"]
                files.append(_judge_file(name, ours, self.files[name], users, cells))
        return SourceVerdict(
            provenance=self.provenance,
            selection=selection,
            scored=len(rescored.scored),
            too_few=len(rescored.too_few),
            damaged=len(rescored.damaged),
            files=files,
            absent=[name for name in rescored.files if name not in self.files],
            tables_unread=self._tables_unread,
        )


def verdict_on(
    snapshot: Snapshot, names: Names, dataset: Path, selection: str | None
) -> SourceVerdict:
    """Rescore every file that can be, in the cache, so that a later build resumes."""
    published = Published(snapshot, names, MODELS)
    models = [name for name in MODELS if name in published.files]
    if not models:
        raise InputError(
            f"{snapshot.provenance.source}: has no file that can be rescored ({', '.join(MODELS)})"
        )
    folder = hashlib.sha256(bytes(dataset.resolve())).hexdigest()[:16]
    rescored = rescore(dataset, models, cache_folder("rescored", folder), users=selection)
    if rescored.damaged:
        advice = "Mend these files, or leave their users out with --users. The rest is kept."
        raise InputError(*rescored.damaged.values(), advice)
    return published.judge(rescored, selection)


def _column(results: Results, metric: str) -> Floats:
    return results.metrics.get(metric, np.full(len(results.users), np.nan))


def _judge_file(
    name: str, ours: Results, file: ResultFile, users: Ints, cells: list[Cell]
) -> FileVerdict:
    is_rescored = np.isin(file.results.users, users)
    ours, theirs = ours.take(np.isin(ours.users, users)), file.results.take(is_rescored)
    our_shared, their_shared = ours.paired_with(theirs)
    same_size = our_shared.sizes == their_shared.sizes
    spellings = {metric: metric for metric in TOLERANCES if metric in file.results.metrics}
    agrees, metrics = same_size & bool(spellings), []
    for metric, spelt in spellings.items():
        our, their = _column(our_shared, metric), their_shared.metrics[spelt]
        gaps = np.abs(our - their).round(12)
        close = (gaps <= TOLERANCES[metric]) | (np.isnan(our) & np.isnan(their))
        largest = None if np.isnan(gaps).all() else float(np.nanmax(gaps))
        metrics.append(MetricVerdict(metric, int(close.sum()), largest))
        agrees &= close
    compared, agreeing = len(np.union1d(ours.users, theirs.users)), int(agrees.sum())
    mended = _with_our_lines(ours, file.results.take(~is_rescored), spellings)
    return FileVerdict(
        name=name,
        blob=file.blob,
        status="unchecked" if not compared else "agrees" if agreeing == compared else "differs",
        users=file.users,
        compared=compared,
        agreeing=agreeing,
        other_size=int((~same_size).sum()),
        only_ours=len(ours.users) - len(same_size),
        only_theirs=len(theirs.users) - len(same_size),
        metrics=metrics,
        unchecked_metrics=sorted(theirs.metrics.keys() - spellings.values()),
        cells=[
            _judge_cell(cell, mended) for cell in cells if cell.metric in mended.results.metrics
        ],
    )


def _with_our_lines(ours: Results, rest: Results, spellings: dict[str, str]) -> ResultFile:
    """The source's file as it would be with our lines in place of the rescored users' own."""
    columns = {
        spelt: np.append(_column(ours, metric), rest.metrics[spelt])
        for metric, spelt in spellings.items()
    }
    defined = {metric: values for metric, values in columns.items() if not np.isnan(values).all()}
    users, sizes = np.append(ours.users, rest.users), np.append(ours.sizes, rest.sizes)
    return ResultFile("", Results(users, sizes, defined))


def _judge_cell(cell: Cell, mended: ResultFile) -> CellVerdict:
    printed = cell.published or ""
    before, after = cell.recomputed or 0.0, mended.mean(cell.metric, cell.weighting) or 0.0
    return CellVerdict(
        cell.table, cell.model, cell.metric, printed, like(before, printed), like(after, printed)
    )
