"""Hold a source's result files against rescored ones, user by user."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from srslib.arrays import Bools, Floats
from srslib.audit.check import check_means, read_tables
from srslib.audit.files import ResultFile, load_files
from srslib.audit.naming import Names
from srslib.audit.record import Cell
from srslib.errors import InputError
from srslib.rescore.dataset import User, asked_for, user_id
from srslib.rescore.run import Rescored, rescore
from srslib.rescore.verdict import (
    OPTIMISER_STRAYS,
    OPTIMISER_TOLERANCE,
    TOLERANCES,
    CellVerdict,
    FileVerdict,
    MetricVerdict,
    SourceVerdict,
    optimiser_drift,
)
from srslib.schedulers.fsrs_fitted import optimiser_version
from srslib.schedulers.named import MODELS, OPTIMISED
from srslib.sources.printed import like
from srslib.sources.results import Results, read_results
from srslib.sources.snapshot import README, Snapshot
from srslib.storage import cache_folder

_FSRS6_RULE = "a same-day Hard never lowers stability, as in upstream's later code"
_RULES = {
    "FSRS-5-dry-run": "the defaults have four decimals, as in upstream's pinned code",
    "FSRS-5-dry-run-published": "the defaults have five decimals, as in the published file's run",
    "FSRS-6-default": _FSRS6_RULE,
    "FSRS-6-default-short": _FSRS6_RULE,
    "FSRS-6-default-early": "a same-day Hard can lower stability, as in upstream's earlier code",
    "Anki-dry-run": "Good and Easy take each other's formula, a fault of upstream's pinned code",
    "Anki-default": "Good and Easy each have their own formula, as in upstream's later code",
}
_OTHER_RULE = {
    "FSRS-5-dry-run": "FSRS-5-dry-run-published",
    "FSRS-6-default": "FSRS-6-default-early",
    "FSRS-6-default-short": "FSRS-6-default-early",
    "Anki-dry-run": "Anki-default",
    "Anki-default": "Anki-dry-run",
}
"""For a file's name, the other model that upstream may have written under it."""

Rescorer = Callable[[Mapping[str, str], Path], Rescored]
"""It scores the run's users with these models, into this folder."""


class Published:
    """A source's files and cells. They are read first, so that a bad source wastes no long run."""

    def __init__(self, snapshot: Snapshot, names: Names) -> None:
        self.provenance = snapshot.provenance
        self.files = load_files(snapshot)
        self._cells: list[Cell] = []
        self._tables_unread = "" if README in snapshot.blobs else f"There is no {README}."
        try:
            if not self._tables_unread:
                self._cells = check_means(read_tables(snapshot), self.files, names).cells
        except InputError as error:
            self._tables_unread = str(error)

    def judge(
        self, run: Rescorer, models: Mapping[str, str], out: Path, selection: str | None
    ) -> tuple[Rescored, SourceVerdict]:
        """Rescore and compare. A file that differs is tried under upstream's other rule too."""
        for name in models:
            if name in self.files.unreadable:
                raise InputError(self.files.unreadable[name])
        rescored = run(models, out)
        files = self._judge_files(rescored, models, selection)
        differing = (name for name, file in files.items() if file.status == "differs")
        others = {n: _OTHER_RULE[n] for n in differing if n in _OTHER_RULE and models[n] == n}
        if others:
            again = run(others, out / ".rescore" / "other-rules")
            for name, file in self._judge_files(again, others, selection).items():
                files[name] = max(files[name], file, key=lambda file: file.agreeing)
        return rescored, SourceVerdict(
            provenance=self.provenance,
            selection=selection,
            scored=len(rescored.scored),
            too_few=len(rescored.too_few),
            damaged=len(rescored.damaged),
            files=list(files.values()),
            absent=[name for name in models if name not in self.files],
            tables_unread=self._tables_unread,
        )

    def _judge_files(
        self, rescored: Rescored, models: Mapping[str, str], selection: str | None
    ) -> dict[str, FileVerdict]:
        users, verdicts = {*rescored.scored, *rescored.too_few}, {}
        chosen = users | rescored.damaged.keys()
        for name in (name for name in rescored.files if name in self.files):
            path, file, model = rescored.files[name], self.files[name], models[name]
            ours = read_results(str(path), path.read_bytes())
            cells = [c for c in self._cells if c.file == name and c.status != "unchecked"]
            verdict = _judge_file(name, ours, file, users, cells)
            if verdict.status == "differs" and model in OPTIMISED:
                verdict = _judge_file(name, ours, file, users, cells, optimiser_version())
            asked = asked_for(_ids(file.results), selection, len(chosen))
            verdicts[name] = replace(
                verdict,
                uncompared=len(set(asked) - chosen),
                rescored_as=model,
                rule=_RULES.get(model, ""),
            )
        return verdicts


def verdict_on(
    snapshot: Snapshot, names: Names, dataset: Path, selection: str | None
) -> SourceVerdict:
    """Rescore every file that needs no optimiser, in the cache, so that a later build resumes."""
    published, quick = Published(snapshot, names), [n for n in MODELS if n not in OPTIMISED]
    models = {n: n for n in quick if n in published.files or n in published.files.unreadable}
    if not models:
        raise InputError(
            f"{snapshot.provenance.source}: has no file that can be rescored ({', '.join(quick)})"
        )

    def run(models: Mapping[str, str], out: Path) -> Rescored:
        rescored = rescore(dataset, models, out, users=selection)
        if rescored.damaged:
            advice = "Mend these files, or leave their users out with --users. The rest is kept."
            raise InputError(*rescored.damaged.values(), advice)
        return rescored

    folder = hashlib.sha256(bytes(dataset.resolve())).hexdigest()[:16]
    return published.judge(run, models, cache_folder("rescored", folder), selection)[1]


def _ids(results: Results) -> list[User]:
    return [user_id(str(user)) for user in results.users.tolist()]


def _among(results: Results, users: set[User]) -> Bools:
    return np.array([user in users for user in _ids(results)], dtype=bool)


def _column(results: Results, metric: str) -> Floats:
    return results.metrics.get(metric, np.full(len(results.users), np.nan))


def _judge_file(
    name: str,
    ours: Results,
    file: ResultFile,
    users: set[User],
    cells: list[Cell],
    optimiser: str = "",
) -> FileVerdict:
    """With ``optimiser``, allow for what another version of it can move."""
    is_rescored = _among(file.results, users)
    ours, theirs = ours.take(_among(ours, users)), file.results.take(is_rescored)
    our_shared, their_shared = ours.paired_with(theirs)
    same_size = our_shared.sizes == their_shared.sizes
    shared_metrics = [metric for metric in TOLERANCES if metric in file.results.metrics]
    comparable = same_size & bool(shared_metrics)
    agrees, drifts, metrics = comparable.copy(), False, []
    for metric in shared_metrics:
        our, their = _column(our_shared, metric), their_shared.metrics[metric]
        gaps = (our - their).round(12)
        allowed = OPTIMISER_TOLERANCE if optimiser else TOLERANCES[metric]
        close = (np.abs(gaps) <= allowed) | (np.isnan(our) & np.isnan(their))
        comparable &= np.isnan(our) == np.isnan(their)
        agrees &= close
        if not len(gaps := gaps[~np.isnan(gaps)]):
            metrics.append(MetricVerdict(metric, int(close.sum()), None))
            continue
        largest, mean = float(np.abs(gaps).max()), round(float(gaps.mean()), 12)
        metrics.append(MetricVerdict(metric, int(close.sum()), largest, mean))
        drifts |= abs(mean) > optimiser_drift(len(gaps))
    compared, agreeing = len(ours.users) + len(theirs.users) - len(same_size), int(agrees.sum())
    strays = int(OPTIMISER_STRAYS * compared) if optimiser else 0
    holds = comparable.sum() == compared and agreeing >= compared - strays and not drifts
    mended = _with_our_lines(ours, file.results.take(~is_rescored), shared_metrics)
    return FileVerdict(
        name=name,
        blob=file.blob,
        status="unchecked" if not compared else "agrees" if holds else "differs",
        users=file.users,
        compared=compared,
        agreeing=agreeing,
        other_size=int((~same_size).sum()),
        only_ours=len(ours.users) - len(same_size),
        only_theirs=len(theirs.users) - len(same_size),
        metrics=metrics,
        unchecked_metrics=sorted(theirs.metrics.keys() - set(shared_metrics)),
        cells=[_judge_cell(c, mended) for c in cells if c.metric in mended.results.metrics],
        optimiser=optimiser,
    )


def _with_our_lines(ours: Results, rest: Results, metrics: list[str]) -> ResultFile:
    """The source's file as it would be with our lines in place of the rescored users' own."""
    columns = {name: np.append(_column(ours, name), rest.metrics[name]) for name in metrics}
    defined = {metric: values for metric, values in columns.items() if not np.isnan(values).all()}
    users, sizes = np.append(ours.users, rest.users), np.append(ours.sizes, rest.sizes)
    return ResultFile("", Results(users, sizes, defined))


def _judge_cell(cell: Cell, mended: ResultFile) -> CellVerdict:
    printed = cell.published or ""
    before, after = cell.recomputed or 0.0, mended.mean(cell.metric, cell.weighting) or 0.0
    return CellVerdict(
        cell.table, cell.model, cell.metric, printed, like(before, printed), like(after, printed)
    )
