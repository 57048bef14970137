"""The stored table of a chapter's step, and the fingerprint of the code that made it."""

import ast
import dis
import hashlib
import linecache
from collections.abc import Iterator, Mapping, Set
from types import CodeType, FunctionType, ModuleType
from typing import Any

from msgspec import Struct

SMALLEST_GROUP = 10
"""A table has no row about fewer users."""
_LONGEST_SHOWN = 80


class Step(Struct, frozen=True, kw_only=True):
    """A small table in a record. It stands in for its step only while the step is unchanged."""

    code: str = ""
    """A digest of the step and of the notebook's functions that it calls. A table migrated from
    version 1 has none, and belongs to the step as this release has it."""
    reads: dict[str, str] = {}
    """The notebook's other names that they read, each with its value."""
    index: list[str] = []
    """Those of the columns that label the rows."""
    columns: list[str]
    rows: list[list[Any]]


def fingerprint(step: FunctionType) -> tuple[str, dict[str, str]]:
    """A step's ``code`` and ``reads``. Comments, docstrings and layout do not count."""
    trees: dict[FunctionType, str] = {}
    reads: dict[str, str] = {}

    def describe(value: Any) -> str:
        if isinstance(value, FunctionType) and value.__globals__ is step.__globals__:
            if value not in trees:
                trees[value] = _canonical(_definition(value))
                reads.update({name: _short(describe(v)) for name, v in _inputs(value)})
            return f"function {_digest(trees[value])}"
        if isinstance(value, ModuleType):
            return value.__name__
        if callable(value) and hasattr(value, "__name__"):
            return value.__name__
        if hasattr(value, "to_dict"):  # a DataFrame or a Series
            return describe(value.to_dict())
        if hasattr(value, "tolist"):  # an array or one of NumPy's numbers
            return describe(value.tolist())
        if isinstance(value, Mapping):
            return describe(list(value.items()))
        if isinstance(value, Set):
            return describe(sorted(value))
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(describe, value))}]"
        if " at 0x" in repr(value):
            raise TypeError(f"the step {step.__name__} reads {value!r}, which has no plain value")
        return f"{value:.9g}" if isinstance(value, float) else repr(value)

    describe(step)
    return _digest(" ".join(trees.values())), dict(sorted(reads.items()))


def _inputs(function: FunctionType) -> Iterator[tuple[str, object]]:
    """All that a function gets from its notebook."""
    namespace, code = function.__globals__, function.__code__
    yield from ((name, namespace[name]) for name in _global_names(code) if name in namespace)
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    yield from zip(code.co_freevars, closure, strict=True)
    if defaults := [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]:
        yield f"the defaults of {function.__name__}", defaults


def _global_names(code: CodeType) -> list[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return sorted(names.union(*map(_global_names, inner)))


def _definition(function: FunctionType) -> list[ast.AST]:
    """The arguments and body, from the cell's source. Lambdas on one line are taken together."""
    code = function.__code__
    parts: list[ast.AST] = []
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno:
            parts += [node.args, node.body]
        elif isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            parts += [node.args, *node.body[ast.get_docstring(node) is not None :]]
    if not parts:
        raise OSError(f"the source of {function.__name__} cannot be found")
    return parts


def _canonical(node: object) -> str:
    """As ``ast.dump``, but the same in every version of Python: empty fields are left out."""
    if isinstance(node, ast.AST):
        fields = ((name, part) for name, part in ast.iter_fields(node) if part not in (None, []))
        return f"{type(node).__name__}({' '.join(f'{n}={_canonical(p)}' for n, p in fields)})"
    return f"[{' '.join(map(_canonical, node))}]" if isinstance(node, list) else ascii(node)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else _digest(text)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
