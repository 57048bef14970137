"""A Sphinx extension that lists the book's sections for book/static/site-search.js."""

from pathlib import Path
from typing import Any

import lxml.html
from lxml.html import HtmlElement
from msgspec import Struct
from pylatexenc.latex2text import LatexNodes2Text
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from srslib.site.packing import write_data

_UNREAD = ("cell_input", "headerlink", "admonition-title", "stamp", "download")
_PASSAGES = ".//section//*[self::p[not(ancestor::tr)] or self::tr[parent::tbody] or self::summary]"
_SCRAPS = './/*[@data-verdict]//li[.//*[contains(@class, "verdict")]]'
"""A claim's conditions, which make no sense apart from it."""
_WITH_CAVEAT = './/a[@class="figure-link"][@title]'
_HOME = "ancestor::*[self::section or @data-verdict or self::dd[../dt/@id]][1]"


class Section(Struct):
    """What a result leads to: the text under a heading, a claim, or an entry of a list."""

    page: str
    title: str
    heading: str
    anchor: str
    terms: list[str]
    """What it defines."""
    passages: list[tuple[str, str, list[tuple[str, str]]]]
    """Each paragraph or row: its nearest anchor, its text, and its figures with their caveats."""


class NoIndex(SearchEnglish):
    """Every page loads Sphinx's index, and our search needs only its stemmer."""

    lang = "en-passages"

    def split(self, input: str) -> list[str]:
        return []


def setup(app: Sphinx) -> None:
    sections: list[Section] = []

    def collect(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
        if tree:
            sections.extend(sections_of(page, context["body"]))

    app.add_search_language(NoIndex)
    app.connect("html-page-context", collect)
    app.connect("build-finished", lambda app, _: write_data(Path(app.outdir), "sections", sections))


def sections_of(page: str, body: str) -> list[Section]:
    root = lxml.html.fragment_fromstring(body, create_parent=True)
    _leave_what_is_read(root)
    title = str(root.xpath("normalize-space(.//h1)"))
    sections: dict[HtmlElement, Section] = {}
    for block in root.xpath(_PASSAGES):
        home = block.xpath(_HOME)[0]
        if home not in sections:
            names = _names_of(home)
            terms = [_text(name) for name in names if name.get("id", "").startswith("term-")]
            anchor = _anchor(names[0])
            heading = ", ".join(terms) or (anchor if home.tag == "dd" else _text(names[0]))
            sections[home] = Section(page, title, heading, anchor, terms, [])
        if _text(block).startswith(sections[home].heading) and home.get("data-verdict"):
            continue  # the statement is the result's title
        anchor = sections[home].anchor if home.tag == "dd" else _anchor(block)
        caveats = [(_text(link), link.get("title")) for link in block.xpath(_WITH_CAVEAT)]
        sections[home].passages.append((anchor, _text(block), list(dict.fromkeys(caveats))))
    return list(sections.values())


def _leave_what_is_read(root: HtmlElement) -> None:
    """Drop code and controls, and spell formulas as plain text."""
    for element in [*root.iter("script"), *(e for name in _UNREAD for e in root.find_class(name))]:
        element.drop_tree()
    for scrap in root.xpath(_SCRAPS):
        scrap.drop_tree()
    for formula in root.find_class("math"):
        formula[:], formula.text = [], LatexNodes2Text().latex_to_text(formula.text_content())
    for part in root.iter("td", "br"):
        part.tail = f" {part.tail or ''}"


def _names_of(home: HtmlElement) -> list[HtmlElement]:
    """A section's heading, a claim's statement, or the terms that a definition is of."""
    if home.tag != "dd":
        return home.xpath("h1 | h2 | h3 | h4 | h5") or home.xpath(".//strong") or [home]
    names: list[HtmlElement] = []
    for sibling in home.itersiblings(preceding=True):
        if sibling.tag != "dt":
            break
        names.insert(0, sibling)
    return names


def _anchor(element: HtmlElement) -> str:
    return str(element.xpath("string(ancestor-or-self::*[@id][1]/@id)"))


def _text(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())
