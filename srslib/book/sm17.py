"""The comparison with SM-17, as a chapter reads it."""

import re
from collections.abc import Iterable
from functools import cached_property

import msgspec
import pandas as pd

from srslib import records
from srslib.audit.models import FSRS_VERSIONS
from srslib.audit.record import MEAN_IDS, Cell
from srslib.citing.model import Basis, Input, Origin
from srslib.errors import InputError
from srslib.markdown import count
from srslib.sm17 import columns
from srslib.sm17.record import Revision, Sm17Record
from srslib.sm17.record import columns as universal_columns
from srslib.sm17.results import User, open_source, read_users
from srslib.sm17.run import audit, comparable
from srslib.sources.snapshot import README, Snapshot
from srslib.spelling import key


class Sm17Audit:
    """One commit of ``fsrs-vs-sm17``. An *algorithm* is named as in its files: ``"SM17"``."""

    def __init__(self, source: str | None, commit: str | None, record: str | None) -> None:
        self._path, self._snapshot = record, None
        if source is not None or commit is not None:
            self._snapshot = open_source(source).snapshot(commit)
            if record and self.record.inputs != Revision.of(self._snapshot).inputs:
                raise InputError(f"{record}: the record is of other files than the source has")

    @property
    def has_results(self) -> bool:
        """Whether there are per-user rows, which a source has and a record has not."""
        return self._snapshot is not None

    @property
    def commit(self) -> str | None:
        """The commit's id, if it is known."""
        return self.record.commit

    def results(self) -> pd.DataFrame:
        """A row per algorithm and user: algorithm, user, size, then the metrics.

        Users are numbered from the smallest. ``size`` is their number of repetitions. A metric is
        NaN throughout for an algorithm that lacks it for users for whom the others have it.
        """
        return _results(self._users)

    def refereed(self) -> pd.DataFrame:
        """Each user's universal metric: a row per user, and a column per (player, referee)."""
        return pd.DataFrame([user.um for user in self._users], dtype=float)

    def totals(self) -> dict[str, int]:
        """The numbers of ``users``, of ``repetitions``, and of an interval's ``resamples``."""
        record = self.record
        resamples = record.method.resamples
        return {"users": record.users, "repetitions": record.reviews, "resamples": resamples}

    def means(self) -> pd.DataFrame:
        """A row per algorithm, metric and ``average``, as in :meth:`srslib.Audit.means`."""
        rows: list[tuple[object, ...]] = [
            (score.algorithm, score.metric, average, mean.value, mean.low, mean.high)
            for score in self.record.scores
            for average, mean in (("mean", score.plain), ("weighted-mean", score.weighted))
        ]
        rows += [
            (cell.file, cell.metric, MEAN_IDS["log"], cell.recomputed, cell.low, cell.high)
            for cell in self.record.cells
            if cell.weighting == "log" and cell.status != "unchecked"
        ]
        return pd.DataFrame(
            rows, columns=["algorithm", "metric", "average", "value", "low", "high"]
        )

    def matches(self, *, plus: bool = False) -> pd.DataFrame:
        """The universal metric, or UM+, with a row per player and a column per referee.

        Each cell is a mean over the users, weighted by their repetitions.
        """
        matches = map(msgspec.structs.astuple, self.record.um_plus if plus else self.record.um)
        rows = pd.DataFrame(matches, columns=["player", "referee", "value"])
        return rows.pivot(index="player", columns="referee", values="value")

    def standings(self) -> dict[tuple[str, str], float]:
        """The README's summaries of :meth:`matches`, by algorithm and column.

        "UM" and "UM+ mean" are the mean of a player's row, and "UM+ max" is its worst UM+.
        "Opponent score" is the mean UM+ that an algorithm gives as referee.
        """
        return universal_columns(self.record.um, self.record.um_plus)

    def cells(self) -> pd.DataFrame:
        """As :meth:`srslib.Audit.cells`, with each cell's ``average`` and ``place``."""
        cells = self.record.cells
        return pd.DataFrame(msgspec.to_builtins(cells), columns=Cell.__struct_fields__).assign(
            average=[MEAN_IDS[cell.weighting] for cell in cells],
            place=[self.record.provenance.locate(cell.table, cell.line) for cell in cells],
        )

    def warnings(self) -> list[str]:
        """Those of ``srslib check --sm17-source``."""
        return [warning.message for warning in self.record.warnings]

    def find(self, label: str) -> str | None:
        """The algorithm behind a label such as "SM-17", or None if this commit has none."""
        names = (score.algorithm for score in self.record.scores)
        return next((name for name in names if key(name) == key(label)), None)

    def newest_fsrs(self) -> str | None:
        """The algorithm that is the latest version of FSRS here."""
        return next(filter(None, map(self.find, reversed(FSRS_VERSIONS))), None)

    @staticmethod
    def label(algorithm: str) -> str:
        """An algorithm as people write it: SM-17 for ``SM17``."""
        return re.sub(r"^SM(?=\d)", "SM-", algorithm)

    def basis(self, origin: Origin = "recomputed", caveats: Iterable[str] = ()) -> Basis:
        """What a figure from this commit rests on."""
        return _basis(self.record, origin, caveats)

    @cached_property
    def record(self) -> Sm17Record:
        """The stored form of all this. Its layout is not public."""
        if self._snapshot is None or self._path:
            return records.load("sm17", self._path)
        return audit(self._snapshot)

    @cached_property
    def _users(self) -> list[User]:
        if self._snapshot is None:
            raise InputError("a record holds no per-user rows, so this needs `sm17_source`")
        return read_users(self._snapshot)

    @property
    def credit(self) -> tuple[str, str | None]:
        return _name(self.record), self.record.url


class Sm17Columns:
    """The same users at two commits of ``fsrs-vs-sm17``, which differ in SM-17's forecast.

    The commit ``"exp"`` takes it from SuperMemo's column ``R (SM17)(exp)``, and ``"plain"`` from
    ``R (SM17)``. Each source is a git source, which is read at that commit, or a folder of it.
    """

    def __init__(self, exp: str | None, plain: str | None) -> None:
        self._snapshots: dict[str, Snapshot] = {}
        if exp is None and plain is None:
            self.record: columns.ColumnsRecord = records.stored("columns")
        else:
            self._snapshots = columns.snapshots(exp, plain)
            self.record = columns.record_of(self._snapshots)

    @property
    def has_results(self) -> bool:
        """Whether there are per-user rows, which the sources have and the record has not."""
        return bool(self._snapshots)

    def results(self, column: str) -> pd.DataFrame:
        """The rows of :meth:`Sm17Audit.results`, for ``"exp"`` or for ``"plain"``."""
        if not self._snapshots:
            raise InputError("per-user rows need `exp_source` and `plain_source`")
        return _results(read_users(self._snapshots[column]))

    def basis(self, column: str, caveats: Iterable[str] = ()) -> Basis:
        """What a figure from one of the two commits rests on."""
        return _basis(self.record.revisions[column], "recomputed", caveats)

    @property
    def credit(self) -> tuple[str, None]:
        names = (
            revision.commit[:7] if revision.commit else f"the folder {revision.provenance.source}"
            for revision in self.record.revisions.values()
        )
        return f"two commits of fsrs-vs-sm17 ({', '.join(names)})", None


def _results(users: list[User]) -> pd.DataFrame:
    scores: dict[str, dict[str, object]] = {}
    everyone = {"user": range(len(users)), "size": [user.size for user in users]}
    for (algorithm, metric), column in comparable(users).items():
        scores.setdefault(algorithm, {"algorithm": algorithm, **everyone})[metric] = column
    return pd.concat(map(pd.DataFrame, scores.values()), ignore_index=True)


def _name(revision: Revision) -> str:
    if revision.copy_of:
        return f"a copy of fsrs-vs-sm17 at {revision.copy_of[:7]}"
    return revision.provenance.origin


def _basis(revision: Revision, origin: Origin, caveats: Iterable[str]) -> Basis:
    results = (Input("result/*.json", blob) for blob in revision.blobs)
    return Basis(
        origin,
        measured_on=count(len(revision.blobs), "SuperMemo user"),
        repository="fsrs-vs-sm17" + " (a copy)" * bool(revision.copy_of),
        commit=(revision.commit or "") + " with edits" * revision.provenance.edited,
        date=revision.provenance.date or "",
        inputs=(Input(README, revision.readme_blob), *results),
        caveats=tuple(caveats),
    )
