"""Read ``result/*.json``, each of which holds one user."""

import json
import math
from dataclasses import dataclass

from srslib.errors import InputError
from srslib.metrics import describe
from srslib.sources import limits
from srslib.sources.provenance import SM17_UPSTREAM
from srslib.sources.results import LARGEST, check_shape
from srslib.sources.snapshot import Snapshot, Source

Pairs = dict[tuple[str, str], float]
"""Scores by player and referee."""


@dataclass(frozen=True)
class User:
    size: int
    metrics: dict[str, dict[str, float]]
    """By algorithm. A metric with no value is absent."""
    um: Pairs
    um_plus: Pairs


def open_source(location: str | None) -> Source:
    """With no location, upstream."""
    return Source(SM17_UPSTREAM if location is None else str(location), ".json")


def read_users(snapshot: Snapshot) -> list[User]:
    """In an order that goes by content, so that renaming the files changes no resample."""
    users = [_read_user(path, content) for path, content in snapshot.read(snapshot.results)]
    users.sort(key=lambda u: (u.size, sorted((a, sorted(m.items())) for a, m in u.metrics.items())))
    return users


def _read_user(path: str, content: bytes) -> User:
    limits.refuse_lfs_pointer(path, content)
    try:
        check_shape(content)
        fields = json.loads(content.decode("utf-8-sig"))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg})") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    size = fields.get("size") if isinstance(fields, dict) else None
    if type(size) is not int or not 0 < size <= 10**10:
        raise InputError(f"{path}: not a user's result: it needs a whole `size` above 0")
    metrics = {
        name: {describe(m).name: value for m, value in _numbers(path, name, scores).items()}
        for name, scores in fields.items()
        if isinstance(scores, dict) and any(describe(m).name == "LogLoss" for m in scores)
    }
    if not metrics:
        raise InputError(f"{path}: not a user's result: no algorithm has a LogLoss")
    um, um_plus = (_pairs(path, n, fields) for n in ("Universal_Metrics", "Universal_Metrics+"))
    return User(size, metrics, um, um_plus)


def _numbers(path: str, name: str, scores: object) -> dict[str, float]:
    if not isinstance(scores, dict):
        raise InputError(f"{path}: {name} is not a mapping of names to numbers")
    for metric, value in scores.items():
        if value is not None and (type(value) not in (int, float) or abs(value) > LARGEST):
            raise InputError(f"{path}: {metric!r} of {name} is not a number: {value!r:.60}")
    return {m: float(v) for m, v in scores.items() if v is not None and not math.isnan(v)}


def _pairs(path: str, name: str, fields: dict[str, object]) -> Pairs:
    scores = _numbers(path, name, fields.get(name, {}))
    split = ((pair.partition("_evaluated_by_"), value) for pair, value in scores.items())
    return {(player, referee): value for (player, _, referee), value in split if referee}
