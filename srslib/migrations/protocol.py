"""From ``protocol.json``, a record of version 1, to the tables of the steps that it became."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, structs

from srslib import records, storage
from srslib.errors import InputError
from srslib.reviews.record import LogRecord
from srslib.stats.interval import Interval
from srslib.steps import Step

_STAGES = ["ratings", "cap", "same-day", "unspaced", "outliers", "split"]
_GRIDS = {
    "constant": "SM-2's intervals, with the best constant of a grid",
    "shape": "SM-2's intervals, with the best curve of a grid",
    "days-alone": "elapsed days alone, with the best curve of a grid",
    "fsrs": "default FSRS-5's intervals, with the best curve of a grid",
}
_HINDSIGHT = "SM-2's intervals, with the best curve of a grid in hindsight"


class _Stage(Struct):
    name: str
    rows: storage.Count
    log_loss_without: float | None


class _Curve(Struct):
    name: Literal["constant", "shape", "days-alone", "fsrs"]
    log_loss: float
    saving: Interval


class _Band(Struct):
    lateness: float
    reviews: storage.Positive
    recalled: float
    converted: float
    refitted: float


class _Scores(Struct):
    LogLoss: float


class _Walk(Struct):
    steps: list[_Stage]
    scores: dict[str, _Scores] = {}
    swap_cost: Interval | None = None
    curves: list[_Curve] = []
    hindsight: float | None = None
    bands: list[_Band] = []


class _Record(Struct):
    source: str
    blob: str
    timezone: str
    day_start: str
    walk: _Walk


def with_protocol(log: LogRecord, path: Path) -> LogRecord:
    """A log's record, with the tables at ``path``, which must be of that log.

    Their converters came from a grid search, so those rows say so, and keep their own ids.
    """
    record = storage.load(path, _Record, 1, _faults)
    if (record.blob, record.timezone, record.day_start) != log.inputs:
        raise InputError(
            f"{path}: the record is of {record.source}, with days from {record.day_start} "
            f"{record.timezone}, and the page has another log or other days. Give the "
            "review-log.json that was written with it as `reviews_path`."
        )
    walk, gap = record.walk, ["value", "low", "high"]
    curves: list[Sequence[Any]] = [
        (curve.name, _GRIDS[curve.name], curve.log_loss, *_ends(curve.saving))
        for curve in walk.curves
    ]
    if walk.hindsight is not None:
        curves.append(("hindsight", _HINDSIGHT, walk.hindsight, None, None, None))
    losses = [(model, scores.LogLoss) for model, scores in walk.scores.items()]
    tables = {
        "stages": _table(["stage"], ["rows", "skipped"], list(map(structs.astuple, walk.steps))),
        "as_benchmarked": _table(["model"], ["log_loss"], losses),
        "swap": _table([], gap, [_ends(walk.swap_cost)] if walk.swap_cost else []),
        "converters": _table(["curve"], ["reading", "log_loss", *gap], curves),
        "by_lateness": _table([], _Band.__struct_fields__, list(map(structs.astuple, walk.bands))),
    }
    named = {f"schedulers.{name}": step for name, step in tables.items()}
    return structs.replace(log, steps=log.steps | records.tied(named, records.stored("reviews")))


def _ends(interval: Interval) -> tuple[float | None, ...]:
    return interval.value, interval.low, interval.high


def _table(index: list[str], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Step:
    return Step(index=index, columns=[*index, *columns], rows=[list(row) for row in rows])


def _faults(record: _Record) -> list[str]:
    is_whole = [stage.name for stage in record.walk.steps] == _STAGES
    return [] if is_whole else ["it does not have the protocol's six steps"]
