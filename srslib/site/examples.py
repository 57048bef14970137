"""A Sphinx extension that prints a docstring's doctest as a script that runs when copied."""

import ast
import doctest
import re
from importlib import import_module
from typing import Any

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _rewrite, priority=100)  # before napoleon


def _rewrite(app: Sphinx, what: str, name: str, _: Any, options: Any, lines: list[str]) -> None:
    """The examples are a docstring's last part."""
    start = next((i for i, line in enumerate(lines) if line.startswith(">>> ")), None)
    if start is not None:
        module = name.rsplit(".", 2 if what in ("method", "property", "attribute") else 1)[0]
        script = as_script("\n".join(lines[start:]), module)
        lines[start:] = [".. code-block:: python", "", *(f"   {line}" for line in script), ""]


def as_script(examples: str, module: str) -> list[str]:
    r"""With the import that it needs, no prompts, and each result printed and in a comment.

    >>> as_script(">>> auc([0, 1], [0, 1])\n1.0", "srslib.metrics")
    ['from srslib.metrics import auc', '', 'print(auc([0, 1], [0, 1]))', '# 1.0']
    """
    public = import_module(module).__all__
    used = [name for name in public if re.search(rf"(?<![.\w]){name}\(", examples)]
    script = [f"from {module} import {', '.join(used)}", ""] if used else []
    for example in doctest.DocTestParser().get_examples(examples):
        code = example.source.partition("  # doctest:")[0].rstrip()
        if isinstance(getattr(ast.parse(code).body[0], "value", None), ast.Tuple) and example.want:
            code = f"({code})"
        script += (f"print({code})" if example.want else code).splitlines()
        is_text = re.fullmatch(r"""(['"]).*\1\n""", example.want) and not code.startswith("print(")
        printed = ast.literal_eval(example.want) if is_text else example.want
        script += [f"# {line}".rstrip() for line in printed.splitlines()]
    return script
