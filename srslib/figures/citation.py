"""A figure as a citation: plain text, BibTeX, and an entry of the exports."""

import csv
import io
import re
from collections.abc import Iterable

from msgspec import structs

from srslib import __version__, escaping
from srslib.figures.model import Figure

TITLE = "The spaced-repetition benchmark, audited"
AUTHOR = "The srslib maintainers"


def address(figure: Figure, site: str | None) -> str:
    """The permanent anchor: from the site's root, unless the site's address is known."""
    return f"{site + '/' if site else ''}book/figures.html#{figure.id}"


def _statement(figure: Figure) -> str:
    interval = f" ({figure.interval}: {figure.interval_text})" if figure.interval_text else ""
    return f"{figure.title}: {figure.text}{interval}"


def _provenance(figure: Figure) -> str:
    source = f" from {figure.repository}" if figure.repository else ""
    commit = f" at commit {figure.commit}" if figure.commit else ""
    inputs = "; ".join(f"{one.path} (blob {one.blob})" for one in figure.inputs)
    return f"{figure.origin.capitalize()}{source}{commit}. Method: {figure.method}" + (
        f" Inputs: {inputs}." if inputs else ""
    )


def text(figure: Figure, site: str | None = None) -> str:
    where = f" {address(figure, site)}" if site else ""
    return (
        f"{_statement(figure)}.\n{_provenance(figure)}\n"
        f"{TITLE}, srslib {__version__}, figure {figure.id}.{where}"
    )


def bibtex(figure: Figure, site: str | None = None) -> str:
    fields = {
        "author": "{" + AUTHOR + "}",
        "title": "{" + escaping.latex(_statement(figure)) + "}",
        "howpublished": escaping.latex(f"{TITLE}, srslib {__version__}, figure {figure.id}"),
        **({"year": figure.date[:4]} if figure.date else {}),
        "note": escaping.latex(_provenance(figure)),
        **({"url": address(figure, site)} if site else {}),
    }
    key = ":".join(filter(None, ["srslib", figure.id, re.sub(r"\W", "", figure.commit[:7])]))
    return f"@misc{{{key},\n" + "".join(f"  {k} = {{{v}}},\n" for k, v in fields.items()) + "}"


def entry(figure: Figure, site: str | None = None) -> dict[str, object]:
    fields = {name: value for name, value in structs.asdict(figure).items() if name != "format"}
    return fields | {"text": figure.text, "url": address(figure, site)}


def as_csv(figures: Iterable[Figure], site: str | None = None) -> str:
    """One row a figure. Text that a spreadsheet would run as a formula starts with a quote."""
    rows = []
    for figure in figures:
        inputs = "; ".join(f"{one.path} {one.blob}" for one in figure.inputs)
        row = entry(figure, site) | {"inputs": inputs}
        rows.append({name: _inert(value) for name, value in row.items() if name != "text"})
    page = io.StringIO()
    writer = csv.DictWriter(page, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return page.getvalue()


def _inert(value: object) -> object:
    return escaping.spreadsheet(value) if isinstance(value, str) else value
