"""What leads a reader from one edition to another: the list, each page's bar, and redirects."""

import re
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from srslib import storage
from srslib.citing.citation import TITLE
from srslib.site.sharing import pages, up

if TYPE_CHECKING:
    from srslib.site.editions import Edition

GENERATOR = '<meta name="generator" content="srslib">'
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
{generator}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ font: 1rem/1.6 system-ui, sans-serif; max-width: 40rem; margin: 2rem auto; }}
body {{ padding: 0 1rem; }}
h1 {{ line-height: 1.2; }}
li {{ margin: 0.5rem 0; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
_BAR = (
    '<nav id="edition-bar" aria-label="Editions" style="padding: 0.5rem 1rem; font-size: 0.875rem; '
    'background: var(--pst-color-surface)"><a href="{up}index.html">All editions</a></nav>'
    '<script defer src="{up}editions.js"></script>'
)


def write(site: Path, editions: list["Edition"]) -> None:
    """Write the list, and the script that every page's bar reads. The newest comes first."""
    items = "\n".join(
        f'<li><a href="{escape(e.folder)}/book/index.html">Commit {escape(e.folder)}</a>, '
        f"{escape(e.when)}: {e.reproduced:,} cells reproduced, {e.differing:,} differing, "
        f"{e.unchecked:,} unchecked</li>"
        for e in editions
    )
    body = (
        "<p>Each edition audits one commit of the benchmark. It keeps its address, so a citation "
        f"of it goes on working. The newest commit is first.</p>\n<ul>\n{items}\n</ul>"
    )
    entries = [
        {"folder": e.folder, "date": e.date, "earlier": e.earlier, "moved": e.moved}
        | {"outdated": e.precedes(editions[0])}
        for e in editions
    ]
    script = Path(__file__).with_name("editions.js").read_bytes()
    call = b"showEditions(" + msgspec.json.encode(entries) + b");\n"
    storage.write_whole(site / "editions.js", script + call)
    storage.write_whole(site / "index.html", _page(body))


def add_bars(book: Path) -> None:
    """Give each page that lacks it the bar, and change no other byte."""
    for address, page in pages(book):
        content = page.read_bytes()
        main = re.search(rb"<main\b[^>]*>", content)
        if main and b'<nav id="edition-bar"' not in content:
            bar = _BAR.format(up=up(address)).encode()
            storage.write_whole(page, content[: main.end()] + bar + content[main.end() :])


def redirect(book: Path, address: str, keeper: str) -> None:
    """Stand in for a page that only an earlier build has."""
    target = escape(f"{up(address)}{keeper}/{address}")
    body = (
        f'<p>This page is kept in <a href="{target}">an earlier build of this edition</a>.</p>\n'
        "<script>location.replace(document.links[0].href + location.search + location.hash)"
        "</script>"
    )
    storage.write_whole(book / address, _page(body))


def _page(body: str) -> bytes:
    return _PAGE.format(generator=GENERATOR, title=TITLE, body=body).encode()
