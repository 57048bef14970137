"""The errors that a user is meant to see."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

IF_EDITED = "If it was edited by hand, write it again with `srslib record`."
_MISFITS = (
    LookupError,
    ArithmeticError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    StopIteration,
)


class InputError(ValueError):
    """An input cannot be used. The message names the input and the cause."""


class ModelError(InputError):
    """A model raised an exception, or gave something that is no forecast."""


class PeekError(ModelError):
    """A model's forecast depends on the answer that it forecasts, or on a later review."""


class BuildError(RuntimeError):
    """A notebook or Sphinx failed: a fault of the book, not of its input."""


@contextlib.contextmanager
def blamed_on(path: Path | None) -> Iterator[None]:
    """While a user's record is at work, report numbers that do not fit together as bad input."""
    try:
        yield
    except _MISFITS as error:
        if path is None or isinstance(error, InputError):
            raise
        raise InputError(f"{path}: the record cannot be used ({error!r}). {IF_EDITED}") from error
