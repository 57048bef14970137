"""Data for a page's scripts, compressed because a published site keeps every edition."""

import base64
import gzip
from pathlib import Path

import msgspec

from srslib import storage


def pack(data: object) -> str:
    """For ``book.unpack`` in book/static/book.js."""
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()


def write_data(site: Path, name: str, data: object) -> None:
    """For ``book.data(name)``. It is a script, because a page opened from disk may not fetch."""
    script = f'book.packed["{name}"]="{pack(data)}";'
    storage.write_whole(site / "data" / f"{name}.js", script.encode())
