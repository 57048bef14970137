"""Run a chapter's step, or take its stored table."""

import math
from collections.abc import Mapping
from types import FunctionType

import pandas as pd

from srslib.audit.record import significant
from srslib.book.text import listing, missing
from srslib.steps import SMALLEST_GROUP, Step, fingerprint

MOST_ROWS = 2_000


def computed(function: FunctionType, rows: object) -> Step:
    """The step's table, as it may go into a record: with no user, and no small group of them."""
    code, reads = fingerprint(function)
    table = function(rows)
    index = [name for name in table.index.names if name is not None]
    table = table.reset_index(drop=not index)
    if "user" in table or len(table) > MOST_ROWS:
        raise ValueError(f"the step {function.__name__} must sum its users up in a small table")
    if "users" in table:
        table = table[table["users"] >= SMALLEST_GROUP]
    data = [list(map(_plain, row)) for row in table.to_dict("split")["data"]]
    return Step(code=code, reads=reads, index=index, columns=list(map(str, table)), rows=data)


def _plain(value: object) -> object:
    """Rounded, so that the last bits of one processor are not stored."""
    if isinstance(value, float):
        return significant(value, 10) if math.isfinite(value) else None
    return value if isinstance(value, str | int | None) else str(value)


def stored(function: FunctionType, steps: Mapping[str, Step], name: str) -> Step | None:
    """The record's table, if this very code made it. If not, the page says why there is none."""
    code, reads = fingerprint(function)
    if (step := steps.get(name)) is None:
        reason = "this record has no table for it"
    elif step.code != code:
        reason = "its code is not that which made the stored table"
    elif changed := [name for name in reads if reads[name] != step.reads.get(name)]:
        reason = f"the stored table was made with another value of {listing(changed)}"
    else:
        return step
    missing(
        "The step *{step}* needs a source, because " + reason + ". [Give it one](#rerun).",
        step=function.__name__,
    )
    return None


def frame(step: Step | None) -> pd.DataFrame:
    if step is None:
        return pd.DataFrame()
    rows = [[math.nan if value is None else value for value in row] for row in step.rows]
    table = pd.DataFrame(rows, columns=step.columns)
    return table.set_index(step.index) if step.index else table
