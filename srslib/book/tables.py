"""Tables that escape their text, link their figures and scroll inside the page."""

import html
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Integral, Real

import pandas as pd
from IPython.display import HTML

from srslib.book.output import emit
from srslib.book.text import Markup, figure_link, inline
from srslib.citing.claims import Verdict
from srslib.citing.model import Figure, signed
from srslib.citing.names import slug

LONG = 20
"""From this many rows a table has anchors, and book/static/tables.js sorts and filters it."""
_SUBJECTS = ("Model", "File", "Scheduler", "Algorithm")
_NUMBER = '<span class="number">'
_TONES: dict[str, str] = {
    Verdict.SUPPORTED: "good",
    Verdict.PARTLY: "mixed",
    Verdict.CONTRADICTED: "bad",
}


def badge(text: str, tone: str = "") -> Markup:
    """A word in the tone ``good``, ``bad``, ``mixed`` or ``plain``. A verdict has its own."""
    tone = tone or _TONES.get(text, "plain")
    return Markup(f'<span class="verdict {tone}">{inline(text)}</span>')


def with_interval(figure: Figure | None) -> Markup | None:
    """A table's cell: a figure with its interval beneath it."""
    return with_note(figure, figure.interval_text) if figure else None


def code(text: str) -> Markup:
    """Text in the type of code."""
    return Markup(f"<code>{inline(text)}</code>")


def with_note(value: object, note: object, *, number: bool = False) -> Markup:
    """A table's cell with a quieter line beneath it. A figure, or a ``number``, is set right."""
    lines = f"{inline(value)}<br><small>{inline(note)}</small>"
    return Markup(f"{_NUMBER}{lines}</span>" if number or _is_number(value) else lines)


def _cell(value: object, spec: str | None) -> str:
    if isinstance(value, Markup):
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
    if isinstance(value, Markup):
        return value.startswith(_NUMBER)
    return isinstance(value, Real | Figure) and not isinstance(value, bool)


def table(
    rows: pd.DataFrame | Iterable[Mapping[str, object]],
    caption: str,
    *,
    formats: Mapping[str, str] | None = None,
    folded: bool = False,
) -> None:
    """Show a table, from one mapping a row or from a DataFrame. An index with a name is shown.

    A cell is text, a number, a figure, ``None`` or :class:`Markup`. A folded table shows its
    caption alone until it is opened. With no rows, nothing shows.
    """
    if isinstance(rows, pd.DataFrame):
        rows = rows.reset_index(drop=not any(rows.index.names)).to_dict("records")
    if not (rows := list(rows)):
        return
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
        emit(HTML(f'<details class="folded"><summary>{label}</summary>{grid}</details>'))
    else:
        emit(HTML(f'<p class="table-caption">{label}</p>{grid}'))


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
