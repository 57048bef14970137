"""Tell when a user's model has changed, so that its finished users are scored again."""

import ast
import dis
import hashlib
import io
import pickle
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec, resolve_name
from inspect import isfunction, unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from srslib.schedulers.base import Model


class _Attributes(pickle.Pickler):
    """Pickles a model's attributes, and notes the modules that its parts come from."""

    def __init__(self, model: Model) -> None:
        self.bytes, self.modules = io.BytesIO(), set[str]()
        super().__init__(self.bytes, protocol=5)
        self.dump(model)

    def persistent_id(self, value: object) -> str | None:
        if isinstance(value, type | FunctionType):
            self.modules |= {part.__module__ for part in getattr(value, "__mro__", [value])}
            return value.__qualname__
        if isinstance(value, set | frozenset):  # Their order differs from run to run.
            return repr(sorted(map(repr, value)))
        return value.__name__ if isinstance(value, ModuleType) else None


def fingerprint(model: Model) -> str:
    """It changes with the model's attributes, its module, and the user's modules that it imports.

    A model that is in no file, such as one in a notebook, never gets the same one twice.
    """
    attributes, package = _Attributes(model), _package(type(model).__module__)
    for value in _in_memory(model):  # Such as weights that were read from a file at import.
        with suppress(pickle.PicklingError, TypeError, AttributeError):
            attributes.dump(value)
    sources: dict[str, bytes] = {}
    for module in attributes.modules:
        if module == "__main__" and not _main_file():
            return uuid.uuid4().hex
        _collect(module, package, sources)
    parts = [attributes.bytes.getvalue(), *(sources[name] for name in sorted(sources))]
    return hashlib.sha256(b"\0".join([*parts, loaded_code(model).encode()])).hexdigest()[:32]


def loaded_code(model: Model) -> str:
    """A digest of the code and numbers in memory, which lag behind a file edited since import."""
    parts = [
        list(_instructions(value)) if isinstance(value, CodeType) else value
        for value in _in_memory(model)
        if isinstance(value, CodeType | int | float)  # A text may name a machine's path or device.
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _in_memory(model: Model) -> list[object]:
    """The user's code that a model can reach, and the values that this reads and never assigns."""
    package = _package(type(model).__module__)
    reached: list[tuple[str, Any]] = [("", type(model))]
    reached += [("", part if isfunction(part) else type(part)) for part in vars(model).values()]
    parts, seen, assigned = [], set(), set()
    for name, wrapped in reached:  # It grows as it is walked.
        value = unwrap(getattr(wrapped, "fget", wrapped))  # a property or a decorated function
        if not isinstance(value, type | FunctionType):
            parts.append((name, value))
        elif value not in seen and _is_users(value.__module__, package):
            seen.add(value)
            if isinstance(value, type):
                members = sorted(vars(value).items())
                reached += [(n, v) for n, v in members if callable(v) or not n.startswith("__")]
                reached += [("", base) for base in value.__bases__]
                continue
            steps = _steps(value.__code__)
            assigned |= {s.argval for s in steps if s.opname in ("STORE_GLOBAL", "STORE_ATTR")}
            reached += [("", value.__code__), *_globals_read(value, steps, package)]
    return [value for name, value in parts if name not in assigned]


def _globals_read(
    function: FunctionType, steps: list[dis.Instruction], package: str
) -> Iterator[tuple[str, object]]:
    """Such as ``RATE``, or ``helper.RATE`` of a module of the user's."""
    value = None
    for step in steps:
        if step.opname == "LOAD_GLOBAL":
            value = function.__globals__.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            value = vars(value).get(step.argval) if _is_users(value.__name__, package) else None
        else:
            value = None
        if value is not None:
            yield step.argval, value


def _is_users(module: str, package: str) -> bool:
    return module in ("__main__", "__mp_main__") or bool(module and _users_file(module, package))


def can_be_sent(model: Model) -> bool:
    """Whether a new process can unpickle it."""
    try:
        pickle.dumps(model)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return bool(_main_file()) or "__main__" not in _Attributes(model).modules


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


@cache
def _steps(function: CodeType) -> list[dis.Instruction]:
    return [step for code in _nested(function) for step in dis.get_instructions(code)]


def _instructions(function: CodeType) -> Iterator[object]:
    for code in _nested(function):
        yield code.co_code, code.co_names
        for constant in (c for c in code.co_consts if not isinstance(c, CodeType)):
            yield sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant


def _package(module: str) -> str:
    return module.partition(".")[0]


def _main_file() -> Path | None:
    path = Path(getattr(sys.modules["__main__"], "__file__", None) or "")
    return path if path.is_file() else None


def _collect(module: str, package: str, sources: dict[str, bytes]) -> None:
    """Add a module's source, and that of each module which it imports, even inside a function."""
    if module in sources or not (path := _users_file(module, package)):
        return
    sources[module] = path.read_bytes()
    parent = module.rpartition(".")[0]
    anchor, imported = module if path.name == "__init__.py" else parent, [parent]
    for node in ast.walk(ast.parse(sources[module])):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (anchor or not node.level):
            base = resolve_name("." * node.level + (node.module or ""), anchor)
            imported += [base, *(f"{base}.{alias.name}" for alias in node.names)]
    for name in filter(None, imported):
        _collect(name, package, sources)


def _users_file(module: str, package: str) -> Path | None:
    """A module's source, unless it is Python's, srslib's or an installed library's. No import."""
    top, *inner = module.split(".")
    if top == "__main__":
        return _main_file()
    if top == "srslib" or top in sys.stdlib_module_names or not (spec := find_spec(top)):
        return None
    stems = [Path(folder, *inner) for folder in spec.submodule_search_locations or []]
    paths = [path for stem in stems for path in (stem / "__init__.py", stem.with_suffix(".py"))]
    for path in paths if inner else [Path(spec.origin or "")]:
        installed = {"site-packages", "dist-packages"} & set(path.parts)
        if path.suffix == ".py" and path.is_file() and (top == package or not installed):
            return path
    return None
