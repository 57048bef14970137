"""The library behind the audit of the spaced-repetition benchmark."""

from importlib import import_module
from typing import TYPE_CHECKING

from srslib.errors import InputError

if TYPE_CHECKING:
    from srslib import metrics
    from srslib.api import Audit, load
    from srslib.reviews.forecasting import forecasts, review_roles
    from srslib.reviews.resample import paired_gap, scores
    from srslib.reviews.table import read_reviews

__all__ = [
    "Audit",
    "InputError",
    "__version__",
    "forecasts",
    "load",
    "metrics",
    "paired_gap",
    "read_reviews",
    "review_roles",
    "scores",
]
__version__ = "0.3.0"

_PACKAGES = ("book", "metrics", "rescore", "schedulers", "simulation", "stats")
_HOMES = {
    "Audit": "api",
    "load": "api",
    "forecasts": "reviews.forecasting",
    "review_roles": "reviews.forecasting",
    "paired_gap": "reviews.resample",
    "scores": "reviews.resample",
    "read_reviews": "reviews.table",
}


def __getattr__(name: str) -> object:
    """Import each name on first use, so that ``import srslib`` stays quick."""
    if name in _PACKAGES:
        return import_module(f"srslib.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'srslib' has no attribute {name!r}")
    return getattr(import_module(f"srslib.{_HOMES[name]}"), name)
