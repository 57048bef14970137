"""The recomputed tables, as Markdown to paste, as LaTeX and as CSV."""

import csv
import io
import re
from collections.abc import Iterator

from srslib import escaping, markdown
from srslib.audit.fix import rewrite
from srslib.audit.table import Contender, Entry, Ranking
from srslib.sources.document import split_row
from srslib.sources.readme import Table
from srslib.terminal import one_line

UNKNOWN = "?"
"""In an added row, what no result file gives, such as the number of parameters."""


def _cell(entry: Entry) -> str:
    return f"{entry.mean}±{entry.half_width}" if entry.half_width else entry.mean or "N/A"


def _cells(table: Table, model: Contender) -> list[tuple[str, bool]]:
    """A row's plain texts, each with whether it is bold."""
    texts = model.row.texts if model.row else [UNKNOWN] * len(table.header.cells)
    cells = [(text, False) for text in texts]
    cells[table.label_position] = model.label, model.best
    for column in table.columns:
        entry = model.entries[column.metric]
        cells[column.position] = _cell(entry), entry.best
    return cells


def as_markdown(rankings: list[Ranking]) -> str:
    return "\n\n".join("\n".join(_markdown_lines(ranking)) for ranking in rankings) + "\n"


def _markdown_lines(ranking: Ranking) -> Iterator[str]:
    """In the author's own Markdown, with its links and footnote marks."""
    table, width = ranking.table, len(ranking.table.header.cells)

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    def cells_of(source: str) -> list[str]:
        return [cell.strip() for cell in (split_row(source)[1] + [""] * width)[:width]]

    if table.heading:
        yield f"### {markdown.escape(table.heading)}\n"
    titles = [markdown.escape(cell.text) for cell in table.header.cells]
    yield line(cells_of(table.header.source) if table.header.source else titles)
    yield line(["---"] * width)
    for model in ranking.models:
        written = cells_of(model.row.source) if model.row else [UNKNOWN] * width
        if model.row is None:
            written[table.label_position] = markdown.escape(model.label)
        changes = {table.label_position: ("", model.best)}
        for column in table.columns:
            entry = model.entries[column.metric]
            written[column.position] = written[column.position] or _cell(entry)
            changes[column.position] = _cell(entry) if model.file else "", entry.best
        yield rewrite(line(written), changes)


def as_latex(rankings: list[Ranking]) -> str:
    tables = ("\n".join(_latex_lines(ranking)) for ranking in rankings)
    return "\n\n".join(tables) + "\n"


def _latex_lines(ranking: Ranking) -> Iterator[str]:
    table, header = ranking.table, [(cell.text, False) for cell in ranking.table.header.cells]

    def line(cells: list[tuple[str, bool]]) -> str:
        texts = [rf"\textbf{{{escaping.latex(t)}}}" if b else escaping.latex(t) for t, b in cells]
        # The line before would take a leading [ or * as its own option.
        return re.sub(r"^(?=[\[*])", "{}", " & ".join(texts)) + r" \\"

    numbers = {column.position for column in table.columns}
    alignment = "".join("r" if position in numbers else "l" for position in range(len(header)))
    copied = ", ".join(model.label for model in ranking.models if model.file is None)
    caption = f"{table.heading or 'Results'}. Means over users, ± half of a 99% interval."
    caption += f" Copied from the README, not recomputed: {copied}." if copied else ""
    yield from (r"\begin{table}", r"\centering", rf"\caption{{{escaping.latex(caption)}}}")
    yield from (rf"\begin{{tabular}}{{{alignment}}}", r"\hline", line(header), r"\hline")
    yield from (line(_cells(table, model)) for model in ranking.models)
    yield from (r"\hline", r"\end{tabular}", r"\end{table}")


def as_csv(rankings: list[Ranking]) -> str:
    """A line for each row, with each mean and each ± in a column of its own."""
    rows = []
    for ranking in rankings:
        for model in ranking.models:
            names = {"table": ranking.table.heading, "model": model.label, "file": model.file or ""}
            row = {name: _sheet(text) for name, text in names.items()}
            row["origin"] = "recomputed" if model.file else "copied from the README"
            for metric, entry in model.entries.items():
                name = _sheet(metric)
                row |= {name: entry.mean or "", f"{name} half-width": entry.half_width or ""}
            best = (metric for metric, entry in model.entries.items() if entry.best)
            rows.append(row | {"best in": _sheet("; ".join(best))})
    page = io.StringIO()
    columns = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(page, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return page.getvalue()


def _sheet(text: str) -> str:
    return escaping.spreadsheet(one_line(text))


FORMATS = {"markdown": as_markdown, "latex": as_latex, "csv": as_csv}
