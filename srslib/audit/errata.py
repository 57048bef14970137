"""Known faults of result files, by blob id. They are data: see ``data/errata.toml``."""

import functools
from collections.abc import Iterable

import msgspec

from srslib.storage import bundled


class Erratum(msgspec.Struct, frozen=True):
    caveat: str
    """Whole sentences, to go wherever a number from one of the files goes."""
    evidence: str
    blobs: frozenset[str]


@functools.cache
def _all() -> list[Erratum]:
    content = (bundled("data") / "errata.toml").read_bytes()
    return msgspec.toml.decode(content, type=dict[str, list[Erratum]])["errata"]


def of(blobs: Iterable[str]) -> list[Erratum]:
    """The errata that bear on any of some files, each once."""
    wanted = set(blobs)
    return [erratum for erratum in _all() if erratum.blobs & wanted]


def caveats(blobs: Iterable[str]) -> tuple[str, ...]:
    return tuple(erratum.caveat for erratum in of(blobs))
