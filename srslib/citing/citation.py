"""A figure as a citation: plain text, Markdown, BibTeX, and an entry of the exports."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import get_args

from msgspec import structs

from srslib import __version__, escaping
from srslib.citing.model import Figure, Origin
from srslib.markdown import escape
from srslib.terminal import one_line

TITLE = "The spaced-repetition benchmark, audited"
AUTHOR = "The srslib maintainers"
YEAR = "2026"
"""Of this release. A figure that belongs to no commit is cited with it."""
OPENINGS = ["Retired", "Estimate", "Caveat", *map(str.capitalize, get_args(Origin))]
"""The words that may follow the number in a citation."""
_MOST_INPUTS = 3
_FIGURE_MACRO = (
    r"\providecommand{\srsfig}[1]{\ifcsname srslib:#1\endcsname\csname srslib:#1\endcsname"
    r"\else\errmessage{No figure #1}\fi}"
)


def address(figure: Figure, site: str | None) -> str:
    """The permanent anchor: from the site's root, unless the site's address is known."""
    return _on(site, f"book/figures.html#{figure.id}")


def _on(site: str | None, path: str) -> str:
    return f"{site}/{path}" if site and path else path


def count_of(figure: Figure) -> tuple[int, int] | None:
    """The count and the total behind a share or a count, where its method gives them."""
    for pair in re.findall(r"\b(\d+) of (?:the )?(\d+)\b", figure.method.replace(",", "")):
        count, total = map(int, pair)
        if total and (count == figure.value or math.isclose(count / total, figure.value)):
            return count, total
    return None


def interval(figure: Figure) -> str:
    return f" ({figure.interval}: {figure.interval_text})" if figure.interval_text else ""


def warnings(figure: Figure) -> list[str]:
    """The sentences that must go wherever the number goes."""
    heir = f", and is replaced by {figure.replaced_by}" if figure.replaced_by else ""
    return [
        *[f"Retired: the book has stopped computing this figure{heir}."] * figure.retired,
        *["Estimate: this number was inferred, not measured."] * (figure.origin == "estimated"),
        *(f"Caveat: {caveat}" for caveat in figure.caveats),
    ]


def subject(figure: Figure) -> str:
    """What it was measured on. A simulation or a formula measures nothing."""
    verb = "Measured" if figure.origin == "recomputed" else "Based"
    return figure.measured_on and f"{verb} on {figure.measured_on}"


def _basis(figure: Figure, commit: str) -> str:
    source = f" from {figure.repository}" if figure.repository else ""
    at = f" at commit {commit}" if commit else ""
    about = f" {subject(figure)}." if figure.measured_on else ""
    return " ".join([*warnings(figure), f"{figure.origin.capitalize()}{source}{at}.{about}"])


def _inputs(figure: Figure) -> str:
    """A few files with their blobs. Of many, or of several with one name, how many of each kind."""
    files = list(dict.fromkeys(figure.inputs))
    if len({file.path for file in files}) == len(files) <= _MOST_INPUTS:
        return "; ".join(f"{file.path} (blob {file.blob})" for file in files)
    kinds = [file.path.rpartition("/")[0] or file.path for file in files]
    sizes = Counter(kinds)
    named = {
        kind: f"{sizes[kind]} {kind} files" if sizes[kind] > 1 else file.path
        for kind, file in zip(kinds, files, strict=True)
    }
    return f"{' and '.join(named.values())}, whose blobs are in the figure's JSON"


def _provenance(figure: Figure, site: str | None) -> str:
    """A warning comes first, where it cannot be missed."""
    inputs = _inputs(figure)
    return (
        f"{_basis(figure, figure.commit)} Method: {figure.method}"
        + f" Inputs: {inputs}." * bool(inputs)
        + f" Code: {_on(site, figure.cell)}" * bool(figure.cell)
    )


def text(figure: Figure, site: str | None = None, lead: str = "") -> str:
    """``lead`` goes before the number, here and in the other formats."""
    where = f" {address(figure, site)}" if site else ""
    lines = [
        f"{figure.title}: {lead}{figure.text}{interval(figure)}.",
        _provenance(figure, site),
        f"{TITLE}, srslib {__version__}, figure {figure.id}.{where}",
    ]
    return "\n".join(map(one_line, lines))


def markdown(figure: Figure, site: str | None = None, lead: str = "") -> str:
    """One paragraph, in which the number links to the rest of its citation."""
    code = f" ([code]({_on(site, figure.cell)}))" if figure.cell else ""
    return (
        f"{_in_markdown(figure.title)}: [{lead}{figure.text}]({address(figure, site)})"
        f"{' ' * bool(figure.interval_text)}{_in_markdown(interval(figure))}. "
        f"{_in_markdown(_basis(figure, figure.commit[:7]))} *{TITLE}*, srslib {__version__}{code}."
    )


def _in_markdown(words: str) -> str:
    """Escaped, but for the marks that mean nothing in the middle of a line."""
    return re.sub(r"\\(.)", lambda mark: mark[int(mark[1] in ".,;:()%'")], escape(words))


def bibtex(figure: Figure, site: str | None = None, lead: str = "") -> str:
    statement = f"{figure.title}: {lead}{figure.text}{interval(figure)}"
    fields = {
        "author": "{" + AUTHOR + "}",
        "title": "{" + escaping.latex(statement) + "}",
        "howpublished": escaping.latex(f"{TITLE}, srslib {__version__}, figure {figure.id}"),
        "year": figure.date[:4] or YEAR,
        "note": escaping.latex(_provenance(figure, site)),
        **({"url": address(figure, site)} if site else {}),
    }
    key = ":".join(filter(None, ["srslib", figure.id, re.sub(r"\W", "", figure.commit[:7])]))
    return f"@misc{{{key},\n" + "".join(f"  {k} = {{{v}}},\n" for k, v in fields.items()) + "}"


FORMATS = {"text": text, "markdown": markdown, "bibtex": bibtex}


def macros(figures: Iterable[Figure]) -> str:
    r"""LaTeX that defines ``\srsfig{ID}``, and also ``ID:interval`` and ``ID:caveat``."""
    lines = [f"% From {TITLE}, srslib {__version__}.", _FIGURE_MACRO]
    for figure in figures:
        place = f" Commit {figure.commit[:7]}." if figure.commit else ""
        lines.append(f"% {escaping.latex(figure.title)}.{place}")
        parts = {
            "": figure.text,
            ":interval": figure.interval_text,
            ":caveat": " ".join(warnings(figure)).replace("Caveat: ", ""),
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
    return fields | {
        "text": figure.text,
        "url": address(figure, site),
        "cell": _on(site, figure.cell),
    }


def as_csv(figures: Iterable[Figure], site: str | None = None) -> bytes:
    """One row a figure, with the mark by which a spreadsheet knows UTF-8."""
    rows = []
    for figure in figures:
        inputs = "; ".join(f"{file.path} {file.blob}" for file in figure.inputs)
        row = entry(figure, site) | {"inputs": inputs, "caveats": " ".join(figure.caveats)}
        rows.append({name: _inert(value) for name, value in row.items() if name != "text"})
    page = io.StringIO()
    writer = csv.DictWriter(page, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return page.getvalue().encode("utf-8-sig")


def _inert(value: object) -> object:
    return escaping.spreadsheet(value) if isinstance(value, str) else value
