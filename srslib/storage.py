"""Records on disk: JSON with a format version, written whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import platformdirs

from srslib.errors import InputError

T = TypeVar("T")
Count = Annotated[int, msgspec.Meta(ge=0)]
Positive = Annotated[int, msgspec.Meta(ge=1)]


class _Versioned(msgspec.Struct):
    format_version: Positive


def bundled(name: str) -> Path:
    """A file or folder shipped with the project: inside the wheel, or beside the package."""
    package = Path(__file__).parent
    inside = package / "_bundled"
    return (inside if inside.is_dir() else package.parent) / name


def cache_folder(*parts: str) -> Path:
    """A folder in the user's cache, which ``SRSLIB_CACHE`` can move. It may not exist yet."""
    root = os.environ.get("SRSLIB_CACHE") or platformdirs.user_cache_dir("srslib")
    return Path(root, *parts).absolute()


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that no reader and no crash meets half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def dumps(record: object) -> bytes:
    """JSON with one list item or field to a line, so that git shows what moved. NaN is null."""
    return _lay_out(msgspec.to_builtins(record), "") + b"\n"


def _lay_out(value: object, indent: str) -> bytes:
    inner = indent + " "
    if isinstance(value, dict) and value and len(indent) < 2:
        lines = [msgspec.json.encode(k) + b": " + _lay_out(v, inner) for k, v in value.items()]
        brackets = "{}"
    elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        lines = [msgspec.json.encode(item) for item in value]
        brackets = "[]"
    else:
        return msgspec.json.encode(value)
    body = f",\n{inner}".encode().join(lines)
    return f"{brackets[0]}\n{inner}".encode() + body + f"\n{indent}{brackets[1]}".encode()


def save(record: object, path: Path) -> None:
    write_whole(path, dumps(record))


def load(
    path: Path,
    kind: type[T],
    version: int,
    faults: Callable[[T], Iterable[str]] = lambda _: (),
    migrate: Callable[[dict[str, Any]], dict[str, Any]] = lambda record: record,
) -> T:
    """Read a record of ``version`` that has no ``faults``. An older one is migrated first."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        stored = msgspec.json.decode(text, type=_Versioned).format_version
        if stored > version:
            raise InputError(
                f"{path}: the record has format version {stored}, and this srslib reads up to "
                f"version {version}. Upgrade srslib to open it."
            )
        if stored < version:
            text = _migrated(text, migrate, version)
        record = msgspec.json.decode(text, type=kind)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not a record of the expected kind: {error}") from error
    for fault in faults(record):
        raise InputError(
            f"{path}: the record contradicts itself: {fault}. If it was edited by hand, write it "
            "again with `srslib record`."
        )
    return record


def _migrated(text: str, migrate: Callable[[dict[str, Any]], dict[str, Any]], version: int) -> str:
    try:
        record = migrate(msgspec.json.decode(text))
    except (LookupError, TypeError, ValueError) as error:  # it is not yet checked against a type
        raise msgspec.ValidationError(f"a part is missing or malformed ({error!r})") from error
    return msgspec.json.encode(record | {"format_version": version}).decode()
