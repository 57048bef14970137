"""Run a simulation once, though its chapter, the ledger and ``srslib cite`` all need it."""

import contextlib
import functools
import inspect
import pickle
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from filelock import FileLock

from srslib.audit.cache import Cache, code_key
from srslib.storage import cache_folder

P = ParamSpec("P")
T = TypeVar("T")
_STUDIES = Cache("studies", bytes)


def once(study: Callable[P, T]) -> Callable[P, T]:
    """Cache a seeded study's result for each set of arguments, which ``repr`` must show in full.

    Any change to the library runs it again. Every caller gets its own copy.
    """
    signature = inspect.signature(study)

    @functools.wraps(study)
    def shared(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        key = code_key(study.__module__, study.__qualname__, call.arguments)
        with contextlib.ExitStack() as stack:
            # Another notebook may be running it. Where no lock can be had, both do.
            with contextlib.suppress(OSError):
                stack.enter_context(FileLock(cache_folder("locks") / key))
            if (result := _STUDIES.get(key)) is None:
                result = pickle.dumps(study(*args, **kwargs))
                _STUDIES.put(key, result)
        return pickle.loads(result)

    return shared
