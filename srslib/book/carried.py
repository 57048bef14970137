"""The records that a downloaded notebook carries, so that it gives its page's numbers anywhere."""

import base64
import hashlib
import lzma
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from srslib import records, storage
from srslib.errors import InputError
from srslib.sources.snapshot import Source


def packed(kind: str, content: bytes) -> str:
    """``DIGEST:DATA``, with no data if this is the record that comes with the project."""
    digest = _digest(content)
    data = b"" if digest == _stored_digest(kind) else base64.b64encode(lzma.compress(content))
    return f"{digest}:{data.decode()}"


def use_records(
    namespace: dict[str, Any], commits: Mapping[str, str], carried: Mapping[str, str]
) -> None:
    """Point a downloaded notebook's parameters at the records that its page was built from.

    The build writes this call. A source, a record or another commit that the reader gives takes
    the place of the carried record of that kind, and a source is read at the page's commit.

    Parameters
    ----------
    namespace
        The notebook's ``globals()``.
    commits
        The page's ``commit`` and ``sm17_commit``.
    carried
        Each record by its kind, compressed.
    """
    for kind, text in carried.items():
        named = records.KINDS.get(kind)
        source, commit = (namespace.get(named.source), named.commit) if named else (None, "")
        if namespace.get(commit) != commits.get(commit) and namespace[commit] is not None:
            continue
        if commit in commits and (source is None or Source(str(source)).kind == "folder"):
            namespace[commit] = None  # alone it would be fetched, and a plain folder has none
        if source is None and namespace[f"{kind}_path"] is None:
            namespace[f"{kind}_path"] = _unpacked(kind, text)


def _unpacked(kind: str, text: str) -> Path | None:
    digest, _, data = text.partition(":")
    if data:
        path = storage.cache_folder("records") / f"{digest}.json"
        storage.write_whole(path, lzma.decompress(base64.b64decode(data)))
        return path
    if digest == _stored_digest(kind):
        return None
    raise InputError(
        f"this notebook's page was built from a record that neither the notebook nor this srslib "
        f"has. Download it again by the link at the foot of the page, or give `{kind}_path` the "
        "file from that site's folder `records`, or give a source."
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _stored_digest(kind: str) -> str | None:
    is_stored = kind in records.KINDS and records.stored_path(kind).exists()
    return _digest(records.stored_path(kind).read_bytes()) if is_stored else None
