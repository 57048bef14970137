"""What was computed from a blob, kept so that a file is parsed and resampled once.

An entry is written in one step and carries a checksum, so a second run, a kill or a damaged
entry can cost time but cannot change a result.
"""

import contextlib
import functools
import hashlib
import sys
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from srslib.storage import bundled, cache_folder, write_whole

T = TypeVar("T")

METHOD_VERSION = 3
"""Raise this with any change to what the reader or the bootstrap returns."""


class Cache(Generic[T]):
    def __init__(self, name: str, kind: type[T]) -> None:
        self._name, self._kind = name, kind

    def __contains__(self, blob: str) -> bool:
        return self._path(blob).exists()

    def get(self, blob: str) -> T | None:
        try:
            entry = self._path(blob).read_bytes()
            if entry[:32] == self._checksum(blob, entry[32:]):
                return msgspec.msgpack.decode(entry[32:], type=self._kind)
        except (OSError, msgspec.DecodeError):
            pass
        return None

    def put(self, blob: str, value: T) -> None:
        body = msgspec.msgpack.encode(value)
        with contextlib.suppress(OSError):  # a full or read-only disk only costs time
            write_whole(self._path(blob), self._checksum(blob, body) + body)

    def _path(self, blob: str) -> Path:
        return cache_folder(f"method-{METHOD_VERSION}", self._name) / blob

    def _checksum(self, blob: str, body: bytes) -> bytes:
        return hashlib.sha256(f"{METHOD_VERSION} {self._name} {blob}".encode() + body).digest()


@functools.cache
def library_digest() -> str:
    """Stands for our code, the stored records and every other installed package's version."""
    code = Path(__file__).parents[1]
    files = sorted([*code.rglob("*.py"), *code.rglob("labels.csv")])
    files += sorted(bundled("data").glob("*.*"))
    # A folder's name has its package's version, and parsing the metadata takes half a second.
    installed = (info.name for folder in sys.path for info in Path(folder).glob("*.*-info"))
    packages = {name for name in installed if not name.startswith("srslib")}
    versions = " ".join([sys.version, *sorted(packages)]).encode()
    return hashlib.sha256(versions + b"".join(file.read_bytes() for file in files)).hexdigest()


def code_key(*inputs: object) -> str:
    """A cache key that changes with the library. ``repr`` must show each input in full."""
    return hashlib.sha256(repr((library_digest(), inputs)).encode()).hexdigest()
