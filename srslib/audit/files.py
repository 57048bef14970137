"""A snapshot's result files, parsed and summarised through the cache."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from srslib.arrays import Floats
from srslib.audit.cache import Cache
from srslib.audit.record import Check, File, MetricSummary, significant
from srslib.errors import InputError
from srslib.metrics import HEADLINE_METRICS
from srslib.sources.headings import Weighting
from srslib.sources.results import Results, read_results
from srslib.sources.snapshot import Snapshot
from srslib.stats.bootstrap import Estimate, Sample, bca, quantiles, resample


class _Columns(Struct):
    users: bytes
    user_type: str
    sizes: bytes
    metrics: dict[str, bytes]


_PARSED = Cache("parsed", _Columns)
_ESTIMATES = Cache("estimates", dict[str, Estimate])


def weighted_sample(values: Floats, sizes: NDArray, weighting: Weighting) -> Sample:
    if weighting == "log":
        # A user with one review weighs nothing; if all do, they weigh the same.
        counts = sizes > 1
        return (
            Sample.of(values[counts], np.log(sizes[counts])) if counts.any() else Sample.of(values)
        )
    return Sample.of(values, sizes if weighting == "weighted" else None)


@dataclass(eq=False)
class ResultFile:
    """One version of a file. Its name is the key that it is kept under."""

    blob: str
    results: Results
    shifts: dict[tuple[str, Weighting], Floats] = field(default_factory=dict)
    _means: dict[tuple[str, Weighting], float] = field(default_factory=dict)

    @property
    def users(self) -> int:
        return len(self.results.users)

    @cached_property
    def reviews(self) -> int:
        return int(self.results.sizes.sum())

    @property
    def by_user(self) -> "ResultFile":
        """In the order of the users' ids, which upstream's files are in already."""
        users = self.results.users
        in_order = (users[:-1] < users[1:]).all()
        return self if in_order else ResultFile(self.blob, self.results.take(np.argsort(users)))

    @cached_property
    def roster(self) -> bytes:
        """Equal for files with the same users and the same sizes, in any order."""
        ordered = self.by_user.results
        return hashlib.sha256(ordered.users.tobytes() + ordered.sizes.tobytes()).digest()

    def sample(self, metric: str, weighting: Weighting) -> Sample:
        return weighted_sample(*self.results.defined(metric), weighting)

    def mean(self, metric: str, weighting: Weighting) -> float | None:
        if metric not in self.results.metrics:
            return None
        if (metric, weighting) not in self._means:
            self._means[metric, weighting] = self.sample(metric, weighting).mean
        return self._means[metric, weighting]


Files = Mapping[str, ResultFile]
Mean = tuple[str, str, Weighting]
"""A file, a metric and a weighting."""


class LoadedFiles(dict[str, ResultFile]):
    """The files that could be read, by name, and why each of the others could not."""

    def __init__(self, files: Files, unreadable: dict[str, str]) -> None:
        super().__init__()
        self.metrics: set[str] = set()
        for name, file in files.items():
            results = file.results.spelt_as(self.metrics)
            respelt = list(results.metrics) != list(file.results.metrics)
            self[name] = ResultFile(file.blob, results) if respelt else file
            self.metrics.update(results.metrics)
        self.unreadable = unreadable


def prefetch(snapshots: Sequence[Snapshot]) -> None:
    """Have a remote source download, in one batch, all that reading the snapshots will need."""
    blobs = {blob for snapshot in snapshots for blob in snapshot.blobs.values()}
    snapshots[0].source.prefetch(snapshots, {blob for blob in blobs if blob not in _PARSED})


def load_files(snapshot: Snapshot, known: Iterable[ResultFile] = ()) -> LoadedFiles:
    """Every result file. Those ``known`` or cached are not read again."""
    by_blob = {file.blob: file for file in known}
    for blob in set(snapshot.results.values()) - set(by_blob):
        if columns := _PARSED.get(blob):
            by_blob[blob] = ResultFile(blob, _unpack(columns))
    faults = dict(snapshot.unreadable)
    waiting = [path for path, blob in snapshot.results.items() if blob not in by_blob]
    if waiting:  # the README comes in the same download
        wanted = {blob for blob in snapshot.blobs.values() if blob not in by_blob}
        snapshot.source.prefetch([snapshot], wanted)
    while waiting:
        try:
            for path, content in snapshot.read(tuple(waiting)):
                blob = snapshot.blobs[path]
                by_blob[blob] = ResultFile(blob, read_results(path, content))
                _PARSED.put(blob, _pack(by_blob[blob].results))
                waiting.remove(path)
        except InputError as error:
            faults[waiting.pop(0)] = str(error)
    return LoadedFiles(
        {_name(p): by_blob[blob] for p, blob in snapshot.results.items() if p not in faults},
        {_name(path): _encodable(fault) for path, fault in faults.items()},
    )


def _name(path: str) -> str:
    return _encodable(PurePosixPath(path).stem)


def _encodable(text: str) -> str:
    """A file's name need not be UTF-8, and JSON must be."""
    return text.encode(errors="replace").decode()


def resampled(files: Files, wanted: Collection[Mean]) -> dict[Mean, Floats]:
    """How far each resample moves some means. A file keeps that for whoever needs it next."""
    absent = [(files[n], m, w) for n, m, w in wanted if (m, w) not in files[n].shifts]
    fresh = resample([file.sample(metric, weighting) for file, metric, weighting in absent])
    for (file, metric, weighting), shifts in zip(absent, fresh, strict=True):
        file.shifts[metric, weighting] = shifts
    return {(n, m, w): files[n].shifts[m, w] for n, m, w in wanted}


def estimates(files: Files, wanted: Iterable[Mean]) -> dict[Mean, Estimate]:
    """Some means with their intervals. Only those that the cache lacks are resampled."""
    places = {mean: (files[mean[0]].blob, f"{mean[2]} {mean[1]}") for mean in wanted}
    known = {blob: _ESTIMATES.get(blob) or {} for blob in {blob for blob, _ in places.values()}}
    absent = {(blob, at): mean for mean, (blob, at) in places.items() if at not in known[blob]}
    shifts = resampled(files, absent.values())
    for (blob, at), (name, metric, weighting) in absent.items():
        known[blob][at] = bca(
            files[name].sample(metric, weighting), shifts[name, metric, weighting]
        )
    for blob in {blob for blob, _ in absent}:
        _ESTIMATES.put(blob, known[blob])
    return {mean: known[blob][at] for mean, (blob, at) in places.items()}


def summarised(check: Check, files: Files) -> list[File]:
    """A check's files, each with the summary of every metric that it leaves no user out of."""
    weightings = {"plain", "weighted", *(table.weighting for table in check.tables)}
    scored = {
        file.name: [m for m in files[file.name].results.metrics if m not in file.left_out]
        for file in check.files
    }
    means = estimates(files, ((n, m, w) for n in scored for m in scored[n] for w in weightings))

    def summary(name: str, metric: str) -> MetricSummary:
        values = np.sort(files[name].results.defined(metric)[0])
        median, *percentiles = quantiles(values, [0.5, *np.arange(101) / 100])
        return MetricSummary(
            users=len(values),
            plain=means[name, metric, "plain"],
            weighted=means[name, metric, "weighted"],
            log_weighted=means.get((name, metric, "log")),
            median=significant(median, 12),
            quantiles=[significant(p, 6) for p in percentiles]
            if metric in HEADLINE_METRICS
            else [],
        )

    return [
        structs.replace(file, metrics={m: summary(file.name, m) for m in scored[file.name]})
        for file in check.files
    ]


def _pack(results: Results) -> _Columns:
    metrics = {name: values.tobytes() for name, values in results.metrics.items()}
    return _Columns(
        results.users.tobytes(), results.users.dtype.str, results.sizes.tobytes(), metrics
    )


def _unpack(columns: _Columns) -> Results:
    return Results(
        np.frombuffer(columns.users, columns.user_type),
        np.frombuffer(columns.sizes, np.int64),
        {name: np.frombuffer(values, np.float64) for name, values in columns.metrics.items()},
    )
