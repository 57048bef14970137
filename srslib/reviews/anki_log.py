"""Read the review log of an Anki collection or export. No note or card text is queried.

Anki locks a collection that it has open, and SQLite writes beside a file that it opens. So we
work on a private copy, and never open the original as a database.
"""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import IO

import pandas as pd
import zstandard

from srslib.errors import InputError
from srslib.markdown import count
from srslib.reviews import revlog
from srslib.reviews.clock import Clock
from srslib.reviews.log import EARLIEST, LATEST, Log
from srslib.reviews.record import Origin

PACKAGES, COLLECTIONS = (".apkg", ".colpkg"), (".anki2", ".anki21", ".anki21b")
# Newest first: beside a newer database, collection.anki2 is a decoy with no reviews.
_MEMBERS = ("collection.anki21b", "collection.anki21", "collection.anki2")
LARGEST_DATABASE = 8 * 1024**3
_COLUMNS = (*revlog.COLUMNS, revlog.LAST_INTERVAL)
_SETTINGS = ("schedVer", "rollover", "localOffset", "creationOffset")


def read_anki(path: Path, zone: tzinfo | None, day_start: int | None) -> Log:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "collection")
        try:
            _extract(path, copy)
            with closing(sqlite3.connect(copy)) as database:
                rows = database.execute(f"select {', '.join(_COLUMNS)} from revlog").fetchall()
                settings, notes = _settings(database), _deleted_cards(database)
        except (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, EOFError) as error:
            raise InputError(f"{path}: not a whole Anki export: {error}") from error
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            raise InputError(
                f"{path}: not an Anki collection, or a damaged one: {error}"
            ) from error
    if not rows:
        if path.name in _MEMBERS:
            for newer in _MEMBERS[: _MEMBERS.index(path.name)]:
                if path.with_name(newer).exists():
                    raise InputError(f"{path}: it holds no reviews. Give the {newer} beside it.")
        raise InputError(
            f"{path}: it holds no reviews. In Anki choose File > Export, and tick "
            '"Include scheduling information".'
        )
    table = pd.DataFrame(rows, columns=_COLUMNS)
    if not all(map(pd.api.types.is_numeric_dtype, table.dtypes)) or table.isna().any(axis=None):
        raise InputError(f"{path}: a damaged collection: its review log has more than numbers")
    if settings.get("schedVer", 1) == 1:
        table, notes = revlog.with_four_buttons(table), (revlog.THREE_BUTTONS, *notes)
    clock = _clock(settings, zone, is_deck=path.suffix.lower() == ".apkg")
    clock, entries = clock.starting_at(day_start, "option"), revlog.entries(table.astype("int64"))
    return Log(entries.assign(day=clock.days(entries.time.clip(EARLIEST, LATEST))), clock, notes)


def _deleted_cards(database: sqlite3.Connection) -> tuple[str, ...]:
    """Anki keeps the log of a card that was deleted. Its answers were real, so they stay."""
    if "cards" not in _tables(database):
        return ()
    cards, entries = database.execute(
        "select count(distinct cid), count(*) from revlog where cid not in (select id from cards)"
    ).fetchone()
    note = (
        f"The log covers {count(cards, 'deleted card')}, with {entries:,} of its entries. Deleted "
        "cards are scored like any other, as they are in the benchmark."
    )
    return (note,) if cards else ()


def _clock(settings: dict[str, int], zone: tzinfo | None, *, is_deck: bool) -> Clock:
    """An exported deck does not carry its owner's preferences, so what it has is a guess."""
    origin: Origin = "guess" if is_deck else "file"
    clock = (
        Clock()
        .in_zone(_offset(settings.get("creationOffset")), "guess")
        .in_zone(_offset(settings.get("localOffset")), origin)
        .in_zone(zone, "option")
    )
    if settings.get("schedVer", 1) == 1 and 0 < settings.get("crt", 0) < LATEST / 1000:
        return clock.starting_with(datetime.fromtimestamp(settings["crt"], UTC), origin)
    return clock.starting_at(settings["rollover"] % 24 if "rollover" in settings else None, origin)


def _offset(minutes_west: int | None) -> tzinfo | None:
    if minutes_west is None or abs(minutes_west) >= 24 * 60:
        return None
    return timezone(timedelta(minutes=-minutes_west))


def _extract(path: Path, copy: Path) -> None:
    """Put the plain database at ``copy``."""
    if path.suffix.lower() in PACKAGES:
        with zipfile.ZipFile(path) as package:
            name = next((name for name in _MEMBERS if name in package.namelist()), None)
            if name is None:
                raise InputError(f"{path}: not an Anki export: it holds no collection")
            with package.open(name) as member:
                _unpack(path, member, copy, compressed=name.endswith("b"))
    elif path.suffix.lower() == ".anki21b":
        with path.open("rb") as member:
            _unpack(path, member, copy, compressed=True)
    else:
        _copy(path, copy)


def _unpack(path: Path, member: IO[bytes], copy: Path, *, compressed: bool) -> None:
    stream = zstandard.ZstdDecompressor().stream_reader(member) if compressed else member
    with copy.open("wb") as target:
        while block := stream.read(1 << 20):
            target.write(block)
            if target.tell() > LARGEST_DATABASE:
                raise InputError(f"{path}: its collection is over the limit of 8 GB")


def _copy(path: Path, copy: Path) -> None:
    """The database and its write-ahead log, which holds today's answers while Anki is open."""
    pairs = [(path, copy), (Path(f"{path.resolve()}-wal"), Path(f"{copy}-wal"))]

    def state() -> list[tuple[int, int]]:
        return [(p.stat().st_mtime_ns, p.stat().st_size) for p, _ in pairs if p.exists()]

    for _ in range(5):
        before = state()
        for original, target in pairs:
            target.unlink(missing_ok=True)
            if original is path or original.exists():
                shutil.copyfile(original, target)
        if state() == before:
            return
    raise InputError(f"{path}: Anki keeps writing to it. Try again when Anki is idle.")


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("select name from sqlite_master")}


def _settings(database: sqlite3.Connection) -> dict[str, int]:
    """The scheduler's version and clock, and ``crt``, the time of the collection's creation.

    Since schema 14 the settings have their own table. Before it they were one JSON value.
    """
    tables = _tables(database)
    row = database.execute("select crt, conf from col").fetchone() if "col" in tables else None
    created, text = row or (None, None)
    if "config" in tables:
        rows = database.execute(f"select key, val from config where key in {_SETTINGS}")
        settings = {name: json.loads(value) for name, value in rows}
    else:
        settings = json.loads(text or "{}")
    return {name: n for name, n in (settings | {"crt": created}).items() if isinstance(n, int)}
