"""The log of finished users, from which a run resumes and the result files are written."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from srslib import storage
from srslib.errors import InputError
from srslib.rescore.dataset import User, user_order


class Recipe(msgspec.Struct, frozen=True, array_like=True):
    """How a line is made. The defaults mean a built-in model under the benchmark's filters."""

    experiment: str = ""
    """A user's class, and other filters. One file never passes from one experiment to another."""
    code: str = ""
    """When this changes, the finished users are scored again."""


class Entry(msgspec.Struct, frozen=True, array_like=True):
    model: str
    user: User
    stamp: str
    """It ends with the size and date of the user's file, which spare reading it again."""
    line: str
    """Empty for a user with too few reviews."""
    digest: str = ""
    """Of the user's reviews, by which a copy of them is known."""
    recipe: Recipe = Recipe()


class Journal:
    """Entries are only appended while a run lasts, so a kill can spoil the last one at most."""

    def __init__(self, out: Path) -> None:
        self._out, self._path = out, out / ".rescore" / "journal"
        self.entries: dict[str, dict[User, Entry]] = defaultdict(dict)
        """By model and user."""
        decode = msgspec.json.Decoder(Entry).decode
        for text in self._path.read_bytes().splitlines() if self._path.exists() else []:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                entry = decode(text)
                self.entries[entry.model][entry.user] = entry
        self.tidy()

    def add(self, entries: list[Entry]) -> None:
        with self._path.open("ab") as file:
            file.write(_encode(entries))
        for entry in entries:
            self.entries[entry.model][entry.user] = entry

    def would_lose_a_line(self, entry: Entry) -> bool:
        held = self.entries[entry.model].get(entry.user, entry)
        return bool(held.line) and not entry.line and held.recipe == entry.recipe

    def discredit(self, model: str, recipe: Recipe) -> None:
        """Keep the users of this recipe from ever counting as finished."""
        void = Recipe(recipe.experiment, "refused")
        made = [entry for entry in self.entries[model].values() if entry.recipe == recipe]
        self.add([msgspec.structs.replace(entry, line="", recipe=void) for entry in made])

    def tidy(self) -> None:
        """Write the entries again, in order, without those that were spoilt or replaced."""
        entries = (entry for model in sorted(self.entries) for entry in self._in_order(model))
        storage.write_whole(self._path, _encode(entries))

    def _in_order(self, model: str) -> list[Entry]:
        return [self.entries[model][user] for user in sorted(self.entries[model], key=user_order)]

    def result_file(self, model: str) -> Path:
        return self._out / f"{model}.jsonl"

    def claim(self, model: str) -> None:
        """Raise unless the model's result file is absent, or has just the bytes that we wrote."""
        path, receipt = self.result_file(model), self._receipt(model)
        if not path.exists():
            return
        content = path.read_bytes()
        if receipt.exists():
            is_ours = _digest(content) in receipt.read_bytes()
        else:
            # A folder with no receipts: its files hold some of the journal's lines, in order.
            lines = iter(entry.line.encode() for entry in self._in_order(model))
            is_ours = bool(self.entries[model]) and all(
                line in lines for line in content.splitlines(keepends=True)
            )
        if not is_ours:
            raise InputError(
                f"{path}: rescore did not write this file, or it has been changed since, so it "
                "will not be replaced. Move it, or write to another folder."
            )
        storage.write_whole(receipt, _digest(content))

    def write_result(self, model: str, recipe: Recipe) -> Path:
        """The file has every user whom this recipe has finished."""
        self.claim(model)
        path, receipt = self.result_file(model), self._receipt(model)
        content = "".join(e.line for e in self._in_order(model) if e.recipe == recipe).encode()
        # Both versions are ours until the new one is in place, whenever a kill comes.
        earlier = _digest(path.read_bytes()) if path.exists() else b""
        storage.write_whole(receipt, earlier + _digest(content))
        storage.write_whole(path, content)
        storage.write_whole(receipt, _digest(content))
        return path

    def _receipt(self, model: str) -> Path:
        return self._path.with_name(f"{model}.sha256")


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode() + b"\n"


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
        yield Journal(out)
