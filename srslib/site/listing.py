"""What leads a reader from one edition to another: the list, and each page's bar."""

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

import msgspec
from msgspec import Struct, field

from srslib import storage
from srslib.citing.citation import TITLE
from srslib.site.packing import pack
from srslib.site.sharing import pages, up

FORMAT_VERSION = 1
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
<main>
<h1>{title}</h1>
{body}
</main>
</html>
"""
_BAR = (
    '<nav id="edition-bar" aria-label="Editions" style="padding: 0.5rem 1rem; font-size: 0.875rem; '
    'background: var(--pst-color-surface)"><a href="{up}index.html">All editions</a></nav>'
    '<script defer src="{up}editions.js"></script>'
)


class Edition(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    commit: str
    date: str
    time: str | None = None
    """The commit's, in UTC."""
    reproduced: int
    differing: int
    unchecked: int
    earlier: list[str] = field(default_factory=list)
    """The folders of earlier builds of this commit that are kept, oldest first."""
    moved: dict[str, str] = field(default_factory=dict)
    """Each published address that this build lacks, and which of those folders has it."""

    @property
    def folder(self) -> str:
        return self.commit[:7]

    @property
    def when(self) -> str:
        return f"{self.time[:10]} {self.time[11:16]} UTC" if self.time else self.date

    def precedes(self, other: "Edition") -> bool:
        """Whether this commit is known to be the older."""
        return self.time < other.time if self.time and other.time else self.date < other.date


def write(site: Path, editions: list[Edition]) -> None:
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
    newest_pages = [address for address, _ in pages(site / editions[0].folder)]
    call = b"showEditions(%b, %b);\n" % tuple(map(msgspec.json.encode, (entries, newest_pages)))
    storage.write_whole(site / "editions.js", script + call)
    storage.write_whole(site / "index.html", plain_page(body))


def values_path(site: Path, folder: str) -> Path:
    return site / f"values-{folder}.js"


def write_values(site: Path, folder: str, values: Mapping[str, str]) -> None:
    """An edition's figures, for the bar to compare. A page on disk may load only a script."""
    script = f'showEditions.values["{folder}"] = "{pack(values)}";\n'
    storage.write_whole(values_path(site, folder), script.encode())


def add_bars(book: Path) -> None:
    for address, page in pages(book):
        bar = _BAR.format(up=up(address)).encode()
        page.write_bytes(re.sub(rb"<main\b[^>]*>", rb"\g<0>" + bar, page.read_bytes(), count=1))


def plain_page(body: str) -> bytes:
    return _PAGE.format(generator=GENERATOR, title=TITLE, body=body).encode()
