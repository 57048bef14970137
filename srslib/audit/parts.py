"""The parts of one commit's audit. Each is taken from a record, or else computed once."""

import platform
from functools import cached_property
from importlib import metadata
from pathlib import Path

from msgspec import structs

from srslib import __version__, records
from srslib.audit import duels
from srslib.audit.check import check
from srslib.audit.duel_record import Duel, League
from srslib.audit.files import LoadedFiles, load_files, summarised
from srslib.audit.models import Models
from srslib.audit.naming import Names
from srslib.audit.record import Check, File, Method, Record
from srslib.errors import InputError
from srslib.sources.snapshot import README, Snapshot
from srslib.stats import bootstrap


def current_method(resamples: int = bootstrap.RESAMPLES) -> Method:
    libraries = {name: metadata.version(name) for name in ("numpy", "scipy", "statsmodels")}
    versions = {"srslib": __version__, "python": platform.python_version(), **libraries}
    return Method(bootstrap.SEED, resamples, bootstrap.LEVEL, versions)


class AuditParts:
    """The side of :class:`srslib.Audit` that the library works with, which needs no pandas."""

    def __init__(
        self, snapshot: Snapshot | None, record: Path | None = None, labels: Path | None = None
    ) -> None:
        self._snapshot, self._path, self._labels = snapshot, record, labels
        self._names = Names(labels)
        self._stored: Record | None = None
        if record or not snapshot:
            self._stored = records.load("record", record)
        if snapshot and self._stored:
            blobs = {f"result/{file.name}.jsonl": file.blob for file in self._stored.files}
            if not (blobs | {README: self._stored.readme_blob}).items() <= snapshot.blobs.items():
                raise InputError(f"{record}: the record is of other files than the source has")

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            raise InputError(
                "a record holds no per-user rows, so this needs a source, "
                'as in srslib.load("path/to/srs-benchmark") or srslib.load(commit="main")'
            )
        return self._snapshot

    @cached_property
    def loaded_files(self) -> LoadedFiles:
        return load_files(self.snapshot)

    @cached_property
    def checked(self) -> Check:
        return self._stored or check(self.snapshot, self._names, self.loaded_files)

    @cached_property
    def outline(self) -> Check:
        """The check but for its verdicts on each ±, which alone need resampling."""
        return self._stored or check(self.snapshot, self._names, self.loaded_files, intervals=False)

    @cached_property
    def models(self) -> Models:
        return Models(self.outline)

    @cached_property
    def summaries(self) -> list[File]:
        return self._stored.files if self._stored else summarised(self.outline, self.loaded_files)

    @cached_property
    def contests(self) -> tuple[list[League], list[Duel]]:
        if self._stored:
            return self._stored.leagues, self._stored.duels
        return duels.compare(self.outline, self.loaded_files)

    @cached_property
    def record(self) -> Record:
        """The stored form of all this, but for the chapters' steps."""
        if self._stored:
            return self._stored
        if not self.outline.cells:
            raise InputError(f"README.md: no table of results. {self.outline.warnings[0].message}")
        files = self.summaries  # first, as the check's intervals are among these
        leagues, pairs = self.contests
        fields = structs.asdict(structs.replace(self.checked, files=files))
        return Record(**fields, method=current_method(), leagues=leagues, duels=pairs)

    def notebook_parameters(self) -> dict[str, object]:
        """Those with which a notebook opens this audit."""
        parameters: dict[str, object] = {"record_path": self._path}
        if self._labels and not self._path:  # no notebook takes them, and a record holds them
            parameters["record_path"] = records.kept(self.record)
        if self._snapshot:
            parameters["source"], parameters["commit"] = self._snapshot.address
        return parameters
