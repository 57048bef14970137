"""How a page names a commit."""

import html

from srslib.book.tables import Html
from srslib.book.text import Markup
from srslib.sources.snapshot import Provenance


class _Inline(Html, Markup):
    """HTML that can stand in a table or in a sentence."""


def commit_link(source: Provenance, commit: str, date: str | None) -> _Inline:
    """A commit of a source with its date, linked to its web page where that is known.

    >>> print(commit_link(Provenance("b", "clone"), "3993541", "2025-01-18"))
    <code>3993541</code> (2025-01-18)
    """
    name = f"<code>{html.escape(commit)}</code>"
    if address := source.url_of(commit):
        name = f'<a href="{html.escape(address)}">{name}</a>'
    return _Inline(f"{name} ({html.escape(date)})" if date else name)
