"""A Sphinx extension that mends the HTML of other extensions."""

import re
from typing import Any

from sphinx.application import Sphinx

_MENDS = [
    # Names, operators, punctuation and spaces need no colour, and are most of code's markup.
    (r'<span class="[nopw]">([^<]*)</span>', r"\1"),
    # ARIA has deprecated this role, and a list may not hold it.
    (r'(<div class="citation" [^>]*)role="doc-biblioentry"', r'\1role="listitem"'),
    # A control's name must be the words that it shows.
    (r'<summary aria-label="Toggle hidden content">', "<summary>"),
]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _mend)


def _mend(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if tree:
        for pattern, mended in _MENDS:
            context["body"] = re.sub(pattern, mended, context["body"])
