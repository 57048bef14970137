"""How files and metrics are named in ids and in sentences."""

import hashlib
import re
from collections.abc import Iterable

_TITLES = {"LogLoss": "Log loss", "RMSE(bins)": "RMSE (bins)"}


def slug(name: str) -> str:
    """A name as one word of an id. Published ids rest on this: it must not change.

    >>> slug("DASH[ACT-R]"), slug("FSRS-4.5"), slug("LogLoss"), slug("UM+ max")
    ('dash-act-r', 'fsrs-4-5', 'log-loss', 'um-plus-max')
    """
    plain = _TITLES.get(name, name).lower().replace("+", "-plus-")
    return re.sub(r"[^a-z0-9_]+", "-", plain).strip("-") or _mark(name)


def slugs(names: Iterable[str]) -> dict[str, str]:
    """Distinct words for distinct names, even for two that differ in punctuation alone."""
    found: dict[str, str] = {}
    for name in sorted(set(names)):
        word = slug(name)
        found[name] = f"{word}-{_mark(name)}" if word in found.values() else word
    return found


def _mark(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:6]


def heading(metric: str) -> str:
    return _TITLES.get(metric, metric)


def phrase(metric: str) -> str:
    """A metric's name inside a sentence."""
    return "log loss" if metric == "LogLoss" else heading(metric)
