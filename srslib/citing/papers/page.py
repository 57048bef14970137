"""What a reader sees of a file, whatever it was written in."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field

CELL, ROW, BLOCK = "\t", "\n", "\f"
"""What ends a table's cell, its row, and a paragraph or a whole table."""
CITATION = "\ue000"
"""Stands where a citation's mark is printed."""
UNREAD = "\ue001"
"""Stands for text that the files do not hold, such as that of a macro defined elsewhere."""
_SUPERSCRIPT = re.compile("[⁺⁻⁰¹²³⁴-⁹]+")
_ENTRY = re.compile(r"^ *@\w+\{.*,\n(?:[ \t]*[^\s@}].*\n)+ *\}", re.MULTILINE)
_SIGNS = str.maketrans("−‐‑⁄", "---/", "\u00ad\u200b\u200c\u200d\u2060")


@dataclass(frozen=True)
class Link:
    """A stretch of the text that leads to an address or to a key of the bibliography."""

    start: int
    end: int
    target: str
    line: int
    defines: bool = False
    """Whether it is a BibTeX title or a macro's body: what other places refer to."""
    key: str = ""
    """By which a paper cites it."""
    doubt: str = ""


@dataclass
class Page:
    file: str
    source: str
    text: str = ""
    line: int = 1
    """Of the source, for what is written next."""
    links: list[Link] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    bibliographies: list[tuple[int, str]] = field(default_factory=list)
    """BibTeX inside the file, with its first line."""
    _lines: list[tuple[int, int]] = field(default_factory=list)

    def write(self, words: str) -> None:
        """Add running text, in which any white space is one space."""
        words = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", words)).translate(_SIGNS)
        for place, part in enumerate(words.split("\n")):
            self.line += place > 0
            part = re.sub(r"\s+", " ", " " * (place > 0) + part)
            self._lines.append((len(self.text), self.line))
            self.text += part.lstrip() if self.text[-1:].isspace() else part

    def end(self, separator: str) -> None:
        self.text += separator

    def cite(self, keys: str) -> None:
        self.write(" ")
        for key in keys.split(","):
            self.write(CITATION)
            self.links.append(Link(len(self.text) - 1, len(self.text), key.strip(), self.line))
        self.write(" ")

    def set_bibtex_aside(self, source: str) -> str:
        """The source without the BibTeX entries that it carries. Every line stays where it was."""

        def aside(entry: re.Match[str]) -> str:
            self.bibliographies.append((self.line + source.count("\n", 0, entry.start()), entry[0]))
            return "\n" * entry[0].count("\n")

        return _ENTRY.sub(aside, source)

    def line_at(self, place: int) -> int:
        return self._lines[bisect_right(self._lines, place, key=lambda start: start[0]) - 1][1]
