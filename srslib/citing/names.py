"""How files and metrics are named in ids and in sentences."""

import hashlib
import re
from collections.abc import Iterable

from srslib.metrics import METRICS


def slug(name: str) -> str:
    """A name as one word of an id. Published ids rest on this: it must not change.

    >>> slug("DASH[ACT-R]"), slug("FSRS-4.5"), slug("LogLoss"), slug("UM+ max")
    ('dash-act-r', 'fsrs-4-5', 'log-loss', 'um-plus-max')
    """
    if name in METRICS and (word := METRICS[name].word):
        return word
    plain = name.lower().replace("+", "-plus-")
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
