"""Read ``result/<name>.jsonl``: one line of metrics per user."""

import codecs
import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate, chain
from operator import attrgetter
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from srslib.errors import InputError
from srslib.metrics import describe
from srslib.sources import limits

LARGEST = 1e100
"""No metric comes near this, and below it no sum or cube overflows."""


@dataclass(frozen=True, eq=False)
class Results:
    """One file's columns, in the file's order. A metric is NaN where a user has none."""

    users: NDArray
    """Whole numbers, or text if any id is not one."""
    sizes: NDArray[np.int64]
    metrics: dict[str, NDArray[np.float64]]

    def defined(self, metric: str) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """A metric's values and the sizes, for the users who have a value."""
        has = ~np.isnan(self.metrics[metric])
        return self.metrics[metric][has], self.sizes[has]

    def take(self, rows: NDArray) -> "Results":
        metrics = {name: values[rows] for name, values in self.metrics.items()}
        return Results(self.users[rows], self.sizes[rows], metrics)

    def spelt_as(self, names: Collection[str]) -> "Results":
        """With each metric that we do not know under the name that other files give it."""
        metrics = {describe(name, names).name: values for name, values in self.metrics.items()}
        return Results(self.users, self.sizes, metrics)

    def paired_with(self, other: "Results") -> tuple["Results", "Results"]:
        """Both files, cut down to the users that both have, in the order of their ids."""
        _, here, there = np.intersect1d(*_alike(self.users, other.users), True, True)
        return self.take(here), other.take(there)

    def rows_of(self, users: NDArray) -> NDArray[np.intp]:
        """The row of each of some users, or -1 for one who is not in this file."""
        ours, wanted = _alike(self.users, users)
        if np.array_equal(ours, wanted):
            return np.arange(len(ours))
        _, here, there = np.intersect1d(ours, wanted, True, True)
        rows = np.full(len(wanted), -1)
        rows[there] = here
        return rows

    def overlap(self, other: "Results") -> tuple[int, int]:
        """How many users both files have, and how many of those have the same size in both."""
        ours, theirs = self.paired_with(other)
        return len(ours.users), int((ours.sizes == theirs.sizes).sum())

    def same_cohort(self, other: "Results") -> bool:
        """Whether most shared users have as many reviews in one file as in the other."""
        shared, same_size = self.overlap(other)
        return 2 * same_size > shared


def _alike(first: NDArray, second: NDArray) -> tuple[NDArray, NDArray]:
    """Two files' ids, both as text unless both are numbers."""
    if first.dtype.kind == second.dtype.kind:
        return first, second
    return first.astype(str), second.astype(str)


class _Line(msgspec.Struct, gc=False):
    metrics: dict[str, float | None]
    user: (
        Annotated[int, msgspec.Meta(ge=0, le=2**62)]
        | Annotated[str, msgspec.Meta(min_length=1, max_length=limits.USER_ID_CHARACTERS)]
    )
    size: Annotated[int, msgspec.Meta(ge=1, le=10**10)]


_decode = msgspec.json.Decoder(_Line).decode


def lines_of(content: bytes) -> list[bytes]:
    """A result file's lines, blank ones included, whichever system saved it."""
    return content.removeprefix(codecs.BOM_UTF8).splitlines()


def read_results(path: str, content: bytes) -> Results:
    limits.refuse_lfs_pointer(path, content)
    lines = lines_of(content)
    rows: list[_Line] = []
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > 2 * limits.NESTING:
                check_shape(line)
            try:
                rows.append(_decode(line))
            except msgspec.DecodeError:
                if line.strip():
                    rows.append(_decode_slowly(line))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: {error}") from error

    def refuse(row: int, cause: str) -> InputError:
        return InputError(f"{path}, line {line_of(row)}: {cause}")

    def line_of(row: int) -> int:
        return [number for number, line in enumerate(lines, 1) if line.strip()][row]

    users = _ids([row.user for row in rows])
    ordered = np.sort(users)
    if (repeated := ordered[1:][ordered[1:] == ordered[:-1]]).size:
        first, second = np.flatnonzero(users == repeated[0])[:2]
        raise refuse(second, f"duplicate user {repeated[0]}, first on line {line_of(first)}")
    metrics: dict[str, NDArray[np.float64]] = {}
    for spelling, values in _columns([row.metrics for row in rows]).items():
        name = describe(spelling, metrics).name
        earlier = metrics.get(name, values)
        if (twice := np.flatnonzero((earlier < values) | (earlier > values))).size:
            raise refuse(twice[0], f"two values of {name}, one of them spelt {spelling!r}")
        metrics[name] = np.fmax(earlier, values)
        if (wild := np.flatnonzero(np.abs(values) > LARGEST)).size:
            raise refuse(
                wild[0], f"the metric {name!r} is {values[wild[0]]}, which is out of range"
            )
    sizes = np.fromiter(map(attrgetter("size"), rows), np.int64, len(rows))
    return Results(users, sizes, dict(sorted(metrics.items())))


def check_shape(text: bytes) -> None:
    """Refuse JSON that is too long or too deeply nested."""
    if len(text) > limits.RESULT_LINE_BYTES:
        raise ValueError(f"longer than the limit of {limits.RESULT_LINE_BYTES // limits.MB} MB")
    if text.count(b"[") + text.count(b"{") > limits.NESTING:
        brackets = re.findall(rb'"(?:[^"\\]|\\.)*+"?|([][{}])', text)
        depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets if bracket)
        if any(depth > limits.NESTING for depth in depths):
            raise ValueError(f"nested deeper than the limit of {limits.NESTING} levels")


def _decode_slowly(line: bytes) -> _Line:
    """Python writes a bare NaN, which is not JSON and which only its own parser reads.

    And pandas can write a user's number or size as 12.0.
    """
    try:
        value = json.loads(
            line.decode(), parse_float=lambda t: int(t[:-2]) if t.endswith(".0") else float(t)
        )
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8 text") from error
    except json.JSONDecodeError as error:
        cut = line.lstrip().startswith(b"{") and line.count(b"{") > line.count(b"}")
        cause = "the line is truncated" if cut else "not JSON"
        raise ValueError(f"{cause} ({error.msg}: column {error.colno})") from error
    try:
        return msgspec.convert(value, _Line)
    except msgspec.ValidationError as error:
        if "$.metrics[" not in str(error):
            raise ValueError(f"not a user's result: {error}") from error
        for name, entry in value["metrics"].items():
            if type(entry) not in (int, float, type(None)):
                raise ValueError(f"the metric {name!r} is not a number: {entry!r:.60}") from error
        raise


def _ids(users: list[int | str]) -> NDArray:
    """The user "12" is the user 12, so a group's numbered learners pair with upstream's files."""
    texts = [user for user in users if isinstance(user, str)]
    are_numbers = all(re.fullmatch(r"0|[1-9][0-9]{0,17}", text) for text in texts)
    return np.array(users, np.int64 if are_numbers else str)


def _columns(rows: list[dict[str, float | None]]) -> dict[str, NDArray[np.float64]]:
    names = sorted(set().union(*rows))
    if set(map(tuple, rows)) == {order := tuple(rows[0] if rows else ())}:
        # Every line has the same keys in the same order, so one pass reads them all.
        flat = np.array(list(chain.from_iterable(map(dict.values, rows))), np.float64)
        columns = {name: flat[order.index(name) :: len(order)].copy() for name in names}
    else:
        columns = {name: np.array([row.get(name) for row in rows], np.float64) for name in names}
    return {name: values for name, values in columns.items() if not np.isnan(values).all()}
