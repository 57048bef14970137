"""Run a simulation once per build, though its chapter and the ledger both need it."""

import functools
import hashlib
import inspect
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from filelock import FileLock

from srslib.storage import write_whole

P = ParamSpec("P")
T = TypeVar("T")


def once(study: Callable[P, T]) -> Callable[P, T]:
    """Share a seeded study's result for each set of arguments, which ``repr`` must show in full.

    A build names a folder for this very code in ``SRSLIB_STUDIES``, through which its processes
    share results. Without it they are kept for this process alone. Every caller gets its own copy.
    """
    signature = inspect.signature(study)
    results: dict[str, bytes] = {}

    @functools.wraps(study)
    def shared(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        name = f"{study.__module__}.{study.__qualname__}{call.arguments!r}"
        if name not in results:
            results[name] = _among_processes(name, lambda: pickle.dumps(study(*args, **kwargs)))
        return pickle.loads(results[name])

    return shared


def _among_processes(name: str, compute: Callable[[], bytes]) -> bytes:
    folder = os.environ.get("SRSLIB_STUDIES")
    if not folder:
        return compute()
    path = Path(folder, hashlib.sha256(name.encode()).hexdigest())
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            write_whole(path, compute())
    return path.read_bytes()
