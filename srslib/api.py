"""The audit of one commit, as DataFrames."""

import os
from functools import cached_property
from pathlib import Path

import msgspec
import pandas as pd

from srslib.audit.check import check
from srslib.audit.files import Files, load_files, prefetch
from srslib.audit.naming import Names
from srslib.audit.record import HEADLINE_METRICS, Cell, Check, Record
from srslib.errors import InputError
from srslib.records import Context, learners_of
from srslib.sources.snapshot import README, UPSTREAM, Snapshot, Source

Place = str | os.PathLike[str]


def load(
    source: Place | None = None,
    commit: str | None = None,
    *,
    record: Place | None = None,
    labels: Place | None = None,
) -> "Audit":
    """Open the audit of one commit of the benchmark. No file is parsed or resampled twice.

    Parameters
    ----------
    source
        A git URL, a bundle, a clone, or a folder with ``README.md`` and ``result/``. With no
        source and no commit you get the stored record of the pinned commit, offline.
    commit
        A commit, branch or tag. With no source, it is looked for upstream on GitHub.
    record
        The path of a record to open. Beside a source, which then gives the per-user rows, it
        must be of the same files.
    labels
        A CSV file of more rules for which file a row's label means.

    Examples
    --------
    >>> import srslib
    >>> cells = srslib.load().cells()
    >>> cells.query("model == 'SM-2' and metric == 'LogLoss'").published.tolist()
    ['0.55', '0.72']
    """
    snapshot = None
    if source is not None or commit is not None:
        snapshot = Source(UPSTREAM if source is None else os.fspath(source)).snapshot(commit)
    elif labels is not None:
        raise InputError(f"{labels}: rules for labels need a source or a commit")
    names = Names(Path(labels) if labels else None)
    return Audit(snapshot, Path(record) if record else None, names)


class Audit:
    """The audit of one commit, as :func:`load` returns it."""

    def __init__(self, snapshot: Snapshot | None, record: Path | None, names: Names) -> None:
        self._snapshot, self._names = snapshot, names
        self.is_stored = snapshot is None and record is None
        self._record = None if snapshot and not record else Context(record=record).record
        if snapshot and self._record:
            blobs = {f"result/{file.name}.jsonl": file.blob for file in self._record.files}
            if not (blobs | {README: self._record.readme_blob}).items() <= snapshot.blobs.items():
                raise InputError(f"{record}: the record is of other files than the source has")

    def __repr__(self) -> str:
        place = (self._record or self._rows_source).provenance
        return f"<Audit of {place.source} at {place.where}>"

    @property
    def has_results(self) -> bool:
        """Whether there are per-user rows, which a source has and a record has not."""
        return self._snapshot is not None

    def results(self) -> pd.DataFrame:
        """A row per file and user, in the files' own order: file, user, size, then the metrics.

        ``size`` is the user's number of scored reviews. A metric is NaN where a user or a file
        has none. Raises InputError if there is no source.
        """
        rows = pd.concat(
            [
                pd.DataFrame({"file": name, "user": r.users, "size": r.sizes, **r.metrics})
                for name, file in self._files.items()
                for r in [file.results]
            ],
            ignore_index=True,
        )
        first = [name for name in ("file", "user", "size", *HEADLINE_METRICS) if name in rows]
        return rows[[*first, *sorted(set(rows) - set(first))]]

    def cells(self) -> pd.DataFrame:
        """A row per printed cell, with the fields of a cell in ``srslib check --format json``."""
        return pd.DataFrame(msgspec.to_builtins(self._check.cells), columns=Cell.__struct_fields__)

    def figures(self) -> pd.DataFrame:
        """A row per figure, with the fields of ``srslib cite --format json``.

        This runs the book's simulations, which take some seconds.
        """
        from srslib.citing import citation
        from srslib.topics import catalogue

        context = Context.of(record=self.record, learners=learners_of(self.record, self._snapshot))
        entries = map(citation.entry, catalogue.figures(context).values())
        return pd.DataFrame(msgspec.to_builtins(list(entries)))

    def compare(self, first: Place, second: Place) -> pd.DataFrame:
        """A row per metric, on the users that two result files both have.

        A file is given by its name, its row's label or its path. ``gap`` is the mean of first
        minus second, and ``low`` and ``high`` are its 99% interval. ``wins`` counts the users for
        whom the first is better. Raises InputError if there is no source, or if the files are of
        different cohorts.
        """
        from srslib.audit.compare import compare
        from srslib.audit.lookup import find_pair

        a, b = find_pair(os.fspath(first), os.fspath(second), self._rows_source, self._names)
        rows = [
            {
                **msgspec.structs.asdict(row),
                "gap": row.gap.value,
                "low": row.gap.low,
                "high": row.gap.high,
            }
            for row in compare(*a, *b).metrics
        ]
        means = ["metric", "better", "users", "first_mean", "second_mean", "gap", "low", "high"]
        return pd.DataFrame(rows)[[*means, "wins", "ties", "losses", "effect", "p", "p_holm"]]

    @property
    def record(self) -> Record:
        """All that the audit computed, for the book's pages. Its layout is not public."""
        if self._record is None:
            from srslib.audit.run import audit

            self._record = audit(self._rows_source, self._names)[0]
        return self._record

    @cached_property
    def _check(self) -> Check:
        return self._record or check(self._rows_source, self._names)[0]

    @cached_property
    def _files(self) -> Files:
        prefetch([self._rows_source])
        return load_files(self._rows_source)

    @property
    def _rows_source(self) -> Snapshot:
        if self._snapshot is None:
            raise InputError(
                "a record holds no per-user rows, so this needs a source, "
                'as in srslib.load("path/to/srs-benchmark") or srslib.load(commit="main")'
            )
        return self._snapshot
