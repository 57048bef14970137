"""The audit of one commit, as DataFrames."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from srslib.audit import errata, frames, history
from srslib.audit.compare import compare
from srslib.audit.drift import Drift
from srslib.audit.lookup import find_pair
from srslib.audit.models import FSRS_VERSIONS
from srslib.audit.parts import AuditParts, current_method
from srslib.audit.record import Cell, Check, Method
from srslib.citing.basis import of_benchmark
from srslib.citing.model import Basis, Input, Origin
from srslib.errors import InputError
from srslib.markdown import count
from srslib.metrics import describe
from srslib.sources.parameters import read_parameters
from srslib.sources.provenance import UPSTREAM, Provenance
from srslib.sources.snapshot import README, Source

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
    return Audit(snapshot, Path(record) if record else None, Path(labels) if labels else None)


class Audit(AuditParts):
    """The audit of one commit, as :func:`load` returns it. Each part is computed when asked for.

    A *file* is the name of a result file without ``.jsonl``, such as ``"SM2"``, and a *label* is
    what a row of the README calls it, such as ``"SM-2"``.
    """

    def __repr__(self) -> str:
        return f"<Audit of {self.provenance.source} at {self.provenance.where}>"

    @property
    def provenance(self) -> Provenance:
        """Where the files came from: ``source``, ``commit``, ``date``, and the commit's ``url``."""
        return (self._stored or self.snapshot).provenance

    @property
    def has_results(self) -> bool:
        """Whether there are per-user rows, which a source has and a record has not."""
        return self._snapshot is not None

    def results(self, *, skip_unreadable: bool = False) -> pd.DataFrame:
        """A row per file and user, in the files' own order: file, user, size, then the metrics.

        ``size`` is the user's number of scored reviews. A metric is NaN where a user or a file
        has none. Raises InputError if there is no source, or if a file cannot be read and you
        have not asked to ``skip_unreadable``.
        """
        files = self.loaded_files
        if files.unreadable and not (skip_unreadable and files):
            raise InputError(*files.unreadable.values())
        return frames.results(files)

    def parameters(self, file: str) -> pd.DataFrame:
        """A row per user of a result file, in order of ``user``, with their fitted parameters.

        The columns are numbered from 0. A user is left out who has no parameters, a set for each
        deck, another number of them than most users, or one that is not a finite number. Raises
        InputError if there is no source, or no such file.
        """
        path = f"result/{file}.jsonl"
        if path not in self.snapshot.blobs:
            raise InputError(f"{self.provenance.source} has no {path} at {self.provenance.where}")
        users, values = read_parameters(path, dict(self.snapshot.read([path]))[path])
        return pd.DataFrame(values, pd.Index(users, name="user")).sort_index()

    def cells(self) -> pd.DataFrame:
        """A row per printed cell, with the fields of a cell in ``srslib check --format json``."""
        return pd.DataFrame(msgspec.to_builtins(self.checked.cells), columns=Cell.__struct_fields__)

    def files(self) -> pd.DataFrame:
        """A row per result file, by its name.

        ``label`` is what the book calls it, ``cohort`` its row in :meth:`cohorts`, ``fit`` is
        "whole", "altered" or "part" by how much of that cohort it has, and ``published`` says
        whether a row of the README uses it. It also has ``users``, ``reviews`` and ``blob``.

        ``left_out`` maps a metric to the number of users for whom the file lacks it though its
        neighbours have it. No mean, pair or rank is given for such a metric of a file.
        """
        return frames.files(self.outline, self.models.labels)

    def cohorts(self) -> pd.DataFrame:
        """A row per set of users that some files share.

        ``effective_users`` is Kish's (Σ size)² / Σ size². ``size_quantiles`` are the percentiles
        0 to 100 of the users' sizes, and ``review_shares`` the share of all reviews that the
        smallest 0%, 1%, … 100% of users hold.
        """
        return pd.DataFrame(msgspec.to_builtins(self.outline.cohorts))

    def tables(self) -> pd.DataFrame:
        """A row per table of the README, with its weighting, stated totals and cohort."""
        return pd.DataFrame(msgspec.to_builtins(self.outline.tables))

    def means(self) -> pd.DataFrame:
        """A row per file, metric and ``average``, over the ``users`` who have a value.

        The average is "mean", "weighted-mean" (by ``size``) or "median", and also
        "log-weighted-mean" if a table is weighted so. A mean's ``value`` has the 99% BCa interval
        from ``low`` to ``high`` that ``scipy.stats.bootstrap`` gives with ``random_state=42`` and
        9,999 resamples. ``normal`` is half the width of the normal interval, and ``noise`` how
        much half that of the BCa interval varies from seed to seed.
        """
        return frames.means(self.summaries)

    def pairs(self) -> pd.DataFrame:
        """A row per ordered pair of whole files of one cohort, on log loss and on RMSE (bins).

        The columns are ``first``, ``second`` and those of :meth:`compare`, with Holm's correction
        over the cohort's pairs.
        """
        return frames.pairs(self.contests[1])

    def ranks(self) -> pd.DataFrame:
        """Each compared file's ``rank`` by plain mean in its cohort, lowest mean first.

        99% of resamples of the users put it from ``best`` to ``worst``.
        """
        return frames.ranks(self.contests[0])

    def size_bands(self) -> pd.DataFrame:
        """The groups of users behind the ``…_by_size`` columns of :meth:`pairs`, smallest first.

        Each has its ``cohort``, its number of ``users``, and their ``largest`` size.
        """
        bands = [(g.cohort, b.users, b.largest) for g in self.contests[0] for b in g.bands]
        return pd.DataFrame(bands, columns=["cohort", "users", "largest"])

    def percentiles(self, file: str, metric: str) -> list[float]:
        """Percentiles 0 to 100 of a file's scores over users, in log loss, RMSE (bins) or AUC."""
        return next(f for f in self.summaries if f.name == file).metrics[metric].quantiles

    def errata(self) -> pd.DataFrame:
        """A row per known fault of this commit's files: ``caveat``, ``evidence`` and ``files``."""
        blobs = self.files().blob
        rows = [
            (fault.caveat, fault.evidence, list(blobs.index[blobs.isin(fault.blobs)]))
            for fault in errata.of(blobs)
        ]
        return pd.DataFrame(rows, columns=["caveat", "evidence", "files"])

    def find(self, label: str | None, same_day: bool = False) -> str | None:
        """The whole file behind a model's label, or None if this commit has none.

        >>> import srslib
        >>> srslib.load().find("FSRS-5 default param.")
        'FSRS-5-dry-run'
        """
        file = self.models.find(label, same_day) if label else None
        return file.name if file else None

    def report(self) -> dict[str, Any]:
        """The whole check as plain values, with the fields of ``srslib check --format json``."""
        return msgspec.to_builtins({f: getattr(self.checked, f) for f in Check.__struct_fields__})

    def history(self, *, trace: bool = False) -> Drift | None:
        """The check of the means at every earlier commit, or None if the record does not have it.

        With ``trace`` it is then computed, which reads every old version of the source's files.
        """
        past = self._stored.history if self._stored else None
        if past is None and trace:
            past = history.trace(self.snapshot, self._names)
        return Drift.of(past, self._blobs) if past else None

    @property
    def method(self) -> Method:
        """The intervals' ``level``, ``resamples`` and ``seed``, and the software's ``versions``."""
        return self._stored.method if self._stored else current_method()

    def fsrs_versions(self) -> dict[str, str]:
        """The file of each version of FSRS that this commit has, by its label, oldest first."""
        return {label: file for label in FSRS_VERSIONS if (file := self.find(label))}

    def label(self, file: str, *, dagger: bool = False) -> str:
        """What the book calls a file. For a chart, ``dagger`` marks one with a known fault."""
        return self.models.labels[file] + " †" * (dagger and self.basis(file).faulty)

    def basis(
        self,
        *files: str,
        origin: Origin = "recomputed",
        about: Iterable[str | None] | None = None,
        caveats: Iterable[str] = (),
    ) -> Basis:
        """What figures rest on that come from some result files, or from ``"README.md"``.

        They carry the known faults of those files, or only of the files whose scores they are
        ``about``. A count of cells or of users is about none.
        """
        place, blobs = self.provenance, self._blobs
        subjects = [name for name in (files if about is None else about) if name in blobs]
        faults = errata.caveats(blobs[name] for name in subjects) + tuple(
            f"{file.name} leaves {count(users, 'user')} out of {describe(metric).phrase}."
            for file in self.outline.files
            if file.name in subjects
            for metric, users in file.left_out.items()
        )
        paths = {name: name if name == README else f"result/{name}.jsonl" for name in files}
        inputs = (Input(path, blobs[name]) for name, path in paths.items())
        users = "the benchmark's users"
        return of_benchmark(origin, place, inputs, faults, caveats=caveats, measured_on=users)

    def figures(self) -> pd.DataFrame:
        """A row per figure, with the fields of ``srslib cite --format json``.

        For any commit but the stored one, this runs the chapters that depend on the commit.
        """
        from srslib.citing import citation
        from srslib.citing.catalogue import Catalogue

        entries = map(citation.entry, Catalogue(self.notebook_parameters()).figures().values())
        return pd.DataFrame(msgspec.to_builtins(list(entries)))

    def compare(self, first: Place, second: Place) -> pd.DataFrame:
        """A row per metric, on the users that two result files both have.

        A file is given by its name, its row's label or its path. ``gap`` is the mean of first
        minus second, and ``low`` and ``high`` are its 99% interval. ``wins`` counts the users for
        whom the first is better. ``left_out`` counts those who have a value in only one file, and
        a metric that has any gets no figures. Raises InputError if there is no source, or if the
        files are of different cohorts.
        """
        a, b = find_pair(os.fspath(first), os.fspath(second), self.snapshot, self._names)
        return frames.comparison(compare(*a, *b))

    @property
    def credit(self) -> tuple[str, str | None]:
        return self.provenance.origin, self.provenance.url

    @cached_property
    def _blobs(self) -> dict[str, str]:
        blobs = {file.name: file.blob for file in self.outline.files}
        return blobs | {README: self.outline.readme_blob}
