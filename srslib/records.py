"""The kinds of record, and how one is opened. docs/records.md describes them."""

import functools
import hashlib
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from srslib import storage
from srslib.steps import Step


class Kind(NamedTuple):
    file: str
    module: str
    """It has the record's ``load``."""
    source: str = ""
    """The notebooks' parameter that leads to the rows behind it, if steps can take those."""
    commit: str = ""
    """The parameter that chooses that source's commit."""


KINDS = {
    "record": Kind("srs-benchmark.json", "srslib.audit.consistency", "source", "commit"),
    "later": Kind("later-tables.json", "srslib.audit.later"),
    "sm17": Kind("fsrs-vs-sm17.json", "srslib.sm17.record", "sm17_source", "sm17_commit"),
    "columns": Kind("sm17-columns.json", "srslib.sm17.columns", "exp_source"),
    "reviews": Kind("review-log.json", "srslib.reviews.record", "reviews"),
    "rescored": Kind("rescored.json", "srslib.rescore.verdict"),
}
"""A notebook takes each as the parameter ``KIND_path``."""


def stored_path(kind: str) -> Path:
    return storage.bundled("data") / KINDS[kind].file


@functools.cache
def stored(kind: str) -> Any:
    """The record that comes with the project."""
    return import_module(KINDS[kind].module).load(stored_path(kind))


def load(kind: str, path: str | PathLike[str] | None) -> Any:
    """A user's record, or with no path the stored one."""
    if path is None:
        return stored(kind)
    record = import_module(KINDS[kind].module).load(Path(path))
    return _completed(record, stored(kind)) if hasattr(record, "steps") else record


def kept(record: object) -> Path:
    """A copy in the cache, for a notebook to open."""
    content = storage.dumps(record)
    path = storage.cache_folder("records") / f"{hashlib.sha256(content).hexdigest()[:20]}.json"
    storage.write_whole(path, content)
    return path


def tied(steps: dict[str, Step], ours: Any) -> dict[str, Step]:
    """Tie migrated tables to today's steps, as the stored record ``ours`` has them."""
    return {
        name: structs.replace(step, code=today.code, reads=today.reads | step.reads)
        if not step.code and (today := ours.steps.get(name))
        else step
        for name, step in steps.items()
    }


def _completed(record: Any, ours: Any) -> Any:
    """With our tables too, if the record is of the same files."""
    shared = ours.steps if record.inputs == ours.inputs else {}
    return structs.replace(record, steps=shared | tied(record.steps, ours))
