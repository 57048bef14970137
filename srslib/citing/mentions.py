"""Find the figures that a paper cites."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from srslib.citing import citation, papers
from srslib.citing.beside import Mention, give_numbers
from srslib.citing.model import Figure
from srslib.citing.papers.page import BLOCK, CITATION, Page

_ID = r"[a-z0-9]+(?:\.[a-z0-9_-]*[a-z0-9])+"
_NAMES = re.compile(
    rf"(?:(?P<named>srslib \S+, figure )|srslib:|(?:https?://[^\s()]*?)?"
    rf"(?:\b(?P<edition>[0-9a-f]{{7}})(?:-\d+)?/)?(?:book/)?figures(?:\.html)?(?:\?[^\s#]*)?#)"
    rf"(?P<id>{_ID})(?::(?P<commit>[0-9a-f]{{7}}))?"
)
"""A citation's last line, a BibTeX key or macro, and an address."""
_STATEMENT = re.compile(
    r"(?<!Method)(?<!Caveat)(?<!Inputs): (?P<numbers>[-+]?\d[^:()]*?(?: \([^()]*\))?)"
    rf"(?:[.,] (?={'|'.join([*citation.OPENINGS, citation.TITLE])})|[.,]? ?$)"
)
"""How one of our citations gives its number."""


def read(
    paths: Iterable[Path], figure_of: Callable[[str], Figure | None], ids: Container[str] = ()
) -> list[Mention]:
    """Every mention in some files. One of ``ids`` counts even with nothing to mark it as an id."""
    pages = papers.read(paths)
    keys = {key: name for page in pages for key, name in _keys(page)}
    mentions = []
    for page in pages:
        on_page = sorted(_mentions(page, keys, ids), key=lambda mention: mention.start)
        give_numbers(page.text, on_page, figure_of)
        mentions += sorted(on_page, key=lambda mention: mention.line)
    listed = {mention.id for mention in mentions}
    return mentions + [lost for page in pages for lost in _unseen(page) if lost.id not in listed]


def _keys(page: Page) -> Iterator[tuple[str, re.Match[str]]]:
    r"""The figure behind each key of a BibTeX entry or ``\bibitem``."""
    for link in page.links:
        entry = link.target or page.text[link.start :].partition(BLOCK)[0]
        if link.key and (name := _NAMES.search(entry)):
            yield link.key, name


def _mentions(page: Page, keys: dict[str, re.Match[str]], ids: Container[str]) -> Iterator[Mention]:
    def mention(name: re.Match[str], line: int, start: int, end: int, has_text: bool) -> Mention:
        commit = name["commit"] or name["edition"]
        return Mention(page.file, line, name["id"], start, end, commit, has_text)

    text, taken = page.text, []
    for link in page.links:
        name = _NAMES.search(unquote(link.target)) or keys.get(link.target)
        shows_itself = _NAMES.search(text, link.start, link.end)  # and so is found below
        if name and not shows_itself and not link.target.endswith(":caveat"):
            has_text = not text.startswith(CITATION, link.start)
            cited = mention(name, link.line, link.start, link.end, has_text)
            cited.defines, cited.doubt = link.defines, link.doubt
            if link.key and (statement := _STATEMENT.search(text, link.start, link.end)):
                cited.start, cited.end = statement.span("numbers")
            taken.append((link.start, link.end))
            yield cited

    previous = None
    for name in _NAMES.finditer(text):
        block = text.rfind(BLOCK, 0, name.start()) + 1
        since = max(block, previous.end() if previous else 0)
        statement = _STATEMENT.search(text, since, name.start()) if name["named"] else None
        if statement:
            cited = mention(name, page.line_at(statement.start()), *statement.span("numbers"), True)
            cited.defines = True
            yield cited
        elif not (since > block and previous and previous["named"] and name["id"] in previous[0]):
            yield mention(name, page.line_at(name.start()), *name.span(), False)
        taken.append(name.span())
        previous = name

    for word in re.finditer(rf"(?<![\w./#-]){_ID}", text):
        before = text[text.rfind(BLOCK, 0, word.start()) + 1 : word.start()]
        is_new = word[0] in ids and not any(start <= word.start() < end for start, end in taken)
        if is_new and not re.search(r"srslib cite[\w .-]*$|[Rr]eplaced by $", before):
            yield Mention(page.file, page.line_at(word.start()), word[0], *word.span())


def _unseen(page: Page) -> Iterator[Mention]:
    """Figures that the source names outside its comments, in case the parser has lost one."""
    source, comments = (
        re.sub(r"\\(?=[_#])", "", text) for text in (page.source, " ".join(page.comments))
    )
    hidden = Counter(name["id"] for name in _NAMES.finditer(comments))
    for name in _NAMES.finditer(source):
        hidden[name["id"]] -= 1
        if hidden[name["id"]] < 0:
            line = source.count("\n", 0, name.start()) + 1
            yield Mention(page.file, line, name["id"], doubt="it stands where it is not printed")
