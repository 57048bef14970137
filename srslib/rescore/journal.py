"""The log of finished users, from which a run resumes and the result files are written."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from srslib import storage
from srslib.errors import InputError


class Entry(msgspec.Struct, frozen=True, array_like=True):
    model: str
    user: int
    stamp: str
    """Changes with the user's file and with srslib's version."""
    line: str
    """Empty for a user with too few reviews."""


class Journal:
    """Entries are only appended while a run lasts, so a kill can spoil the last one at most."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[tuple[str, int], Entry] = {}
        decode = msgspec.json.Decoder(Entry).decode
        for text in path.read_bytes().splitlines() if path.exists() else []:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                entry = decode(text)
                self._entries[entry.model, entry.user] = entry
        self.tidy()

    @property
    def models(self) -> set[str]:
        return {model for model, _ in self._entries}

    def line(self, model: str, user: int, stamp: str) -> str | None:
        """None if this version of the user's file is yet to be scored."""
        entry = self._entries.get((model, user))
        return entry.line if entry and entry.stamp == stamp else None

    def add(self, entries: list[Entry]) -> None:
        with self._path.open("ab") as file:
            file.write(_encode(entries))
        self._entries |= {(entry.model, entry.user): entry for entry in entries}

    def tidy(self) -> None:
        """Write the entries again, in order, without those that were spoilt or replaced."""
        storage.write_whole(self._path, _encode(self._entries[k] for k in sorted(self._entries)))


def _encode(entries: Iterable[Entry]) -> bytes:
    return msgspec.json.Encoder().encode_lines(entries)


@contextmanager
def open_journal(out: Path) -> Iterator[Journal]:
    """The journal of an output folder, which one run at a time may use."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: not a folder")
    folder = out / ".rescore"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"{out}: another run is writing to this folder") from None
    with lock:
        yield Journal(folder / "journal")
