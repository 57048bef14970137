"""Tables that escape their text, link their figures and scroll inside the page."""

import html
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Integral, Real

import pandas as pd
from IPython.display import HTML

from srslib.book.text import figure_link
from srslib.citing.model import Figure, signed
from srslib.citing.names import slug

NOTHING = HTML("<span></span>")
LONG = 12
"""From this many rows a table has anchors, and book/static/tables.js sorts and filters it."""
_SUBJECTS = ("Model", "File", "Scheduler", "Algorithm")


class Html(str):
    """Markup that we wrote ourselves, and that is therefore not escaped."""


class Number(Html):
    """Markup to be set as a number: to the right, on one line."""


def badge(text: str, tone: str) -> Html:
    """A coloured word. The tone is ``good``, ``bad``, ``mixed`` or ``plain``."""
    return Html(f'<span class="verdict {tone}">{html.escape(text)}</span>')


def with_interval(figure: Figure | None) -> Number | None:
    """A figure with its interval beneath it."""
    if figure is None:
        return None
    return Number(f"{figure_link(figure)}<br><small>{figure.interval_text}</small>")


def code(text: str) -> Html:
    return Html(f"<code>{html.escape(text)}</code>")


def with_note(text: str, note: str) -> Html:
    """Text with a quieter line beneath it."""
    return Html(f"{html.escape(text)}<br><small>{html.escape(note)}</small>")


def _cell(value: object, spec: str | None) -> str:
    if isinstance(value, Html):
        return value
    if isinstance(value, Figure):
        return figure_link(value, signed(value.value, spec) if spec else None)
    if value is None or value != value:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return signed(value, spec or ("," if isinstance(value, Integral) else ".4f"))  # type: ignore[arg-type]
    return html.escape(str(value))


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Figure | Number) and not isinstance(value, bool)


def table(
    rows: pd.DataFrame | Iterable[Mapping[str, object]],
    caption: str,
    *,
    formats: Mapping[str, str] | None = None,
    folded: bool = False,
) -> HTML:
    """A table from one mapping a row, or from a DataFrame's columns (its index is left out).

    A cell is text, a number, a figure, ``None`` or :class:`Html`. A folded table shows its
    caption alone until it is opened. With no rows, nothing shows.
    """
    rows = rows.to_dict("records") if isinstance(rows, pd.DataFrame) else list(rows)
    if not rows:
        return NOTHING
    names = list(dict.fromkeys(name for row in rows for name in row))
    kinds = {name: "number" for name in names if any(_is_number(row.get(name)) for row in rows)}
    texts = [name for name in names if name not in kinds]
    # The column that says what a row is about stays in view when the table scrolls.
    subject = next((name for name in texts if name in _SUBJECTS), (texts or names)[0])
    kinds[subject] = f"{kinds.get(subject, '')} subject".strip()
    cells = [{n: _cell(row.get(n), (formats or {}).get(n)) for n in names} for row in rows]
    is_long = len(rows) >= LONG
    anchors = _anchors(caption, [row[subject] for row in cells]) if is_long else [""] * len(rows)

    def line(tag: str, row: Mapping[str, str]) -> str:
        scope = ' scope="col"' * (tag == "th")
        classes = {name: f' class="{kind}"' for name, kind in kinds.items()}
        return "".join(f"<{tag}{scope}{classes.get(n, '')}>{row[n]}</{tag}>" for n in names)

    head = line("th", {name: html.escape(name) for name in names})
    body = "\n".join(
        f"<tr{a}>{line('td', row)}</tr>" for a, row in zip(anchors, cells, strict=True)
    )
    label = html.escape(caption)
    grid = (
        f'<div class="scroller{" long" * is_long}" tabindex="0" role="region" aria-label="{label}">'
        f'<table class="data"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )
    if folded:
        return HTML(f'<details class="folded"><summary>{label}</summary>{grid}</details>')
    return HTML(f'<p class="table-caption">{label}</p>{grid}')


def _anchors(caption: str, subjects: list[str]) -> list[str]:
    """An ``id`` attribute for each row: its subject's first line, and a mark of the table."""
    table_mark, seen = zlib.crc32(caption.encode()) % 0x1000, Counter[str]()
    anchors = []
    for subject in subjects:
        word = slug(html.unescape(re.sub("<br>.*|<[^>]*>", "", subject)))
        seen[word] += 1
        repeat = f"-{seen[word]}" * (seen[word] > 1)
        anchors.append(f' id="row-{word}-{table_mark:03x}{repeat}"')
    return anchors
