"""A Sphinx extension that cuts a docstring short, or prints its doctest as a script that runs."""

import ast
import doctest
import re
from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

_LIBRARIES = {"np": "numpy", "pd": "pandas"}
_PARTS_AFTER_MODULE = {"module": 0, "method": 2, "property": 2, "attribute": 2}


def setup(app: Sphinx) -> None:
    app.add_config_value("brief_docstrings", [], "env")
    app.connect("autodoc-process-docstring", _shorten, priority=98)
    app.connect("autodoc-process-docstring", _mend_attribute, priority=99)
    app.connect("autodoc-process-docstring", _rewrite, priority=100)  # before napoleon


def _shorten(app: Sphinx, what: str, name: str, _: Any, options: Any, lines: list[str]) -> None:
    if lines and any(re.fullmatch(rf"srslib\.{p}", name) for p in app.config.brief_docstrings):
        paragraph = "\n".join(lines).partition("\n\n")[0].replace("\n", " ")
        lines[:] = [re.split(r"(?<=\.) (?![a-z\d])", paragraph)[0], ""]


def _mend_attribute(
    app: Sphinx, what: str, name: str, _: Any, options: Any, lines: list[str]
) -> None:
    """Drop a named tuple's filler, and keep napoleon from taking words before a colon as a type."""
    if lines and lines[0].startswith("Alias for field number"):
        lines.clear()
    if lines and lines[0] and what in ("attribute", "property"):
        lines[0] = f": {lines[0]}"


def _rewrite(app: Sphinx, what: str, name: str, _: Any, options: Any, lines: list[str]) -> None:
    """The examples are a docstring's last part."""
    start = next((i for i, line in enumerate(lines) if line.startswith(">>> ")), None)
    if start is not None:
        module = name.rsplit(".", _PARTS_AFTER_MODULE.get(what, 1))[0]
        script = as_script("\n".join(lines[start:]), module)
        lines[start:] = [".. code-block:: python", "", *(f"   {line}" for line in script), ""]


def as_script(examples: str, module: str) -> list[str]:
    r"""With the import that it needs, no prompts, and each result printed and in a comment.

    >>> as_script(">>> auc([0, 1], [0, 1])\n1.0", "srslib.metrics")
    ['from srslib.metrics import auc', '', 'print(auc([0, 1], [0, 1]))', '# 1.0']
    """
    parsed = doctest.DocTestParser().get_examples(examples)
    script = _imports("".join(example.source for example in parsed), module)
    for example in parsed:
        code = example.source.partition("  # doctest:")[0].rstrip()
        if example.want and not code.startswith("print("):
            if isinstance(getattr(ast.parse(code).body[0], "value", None), ast.Tuple):
                code = f"({code})"
            prints_otherwise = example.want.startswith(("'", '"', "array(", "np."))
            code = f"print(repr({code}))" if prints_otherwise else f"print({code})"
        script += code.splitlines()
        script += [f"# {line}".rstrip() for line in example.want.splitlines()]
    return script


def _imports(code: str, module: str) -> list[str]:
    """A doctest sees its module's names, and a script must import them."""
    nodes = list(ast.walk(ast.parse(code)))
    lacking = {node.id for node in nodes if isinstance(node, ast.Name)}
    lacking -= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    lines = [f"import {name} as {alias}" for alias, name in _LIBRARIES.items() if alias in lacking]
    for home in (module, "srslib.schedulers"):
        if used := [name for name in import_module(home).__all__ if name in lacking]:
            lines.append(f"from {home} import {', '.join(used)}")
            lacking -= set(used)
    return [*lines, ""] if lines else []
