"""Markdown as it is shown, with the footnotes, tables, mathematics and HTML that papers use."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from srslib.citing.papers import latex
from srslib.citing.papers.page import BLOCK, CELL, ROW, UNREAD, Link, Page

_PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(footnote_plugin, move_to_end=False, inline=False)
    .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
)
_BLOCKS = ("p", "li", "div", "pre", "table", "caption", "dt", "dd", *(f"h{n}" for n in range(1, 7)))
_ENDS = {"td": CELL, "th": CELL, "tr": ROW} | dict.fromkeys(_BLOCKS, BLOCK)
_CITE = re.compile(
    r"~?\\[A-Za-z]*cite[a-z]*\*?(?:\[[^]]*\])*\{([^}]*)\}|(?<!\w)-?@\{?([\w:.-]*\w)\}?"
)
"""LaTeX's and Pandoc's citations, both of which Pandoc takes in Markdown."""
_COMPUTED = re.compile(r"\{\{.*?\}\}|\{eval\}|\{glue\S*\}")
"""What Jinja, MyST or Quarto fills in."""


def write(page: Page, source: str, macros: latex.Macros) -> None:
    tokens = _PARSER.parse(page.set_bibtex_aside(source))
    footnotes: dict[str, list[Token]] = {}
    body = flow = []  # type: list[Token]
    for token in tokens:
        if token.type == "footnote_reference_open":
            flow = footnotes.setdefault(token.meta["label"], [])
        elif token.type == "footnote_reference_close":
            flow = body
        elif flow is body or token.type == "inline":
            flow.append(token)
    printer = _Printer(page, macros, footnotes)
    printer.tokens(body)
    printer.close()


class _Printer(HTMLParser):
    """Markdown may hold any HTML, so all of it is read as the HTML that it becomes."""

    def __init__(self, page: Page, macros: latex.Macros, footnotes: dict[str, list[Token]]) -> None:
        super().__init__()
        self.page, self.macros, self.footnotes = page, macros, footnotes
        self.anchors: list[tuple[int, str, int]] = []

    def tokens(self, tokens: Iterable[Token]) -> None:
        page, before = self.page, ""
        for token in tokens:
            if token.map:
                page.line = token.map[0] + 1 + (token.type == "fence")
            if token.type == "footnote_ref":
                self.footnote(token.meta["label"])
            elif token.type.startswith("math"):
                latex.write(page, re.sub(r"\\?%", r"\\%", token.content), self.macros)
            elif token.type == "code_inline":
                self.code(token.content, before)
            elif token.type in ("inline", "image"):
                self.tokens(token.children or [])
            elif token.type == "text":
                self.handle_data(re.sub(r"\{cite[:\w]*\}$", "", token.content))
            else:
                token.hidden = False
                self.feed(_PARSER.renderer.render([token], _PARSER.options, {}))
            before = token.content

    def footnote(self, label: str) -> None:
        """It is read where its mark stands, beside the number that it may be about."""
        line, tokens = self.page.line, self.footnotes.pop(label, [])
        self.page.write("(")
        for token in tokens:
            self.tokens([token])
            self.page.write(" ")
        self.page.write(")")
        self.page.line, self.footnotes[label] = line, tokens

    def code(self, code: str, before: str) -> None:
        if re.search(r"\{cite[:\w]*\}$", before):
            self.page.cite(code)
        elif re.match(r"r |\{(r|python)\} ", code):
            self.page.write(UNREAD)
        else:
            self.handle_data(code)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:  # a script or a style
            return self.handle_comment(data)
        parts = _CITE.split(_COMPUTED.sub(UNREAD, data))
        for place, part in enumerate(parts):
            if place % 3 == 0:
                self.page.write(re.sub(r"\\[ ,]", " ", part).replace("---", "—").replace("--", "–"))
            elif part:
                self.page.cite(part)

    def handle_comment(self, data: str) -> None:
        self.page.comments.append(data)
        self.page.line += data.count("\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.anchors.append(
                (len(self.page.text), dict(attrs).get("href") or "", self.page.line)
            )
        self.page.write({"br": " ", "sup": "^"}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self.anchors:
            start, address, line = self.anchors.pop()
            self.page.links.append(Link(start, len(self.page.text), address, line))
        self.page.end(_ENDS.get(tag, ""))
