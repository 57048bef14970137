"""A Markdown file as a run of headings, paragraphs and tables, with their line numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from srslib.errors import InputError
from srslib.sources import limits

Form = Literal["table", "html", "code", "text"]

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_RULER = re.compile(r"[\s|:]*-[-\s|:]*")
_STYLE_TAG = re.compile(r"<(/?)(a|b|br|code|em|i|img|span|strong|sub|sup|u)\b[^>]*>|<!--.*", re.I)
_NO_FOOTNOTE = re.compile(r"±|\+/?[-−]|\.\d\d")
_HTML_HEADING = re.compile(r"<(h[1-6])\b[^>]*>(.*)</h[1-6]>", re.I)
_CAPTION = re.compile(r"[#\s]*((un)?weighted\b|with(out)? same.day\b)[^.]{0,60}", re.I)
_BLOCKS: dict[str, Form] = {
    "table_open": "table",
    "html_block": "html",
    "fence": "code",
    "code_block": "code",
    "paragraph_open": "text",
    "heading_open": "text",
}


@dataclass(frozen=True)
class Text:
    text: str
    bold: bool = False


@dataclass(frozen=True)
class Line:
    number: int
    source: str
    """As it stands in the file, less its line end."""
    cells: list[Text] = field(default_factory=list)


@dataclass(frozen=True)
class Block:
    """A paragraph, table, heading, or piece of code or HTML, as lines of the file."""

    form: Form
    lines: list[Line]


@dataclass
class Section:
    headings: tuple[str, ...]
    """Its own heading last, after those that it stands under."""
    prose: list[Line] = field(default_factory=list)
    tables: list[list[Line]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def sections(path: str, content: bytes) -> list[Section]:
    lines = _lines(path, content)
    # A pasted no-break space after "###" would unmake a heading.
    text = "\n".join(line.source for line in lines).replace("\N{NO-BREAK SPACE}", " ")
    result = [Section(())]
    above: dict[str, str] = {}
    for token, following in pairwise([*_PARSER.parse(text), Token("end", "", 0)]):
        span = lines[slice(*token.map)] if token.map else []
        if heading := _heading(token, following):
            level, title = heading
            above = {tag: outer for tag, outer in above.items() if tag < level} | {level: title}
            result.append(Section(tuple(above.values())))
        section = result[-1]
        if token.type in _BLOCKS:
            section.blocks.append(Block(_BLOCKS[token.type], span))
        if token.type == "paragraph_open":
            section.prose.append(replace(span[0], cells=[_text(following)]))
        elif token.type == "table_open":
            section.tables.append([])
        elif token.type == "tr_open":
            section.tables[-1].append(replace(span[0], cells=[]))
        elif token.type in ("th_open", "td_open"):
            section.tables[-1][-1].cells.append(_text(following))
    return result


def split_row(source: str) -> tuple[str, list[str]]:
    """What stands before a row's first cell, and then the text between its pipes.

    >>> split_row("> | A | 0.3 |")
    ('> |', [' A ', ' 0.3 ', ''])
    """
    margin = source[: len(source) - len(source.lstrip("> \t\N{NO-BREAK SPACE}"))]
    margin += "|" if source[len(margin) :].startswith("|") else ""
    return margin, re.split(r"(?<!\\)\|", source[len(margin) :])


def read_inline(source: str) -> Text:
    """What a reader sees of one cell or heading."""
    return _text(_PARSER.parseInline(source.strip())[0])


def _heading(token: Token, following: Token) -> tuple[str, str] | None:
    """The level and text of a heading, or of a line that a reader would take for one."""
    if token.type == "heading_open":
        return token.tag, _text(following).text
    if token.type == "html_block" and (tag := _HTML_HEADING.search(token.content)):
        return tag[1].lower(), read_inline(tag[2]).text
    if token.type == "html_block":  # such as the summary of a table that folds away
        caption = read_inline(re.sub(r"</?\w[^<>]*>", " ", token.content)).text
    else:
        caption = _text(following).text if token.type == "paragraph_open" else ""
    return ("h7", caption.strip("#: ")) if _CAPTION.fullmatch(caption) else None


def _lines(path: str, content: bytes) -> list[Line]:
    limits.refuse_lfs_pointer(path, content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text. Save it as UTF-8.") from error
    lines = re.split(r"\r\n|\r|\n", text)
    for number, written in enumerate(lines, 1):
        if len(written) > limits.README_LINE_CHARACTERS:
            raise InputError(
                f"{path}, line {number}: longer than the limit of "
                f"{limits.README_LINE_CHARACTERS:,} characters"
            )
    return list(_without_gaps_in_tables(lines))


def _without_gaps_in_tables(lines: list[str]) -> Iterator[Line]:
    """In Markdown a blank line ends a table, and the rows after it would go unchecked."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    edge = [(0, "")]
    for (last, before), (number, line), (_, after) in zip(
        edge + filled, filled, filled[1:] + edge, strict=False
    ):
        is_header = "|" in after and _RULER.fullmatch(after)
        is_next_row = before.count("|") > 1 and line.count("|") > 1 and not is_header
        if number > last + 1 and not is_next_row:
            yield Line(number - 1, "")
        yield Line(number, line)


def _text(inline: Token) -> Text:
    """What a reader sees, less footnote marks. A tag that is not styling stays as text."""
    parts, bold, raised = [], False, False
    for token in inline.children or []:
        if token.type == "html_inline" and (tag := _STYLE_TAG.match(token.content)):
            name = (tag[2] or "").lower()
            bold |= name in ("b", "strong")
            if name == "sup":
                raised = not tag[1] and "</sup>" in inline.content.lower()
            parts.append(" " if name == "br" else "")
        elif token.type == "strong_open":
            bold = True
        elif token.type.endswith("break"):
            parts.append(" ")
        elif token.type != "image" and (not raised or _NO_FOOTNOTE.search(token.content)):
            parts.append(token.content)
    words = re.sub(r"\[\^\w+\]", "", "".join(parts)).split()
    return Text("".join(filter(str.isprintable, " ".join(words))), bold)
