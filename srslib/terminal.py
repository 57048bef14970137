"""Text from an input, written so that neither a terminal nor GitHub's log obeys it."""

import re
from collections.abc import Iterable

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029"


def one_line(text: str) -> str:
    r"""A sentence or a cell, in which a file's name can start no line of its own.

    >>> one_line("A\n::error::B\x1b[2J")
    'A?::error::B?[2J'
    """
    return re.sub(rf"[\n{_CONTROLS}]", "?", text)


def printable(page: str) -> str:
    r"""Lines of output. GitHub runs one that starts with ``::`` or that holds ``##[``.

    >>> print(printable("Model\n  ::error::A ##[group]"))
    Model
      \::error::A ##\[group]
    """
    page = re.sub(f"[{_CONTROLS}]", "?", page).replace("##[", r"##\[")
    return re.sub(r"(?m)^([^\S\n]*)::", r"\1\\::", page)


def printable_lines(lines: Iterable[str]) -> str:
    """A message that has these lines and no more."""
    return printable("\n".join(map(one_line, lines)))


def printable_json(document: str) -> str:
    r"""The same data, with what :func:`printable` would change written as escapes.

    >>> print(printable_json('"##[error]"'))
    "##\u005berror]"
    """
    return re.sub(rf"[{_CONTROLS}]|(?<=##)\[", lambda sign: rf"\u{ord(sign[0]):04x}", document)
