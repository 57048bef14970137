"""Pages that lead elsewhere. As a Sphinx extension, it writes those of ``_config.yml``."""

import json
import posixpath
from collections.abc import Mapping
from html import escape
from pathlib import Path

import lxml.html
from lxml.html import HtmlElement
from sphinx.application import Sphinx

from srslib import storage
from srslib.site.listing import plain_page

# In a published site, editions.js may know of an earlier build that has the very address.
_FOLLOW = """addEventListener("DOMContentLoaded", () => {
  if (window.keptElsewhere) return;
  const link = document.querySelector("a[data-anchors]");
  const anchors = new Map(Object.entries(JSON.parse(link.dataset.anchors)));
  const target = new URL(anchors.get(location.hash.slice(1)) ?? link.href, location);
  target.search = location.search;
  target.hash ||= location.hash;
  location.replace(target);
});"""


def setup(app: Sphinx) -> None:
    app.add_config_value("redirects", {}, "html")
    app.connect("build-finished", _write_all)


def write(page: Path, target: str, where: str, anchors: Mapping[str, str]) -> None:
    """Lead to ``target``, or where ``anchors`` says for an anchor. Addresses are from the page."""
    known = escape(json.dumps(anchors))
    link = f'<a href="{escape(target)}" data-anchors="{known}">{escape(where)}</a>'
    body = f"<p>This page is in {link}.</p>\n<script>{_FOLLOW}</script>"
    storage.write_whole(page, plain_page(body))


def anchors_of(page: Path) -> list[str]:
    """The anchors of a page that lead to their text, there or by a redirect."""
    root: HtmlElement = lxml.html.fromstring(page.read_bytes())
    redirected = [anchor for known in root.xpath("//@data-anchors") for anchor in json.loads(known)]
    # Sphinx numbers the anchors that have no name, and so they mean nothing in another build.
    named = [a for a in root.xpath("//article//@id") if not a.removeprefix("id").isdigit()]
    return redirected + named


def _write_all(app: Sphinx, error: Exception | None) -> None:
    labels = app.env.domaindata["std"]["anonlabels"]
    for old, move in app.config.redirects.items():
        if error or old in app.env.found_docs or move["to"] not in app.env.found_docs:
            continue

        def address(page: str, anchor: str, folder: str = posixpath.dirname(old)) -> str:
            return f"{posixpath.relpath(page, folder)}.html#{anchor}"

        home = Path(app.outdir, f"{move['to']}.html")
        anchors = {anchor: address(move["to"], anchor) for anchor in anchors_of(home)}
        for heading, label in move["headings"].items():
            if label in labels:
                anchors[label] = address(*labels[label])
            if label in anchors:
                anchors[heading] = anchors[label]
        start = anchors.get(posixpath.basename(old), address(move["to"], ""))
        title = app.env.titles[move["to"]].astext()
        write(Path(app.outdir, f"{old}.html"), start, f"“{title}”", anchors)
