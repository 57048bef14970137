"""Rebuild the benchmark's result files from its raw reviews."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from srslib.rescore.run import Rescored, rescore

__all__ = ["Rescored", "rescore"]


def __getattr__(name: str) -> object:
    # A page that only opens one of this package's records should not wait for Arrow.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from srslib.rescore import run

    return getattr(run, name)
