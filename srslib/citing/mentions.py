"""Find the figures that a paper cites, and the values that it gives them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from msgspec import Struct
from pybtex.database import parse_string
from pybtex.exceptions import PybtexError

from srslib.errors import InputError

_ID = r"(?P<id>[a-z0-9]+(?:\.[a-z0-9_-]+)+)"
_NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?%?"
_VALUE = rf"(?P<value>{_NUMBER})"
_STATED = rf": {_VALUE}(?: \([^()]*: (?P<low>{_NUMBER}) to (?P<high>{_NUMBER})\))?"
_NAMED = rf"srslib \S+, figure {_ID}"
_KEY = rf"srslib:{_ID}(?::(?P<commit>[0-9a-f]{{7}}))?"
_ADDRESS = rf"(?:(?P<commit>[0-9a-f]{{7}})/book/)?figures\.html#{_ID}"
# The fuller forms come first: text that one has matched is not searched again.
_FORMS = [
    rf"(?s){_STATED}\. (?:Caveat|Recomputed|Derived|Simulated|Quoted)\b(?:(?!{_NUMBER}\)?\. "
    rf"(?:Recomputed|Derived|Simulated|Quoted)\b).)*?{_NAMED}",
    rf"{_STATED}\}}*[.,] (?:newblock |howpublished ?= ?\{{)?[^{{}}@]{{0,80}}?{_NAMED}",
    rf"csname srslib:{_ID}endcsname\{{{_VALUE}\}}",
    rf"\[[*_]*{_VALUE}[*_]*\]\([^()\s]*?{_ADDRESS}\)",
    rf"href\{{[^{{}}]*?{_ADDRESS}\}}\{{{_VALUE}\}}",
    _NAMED,
    _KEY,
    _ADDRESS,
    rf"srsfig\{{{_ID}",
]


class Mention(Struct, frozen=True):
    """A figure in a file. A bare reference, such as a BibTeX key, has no value."""

    file: str
    line: int
    id: str
    value: str | None = None
    low: str | None = None
    high: str | None = None
    commit: str | None = None


def read(path: Path) -> list[Mention]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        return list((_in_bibtex if path.suffix.lower() == ".bib" else _in_prose)(str(path), text))
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Give a .bib, .tex or Markdown file.") from error
    except PybtexError as error:
        raise InputError(f"{path}: not BibTeX: {error}") from error


def agrees(cited: str, value: float | None) -> bool:
    """Whether a value rounds to the digits that a paper gives.

    >>> agrees("99.6%", 0.9962), agrees("99.5%", 0.9962), agrees("9,999", 9999)
    (True, False, True)
    """
    if value is None:
        return False
    printed = Decimal(cited.replace(",", "").removesuffix("%"))
    ours = Decimal(repr(value)) * (100 if cited.endswith("%") else 1)
    return abs(ours - printed) <= Decimal("0.5").scaleb(int(printed.as_tuple().exponent))


def _plain(text: str) -> str:
    """Without LaTeX's and Markdown's escapes. Every line stays where it was."""
    text = re.sub(r"\\ensuremath\{-\}|\$-\$|\{?\\textminus\b(\{\})?\}?|−", "-", text)
    return re.sub(r"(?m)\\|^[ \t>]+", "", text)


def _in_prose(file: str, text: str) -> Iterator[Mention]:
    text, mentions = _plain(text), []
    for form in _FORMS:
        pattern = re.compile(form.replace(" ?", r"\s*").replace(" ", r"\s+"))
        for match in pattern.finditer(text):
            line = text.count("\n", 0, match.start()) + 1
            mentions.append(Mention(file, line, **match.groupdict()))
        text = pattern.sub(lambda match: "\n" * match.group().count("\n") + " ", text)
    yield from sorted(mentions, key=lambda mention: mention.line)


def _in_bibtex(file: str, text: str) -> Iterator[Mention]:
    """A reference manager may have changed an entry's key, its braces and its fields' order."""
    for key, entry in parse_string(text, "bibtex").entries.items():
        fields = {name.lower(): re.sub("[{}]", "", _plain(v)) for name, v in entry.fields.items()}
        everything = " ".join([key, *fields.values()])
        named = (re.search(form, everything) for form in (_KEY, _NAMED, _ADDRESS))
        if name := next(filter(None, named), None):
            stated = re.search(rf"{_STATED}\.?$", fields.get("title", ""))
            line = text.count("\n", 0, text.find(key)) + 1
            yield Mention(file, line, **name.groupdict(), **(stated.groupdict() if stated else {}))
