"""The data that a notebook's parameters choose."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pandas as pd

from srslib import storage
from srslib.api import Audit, Place, load
from srslib.audit import diff, errata
from srslib.book.later import Later
from srslib.book.rescored import Rescoring
from srslib.book.text import Markup, fill, linked, listing, say, sentences
from srslib.changes import changes
from srslib.migrations.learners import Learners, read_learners
from srslib.records import KINDS

if TYPE_CHECKING:
    from srslib.book.log import ReviewLog
    from srslib.book.sm17 import Sm17Audit, Sm17Columns

_KIND_OF = {"audit": "record", "sm17": "sm17", "columns": "columns", "log": "reviews"}
"""The inputs that a step can take, each with the kind of record that keeps the step's table."""
_latest: list[Audit] = []
"""The last audit that was opened from a source, for the next chapter of this process."""


class StepInput(Protocol):
    @property
    def has_results(self) -> bool: ...

    @property
    def record(self) -> Any:
        """It has the stored ``steps``."""

    @property
    def credit(self) -> tuple[str, str | None]:
        """How a page's stamp names this data, and its web address."""


def _shared(audit: Audit) -> Audit:
    """Chapters that read each other then parse and resample the same files only once."""
    if not (_latest and _latest[0].snapshot.has_files_of(audit.snapshot)):
        _latest[:] = [audit]
    return _latest[0]


class Inputs:
    """Each input is opened on first use, and only if the notebook declares its parameters."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters

    def _given(self, *names: str) -> list[Any]:
        if lacking := [name for name in names if name not in self._parameters]:
            raise ValueError(f"the notebook must take the parameters {lacking}")
        return [self._parameters[name] for name in names]

    @cached_property
    def audit(self) -> Audit:
        """The benchmark, by the parameters ``source``, ``commit`` and ``record_path``."""
        source, commit, record = self._given("source", "commit", "record_path")
        audit = load(source, commit, record=record)
        return _shared(audit) if audit.has_results and not record else audit

    @cached_property
    def log(self) -> "ReviewLog":
        """A review log, by ``reviews``, ``timezone``, ``day_start`` and ``reviews_path``."""
        from srslib.book.log import ReviewLog

        given = self._given("reviews", "timezone", "day_start", "reviews_path")
        path, timezone, day_start, record = given
        return ReviewLog(path, timezone, day_start, record, self._parameters.get("protocol_path"))

    @cached_property
    def later(self) -> Later:
        """Newer tables than the benchmark's commit has, by the parameter ``later_path``."""
        return Later(self.audit, *self._given("later_path"))

    @cached_property
    def learners(self) -> Learners:
        """The ``table`` and ``basis`` of a version-1 record of workload, by ``learners_path``."""
        return read_learners(Path(*self._given("learners_path")))

    @cached_property
    def rescored(self) -> Rescoring | None:
        """The verdict of ``--dataset``, by ``rescored_path``. None if there is none."""
        (path,) = self._given("rescored_path")
        return Rescoring(self.audit, path) if path else None

    @cached_property
    def sm17(self) -> "Sm17Audit":
        """The comparison with SM-17, by ``sm17_source``, ``sm17_commit`` and ``sm17_path``."""
        from srslib.book.sm17 import Sm17Audit

        return Sm17Audit(*self._given("sm17_source", "sm17_commit", "sm17_path"))

    @cached_property
    def columns(self) -> "Sm17Columns":
        """Two earlier commits of that comparison, by ``exp_source`` and ``plain_source``."""
        from srslib.book.sm17 import Sm17Columns

        return Sm17Columns(*self._given("exp_source", "plain_source"))

    def explain_dagger(self) -> None:
        """Say what a † means, if a file of this commit has a known fault."""
        files = self.audit.files()
        known = errata.caveats(files.blob)
        if known:
            say("† From a result file with [a known fault](#sm2-erratum).")
        for caveat in self.audit.basis(*files.index).caveats:
            if caveat not in known:
                say("† {caveat}", caveat=caveat)

    def changes(self, baseline: str | None, path: Place | None) -> diff.Diff | None:
        """What changed since the commit ``baseline``, or as a build stored it at ``path``."""
        if path:
            return storage.load(Path(path), diff.Diff, diff.FORMAT_VERSION)
        if baseline is None:
            return None
        (source,), audit = self._given("source"), self.audit
        newer = audit if audit.has_results else load(source, audit.provenance.commit)
        return changes(load(source, baseline), newer)

    def _data(self, argument: str) -> tuple[str, StepInput]:
        """The kind of record that a step's table goes into, and the input that it reads."""
        name = "audit" if argument == "results" else argument
        if name not in _KIND_OF:
            raise TypeError(f"a step takes results, {', '.join(_KIND_OF)}, and not {argument}")
        return _KIND_OF[name], getattr(self, name)

    @cached_property
    def _sound_results(self) -> pd.DataFrame:
        """The rows that a chapter may rank or pair. The check reports what is not among them."""
        rows = self.audit.results(skip_unreadable=True)
        for file, left_out in self.audit.files().left_out.items():
            if left_out:
                rows.loc[rows.file == file, list(left_out)] = float("nan")
        return rows

    def _stamp(self) -> Markup:
        """The line that says which data the page shows."""
        names = (name for name, kind in _KIND_OF.items() if KINDS[kind].source in self._parameters)
        inputs: list[StepInput] = [getattr(self, name) for name in names]
        fresh, stored = (
            listing(linked(*data.credit) for data in inputs if data.has_results == has_source)
            for has_source in (True, False)
        )
        again = "From the stored tables of {data}. [Compute them again](#rerun)."
        return sentences(
            [
                fresh and fill("Computed from {data}.", data=fresh),
                stored and fill(again, data=stored),
            ]
        )
