"""A Sphinx extension that fits its search to a book of names and numbers."""

import json
import re
from pathlib import Path
from typing import Any

import lxml.html
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

_WORD = r"\w+(?:[-.,]\w+)*%?"


class WholeNames(SearchEnglish):
    """Sphinx would split "SM-2" and "99.5%" at their signs, and then drop the digits."""

    lang = "en-names"
    js_splitter_code = f"splitQuery = (query) => query.match(/{_WORD}/g) ?? [];"

    def split(self, input: str) -> list[str]:
        return re.findall(_WORD, input)

    def stem(self, word: str) -> str:
        """The book has thousands of numbers, and stemming is slow."""
        return word.lower() if word[-1] in "0123456789%" else super().stem(word)


def setup(app: Sphinx) -> None:
    passages: dict[str, list[list[str]]] = {}

    def collect(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
        if page == "search":
            app.add_js_file("../data/passages.js")
        elif tree:
            passages[page] = _passages(context["body"])

    def write(app: Sphinx, error: Exception | None) -> None:
        path = Path(app.outdir, "data", "passages.js")
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"window.passages = {json.dumps(passages)};", encoding="ascii")

    app.add_search_language(WholeNames)
    app.connect("html-page-context", collect)
    app.connect("build-finished", write)


def _passages(body: str) -> list[list[str]]:
    """Each paragraph's text and nearest anchor, from which site-search.js takes its excerpts."""
    page = lxml.html.fromstring(body)
    unread = [*page.iter("script"), *page.find_class("cell_input"), *page.find_class("headerlink")]
    for element in unread:
        element.drop_tree()
    passages = []
    for block in page.iter("h1", "h2", "h3", "p", "dt", "tr"):
        anchor = block.xpath("string(ancestor-or-self::*[@id][1]/@id)")
        text = (" " if block.tag == "tr" else "").join(block.itertext())
        passages.append([anchor, " ".join(text.split())])
    return passages
