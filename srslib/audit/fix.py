"""Correct a README's cells and bold marks, and keep every other byte."""

import re
from collections.abc import Iterable, Mapping

from srslib import markdown
from srslib.audit.record import Correction
from srslib.sources.document import read_inline, split_row
from srslib.sources.printed import CELL, NUMBER
from srslib.sources.readme import parse_readme
from srslib.sources.snapshot import README

_BOLD = re.compile(r"\*\*|__|</?(?:b|strong)>", re.I)
_SIGN = r"±|\\?\+/?[-−]|&(?:plusmn|pm|#177|#xb1);"
_GAP = r"(?:[\s*_`]|&\w+sp;|<[^<>]*>)*"
# Digits in a tag, comment, image, footnote's mark, link's address or entity are not the number.
_WRITTEN = re.compile(
    rf"<sup>.*?</sup>|<!--.*?-->|<[^<>]*>|!\[[^][]*|\[\^\w+\]|\]\([^()]*\)|&#\w+;"
    rf"|(?P<mean>{NUMBER})(?:(?P<sign>{_GAP}(?:{_SIGN}){_GAP})(?P<spread>{NUMBER}))?",
    re.I,
)


def rewrite(source: str, changes: Mapping[int, tuple[str, bool]]) -> str:
    """A row's Markdown with a new text and bold mark for some columns, and all else as it was.

    An empty text keeps the cell's own.

    >>> rewrite("|  A | __0.31__ +/- 0.02† | 0.7 |", {0: ("", True), 1: ("0.35±0.04", True)})
    '|  **A** | __0.35__ +/- 0.04† | 0.7 |'
    """
    margin, cells = split_row(source)
    for position, (text, bold) in changes.items():
        cells[position] = _rewrite_cell(cells[position], text, bold)
    return margin + "|".join(cells)


def _rewrite_cell(written: str, text: str, bold: bool) -> str:
    """Inside the cell's markup. If a reader would then see something else, without that markup."""
    was, wanted = read_inline(written), CELL.fullmatch(text)
    unmarked = _BOLD.sub("", written) if was.bold and not bold else written
    edited = _replace(unmarked, text, embolden=bold and not was.bold)
    now = read_inline(edited)
    expected = CELL.sub(text, was.text, count=1) if wanted else text or was.text
    if now.bold == bold and CELL.split(now.text) == CELL.split(expected):
        return edited
    plain = text or markdown.escape(was.text)
    return written.replace(written.strip(), f"**{plain}**" if bold else plain, 1)


def _replace(written: str, text: str, *, embolden: bool) -> str:
    start, end = len(written) - len(written.lstrip()), len(written.rstrip())
    old = next((match for match in _WRITTEN.finditer(written) if match["mean"]), None)
    if old and (new := CELL.fullmatch(text)):
        start, end = old.span()
        text = new[1] + (f"{old['sign'] or '±'}{new[2]}" if new[2] else "")
    text = text or written[start:end]
    return written[:start] + (f"**{text}**" if embolden else text) + written[max(start, end) :]


def corrected(readme: bytes, corrections: Iterable[Correction]) -> bytes:
    """The README with its corrected rows, each in its old indentation and line end."""
    lines = readme.splitlines(keepends=True)
    for correction in corrections:
        line = lines[correction.line - 1].decode()
        lines[correction.line - 1] = line.replace(line.strip(), correction.row, 1).encode()
    content = b"".join(lines)
    parse_readme(README, content)  # raises, before anything is written, if a cell was garbled
    return content
