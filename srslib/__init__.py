"""The library behind the audit of the spaced-repetition benchmark."""

from typing import TYPE_CHECKING

from srslib.errors import InputError

if TYPE_CHECKING:
    from srslib.api import Audit, load

__all__ = ["Audit", "InputError", "__version__", "load"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    """Import the audit on first use, so that ``import srslib`` stays quick."""
    if name in ("Audit", "load"):
        from srslib import api

        return getattr(api, name)
    raise AttributeError(f"module 'srslib' has no attribute {name!r}")
