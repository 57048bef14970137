"""Every published row beside its recomputation."""

import html

from IPython.display import HTML

from srslib.audit.aggregation import metric_of
from srslib.audit.lineage import rows_of
from srslib.audit.record import Cell
from srslib.figures import Figure
from srslib.figures.names import heading
from srslib.pages.tables import NOTHING, Number, badge, table, with_note
from srslib.pages.text import figure_link
from srslib.report.check import consequences, recomputed_in_full
from srslib.report.history import staleness
from srslib.topics.benchmark.edition import Benchmark


def _figure(bench: Benchmark, cell: Cell) -> Figure | None:
    if cell.file is None or cell.recomputed is None:
        return None
    metric, _ = metric_of(bench.record, cell)
    return bench.mean(cell.file, metric, cell.weighting)


def differences(bench: Benchmark) -> HTML:
    return table(
        (
            {
                "Cell": with_note(f"{cell.model}, {heading(cell.metric)}", cell.table),
                "Printed": bench.published(cell),
                "Ours": _figure(bench, cell),
                "Finding": with_note(
                    staleness(cell, bench.record.history) or "differs", consequences(cell)
                ),
            }
            for cell in bench.record.having("differs")
        ),
        "Means that do not reproduce",
    )


def _pair(bench: Benchmark, cell: Cell) -> Number:
    top = figure_link(bench.published(cell), cell.printed) if cell.published else "N/A"
    top = f"<b>{top}</b>" if cell.bold else top
    ours = _figure(bench, cell)
    if ours is None:
        return Number(f"{top}<small>unchecked</small>")
    wrong = {"differs": cell.status, "± differs": cell.half_width_status}
    marks = "<br>".join(badge(word, "bad") for word, s in wrong.items() if s == "differs")
    return Number(f"{top}<small>{figure_link(ours, recomputed_in_full(cell))}</small>{marks}")


def tables(bench: Benchmark) -> HTML:
    """Each table in the README's order, but with the rows that hold a difference first."""
    parts = []
    for title in dict.fromkeys(cell.table for cell in bench.record.cells):
        rows = rows_of(cell for cell in bench.record.cells if cell.table == title)
        rows.sort(key=lambda row: all(cell.status != "differs" for cell in row.cells.values()))
        lines = (
            {"Model": with_note(row.first.model, _file(row.first))}
            | {heading(metric): _pair(bench, cell) for metric, cell in row.cells.items()}
            for row in rows
        )
        parts.append(table(lines, title).data)
    return HTML("".join(parts))


def _file(cell: Cell) -> str:
    return f"{cell.file}.jsonl{', inferred' * cell.inferred}" if cell.file else "no file"


def corrections(bench: Benchmark) -> HTML:
    lines = [f"line {fix.line}: {fix.row}" for fix in bench.record.corrections]
    body = html.escape("\n".join(lines))
    block = (
        f'<details class="folded"><summary>The corrected rows</summary><pre>{body}</pre></details>'
    )
    return HTML(block) if lines else NOTHING
