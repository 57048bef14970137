"""A cell's place in its column: ranks, bold marks, and the rows as they should read."""

from collections import Counter
from collections.abc import Iterator

from srslib.audit.cells import subject
from srslib.audit.fix import rewrite
from srslib.audit.record import Cell, Correction, Problem
from srslib.sources.printed import in_upstream_format, like, prints_one_fewer, tie
from srslib.sources.readme import Column, Table


def judge_table(table: Table, cells: list[Cell]) -> tuple[list[Problem], list[Correction]]:
    """Fill in each cell's ranks, and return the table's warnings and corrected rows."""
    problems = list(_duplicates(table))
    uses_bold = any(cell.bold for cell in cells)
    one_fewer = _upstream_style(cells)
    changes: dict[int, dict[int, tuple[str, bool]]] = {}
    best_lines = set()
    for column in table.columns:
        numbers = [cell for cell in cells if cell.metric == column.metric and cell.published]
        texts = [_corrected(cell, one_fewer) for cell in numbers]
        printed = _ranks([cell.published or "" for cell in numbers], column)
        corrected = _ranks([text.partition("±")[0] for text in texts], column)
        has_bold = any(c.bold and rank == 1 for c, rank in zip(numbers, corrected, strict=True))
        for cell, text, before, after in zip(numbers, texts, printed, corrected, strict=True):
            cell.rank, cell.corrected_rank = before, after
            bold = after == 1 and (cell.bold or (uses_bold and not has_bold))
            cell.bold_changes = uses_bold and bold != cell.bold and (before == 1) != (after == 1)
            if bold:
                best_lines.add(cell.line)
            if bold != cell.bold or text != cell.printed:
                changes.setdefault(cell.line, {})[column.position] = (text, bold)
        if uses_bold:
            problems += _bold_problems(numbers)
    # Upstream prints a row's label in bold if one of its cells is.
    if any(row.label_is_bold for row in table.rows):
        moved = best_lines ^ {cell.line for cell in cells if cell.bold}
        for line in moved & {row.line for row in table.rows if row.label}:
            changes[line][table.label_position] = ("", line in best_lines)
    corrections = [
        Correction(table.heading, row.line, rewrite(row.source, changes[row.line]))
        for row in table.rows
        if row.line in changes
    ]
    return problems, corrections


def _ranks(numbers: list[str], column: Column) -> list[int]:
    """One more than how many are better beyond a tie at the printed digits."""
    values = [column.badness(float(number)) for number in numbers]
    return [
        1 + sum(v < value and not tie(n, number) for n, v in zip(numbers, values, strict=True))
        for number, value in zip(numbers, values, strict=True)
    ]


def _bold_problems(column: list[Cell]) -> Iterator[Problem]:
    best = next((cell for cell in column if cell.rank == 1), None)
    if best is None:
        return
    for cell in column:
        if cell.bold and cell.rank != 1:
            message = (
                f"{cell.table}, {cell.model}, {cell.metric}: {cell.published} is bold, "
                f"but {best.model} prints {best.published}."
            )
            yield Problem("bold", subject(cell), message, cell.line)
    if not any(cell.bold for cell in column):
        message = f"{best.table}, {best.model}, {best.metric}: the best cell is not bold."
        yield Problem("bold", subject(best), message, best.line)


def _duplicates(table: Table) -> Iterator[Problem]:
    for label, rows in Counter(row.label for row in table.rows).items():
        if rows > 1:
            yield Problem("duplicate", label, f"{table.heading}: {label} has {rows} rows.")


def _upstream_style(cells: list[Cell]) -> bool | None:
    """Whether means have one decimal fewer than their ±. None if the format is not upstream's."""
    pairs = [
        (c.published, c.published_half_width)
        for c in cells
        if c.published and c.published_half_width
    ]
    if not pairs or any(len(spread.replace(".", "").lstrip("0")) != 2 for _, spread in pairs):
        return None
    return prints_one_fewer(pairs)


def _corrected(cell: Cell, one_fewer: bool | None) -> str:
    """A cell as it should read: in upstream's format if its table is, or else to its own digits."""
    mean, spread = cell.published or "", cell.published_half_width
    if cell.status == "differs" and cell.recomputed is not None:
        if spread and cell.half_width and one_fewer is not None:
            return in_upstream_format(cell.recomputed, cell.half_width, one_fewer=one_fewer)
        mean = like(cell.recomputed, mean)
    if (
        spread
        and cell.half_width is not None
        and "differs" in (cell.status, cell.half_width_status)
    ):
        spread = like(cell.half_width, spread)
    return mean + (f"±{spread}" if spread else "")
