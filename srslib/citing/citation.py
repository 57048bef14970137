"""A figure as a citation: plain text, BibTeX, and an entry of the exports."""

import csv
import io
import re
from collections.abc import Iterable

from msgspec import structs

from srslib import __version__, escaping
from srslib.citing.model import Figure

TITLE = "The spaced-repetition benchmark, audited"
AUTHOR = "The srslib maintainers"
YEAR = "2026"
"""Of this release. A figure that belongs to no commit is cited with it."""
_FIGURE_MACRO = (
    r"\providecommand{\srsfig}[1]{\ifcsname srslib:#1\endcsname\csname srslib:#1\endcsname"
    r"\else\errmessage{No figure #1}\fi}"
)


def address(figure: Figure, site: str | None) -> str:
    """The permanent anchor: from the site's root, unless the site's address is known."""
    return f"{site + '/' if site else ''}book/figures.html#{figure.id}"


def _statement(figure: Figure) -> str:
    interval = f" ({figure.interval}: {figure.interval_text})" if figure.interval_text else ""
    return f"{figure.title}: {figure.text}{interval}"


def _provenance(figure: Figure) -> str:
    """A caveat comes first, where it cannot be missed."""
    source = f" from {figure.repository}" if figure.repository else ""
    commit = f" at commit {figure.commit}" if figure.commit else ""
    inputs = "; ".join(f"{file.path} (blob {file.blob})" for file in figure.inputs)
    return " ".join(
        [
            *(f"Caveat: {caveat}" for caveat in figure.caveats),
            f"{figure.origin.capitalize()}{source}{commit}. Method: {figure.method}",
            *([f"Inputs: {inputs}."] if inputs else []),
        ]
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
        "year": figure.date[:4] or YEAR,
        "note": escaping.latex(_provenance(figure)),
        **({"url": address(figure, site)} if site else {}),
    }
    key = ":".join(filter(None, ["srslib", figure.id, re.sub(r"\W", "", figure.commit[:7])]))
    return f"@misc{{{key},\n" + "".join(f"  {k} = {{{v}}},\n" for k, v in fields.items()) + "}"


def macros(figures: Iterable[Figure]) -> str:
    r"""LaTeX that defines ``\srsfig{ID}``, and also ``ID:interval`` and ``ID:caveat``."""
    lines = [f"% From {TITLE}, srslib {__version__}.", _FIGURE_MACRO]
    for figure in figures:
        place = f" Commit {figure.commit[:7]}." if figure.commit else ""
        lines.append("% " + " ".join(f"{escaping.latex(figure.title)}.{place}".split()))
        parts = {
            "": figure.text,
            ":interval": figure.interval_text,
            ":caveat": " ".join(figure.caveats),
        }
        for part, words in parts.items():
            if words:
                name = f"srslib:{figure.id}{part}"
                lines.append(
                    rf"\expandafter\def\csname {name}\endcsname{{{escaping.latex(words)}}}"
                )
    return "\n".join(lines)


def entry(figure: Figure, site: str | None = None) -> dict[str, object]:
    fields = {name: value for name, value in structs.asdict(figure).items() if name != "format"}
    return fields | {"text": figure.text, "url": address(figure, site)}


def as_csv(figures: Iterable[Figure], site: str | None = None) -> bytes:
    """One row a figure, with the mark by which a spreadsheet knows UTF-8."""
    rows = []
    for figure in figures:
        inputs = "; ".join(f"{file.path} {file.blob}" for file in figure.inputs)
        row = entry(figure, site) | {"inputs": inputs, "caveats": " ".join(figure.caveats)}
        row["caveats"] = row.pop("caveats")  # last, so that the older columns keep their places
        rows.append({name: _inert(value) for name, value in row.items() if name != "text"})
    page = io.StringIO()
    writer = csv.DictWriter(page, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return page.getvalue().encode("utf-8-sig")


def _inert(value: object) -> object:
    return escaping.spreadsheet(value) if isinstance(value, str) else value
