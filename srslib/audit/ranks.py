"""A cell's place in its column: ranks, bold marks, and the rows as they should read."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from srslib.audit.cells import TOO_COARSE, half_width_digits, subject, table_name
from srslib.audit.fix import rewrite
from srslib.audit.record import Cell, Correction, Problem
from srslib.sources.printed import in_upstream_format, like, prints_one_fewer, tie
from srslib.sources.readme import Column, Row, Table


def judge_table(
    table: Table, cells: list[Cell], doubtful: Collection[int] = ()
) -> tuple[list[Problem], list[Correction]]:
    """Fill in each cell's ranks, and return the table's problems and corrected rows.

    The numbers on ``doubtful`` lines are not corrected, nor the bold marks that hang on them.
    """
    problems = [*_duplicates(table), *_disorder(table, cells), *_arrows(table), *_coarse(cells)]
    uses_bold = any(cell.bold for cell in cells)
    one_fewer = _upstream_style(cells)
    changes: dict[int, dict[int, tuple[str, bool]]] = {}
    best_lines = set()
    leaders = {cell.line for cell in cells if cell.bold}  # the lines that may be best in something
    corrected_leaders = set()
    for column in table.columns:
        numbers = _numbers(column, cells)
        texts = [_corrected(cell, one_fewer) for cell in numbers]
        marks = [cell.bold for cell in numbers]
        if column.better:
            printed = [cell.published or "" for cell in numbers]
            corrected = [text.partition("±")[0] for text in texts]
            ranks = zip(_ranks(printed, column), _ranks(corrected, column), strict=True)
            for cell, (before, after) in zip(numbers, ranks, strict=True):
                cell.rank, cell.corrected_rank = before, after
            leaders |= _unbeaten(numbers, printed, column)
            corrected_leaders |= _unbeaten(numbers, corrected, column)
            if uses_bold:
                problems += _bold_problems(numbers, _right_marks(numbers, printed, column))
            if uses_bold and not any(c.status == "differs" and c.line in doubtful for c in numbers):
                marks = _right_marks(numbers, corrected, column)
        elif not any(marks):
            leaders |= {cell.line for cell in numbers}
            corrected_leaders |= {cell.line for cell in numbers}
        for cell, text, bold in zip(numbers, texts, marks, strict=True):
            cell.bold_changes = bold != cell.bold and (cell.rank == 1) != (cell.corrected_rank == 1)
            text = cell.printed if cell.line in doubtful else text
            if bold:
                best_lines.add(cell.line)
            if bold != cell.bold or text != cell.printed:
                changes.setdefault(cell.line, {})[column.position] = (text, bold)
    problems += _label_problems(table, cells, leaders)
    # Upstream prints a row's label in bold if one of its cells is.
    if any(row.label_is_bold for row in table.rows):
        moved = best_lines ^ {cell.line for cell in cells if cell.bold}
        if not any(cell.status == "differs" and cell.line in doubtful for cell in cells):
            moved |= {row.line for row in _stray_labels(table, best_lines | corrected_leaders)}
        for line in moved & {row.line for row in table.rows if row.label}:
            changes.setdefault(line, {})[table.label_position] = ("", line in best_lines)
    corrections = [
        Correction(table.heading, row.line, rewrite(row.source, changes[row.line]))
        for row in table.rows
        if row.line in changes
    ]
    return problems, corrections


def _numbers(column: Column, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.metric == column.metric and cell.published]


def _ranks(numbers: list[str], column: Column) -> list[int]:
    """One more than how many are better beyond a tie at the printed digits."""
    return [1 + sum(_beats(rival, number, column) for rival in numbers) for number in numbers]


def _beats(first: str, second: str, column: Column) -> bool:
    if column.better == "nearer zero":
        first, second = first.lstrip("+-"), second.lstrip("+-")
    return column.badness(float(first)) < column.badness(float(second)) and not tie(first, second)


def _unbeaten(cells: list[Cell], numbers: list[str], column: Column) -> set[int]:
    """The lines whose number none beats. One that was not checked beats none that was."""
    checked = [n for cell, n in zip(cells, numbers, strict=True) if cell.status != "unchecked"]
    return {
        cell.line
        for cell, number in zip(cells, numbers, strict=True)
        for rivals in [numbers if cell.status == "unchecked" else checked]
        if not any(_beats(rival, number, column) for rival in rivals)
    }


def _right_marks(cells: list[Cell], numbers: list[str], column: Column) -> list[bool]:
    """Which cells of a column are to be bold, if it prints these numbers.

    A number that was not checked is given no mark, and takes none from one that was. Where the
    best tie and none has a mark, none gets one.
    """
    unbeaten = _unbeaten(cells, numbers, column)
    marks = [cell.bold and cell.line in unbeaten for cell in cells]
    best = [place for place, rank in enumerate(_ranks(numbers, column)) if rank == 1]
    if not any(marks) and (len(best) == 1 or any(cell.bold for cell in cells)):
        for place in best:
            marks[place] = cells[place].status != "unchecked"
    return marks


def _bold_problems(column: list[Cell], marks: list[bool]) -> Iterator[Problem]:
    """A mark that must move is a fault. One that a reader may wonder at is a warning."""
    best = next((cell for cell in column if cell.rank == 1), None)
    if best is None:
        return
    for cell, stays in zip(column, marks, strict=True):
        if cell.bold and cell.rank != 1:
            message = (
                f"{cell.table}, {cell.model}, {cell.metric}: {cell.published} is bold, "
                f"but {best.model} prints {best.published}{', unchecked' * stays}."
            )
            yield Problem("bold", subject(cell), message, cell.line, fault=not stays)
    if not any(cell.bold for cell in column):
        message = f"{best.table}, {best.model}, {best.metric}: the best cell is not bold."
        yield Problem("bold", subject(best), message, best.line, fault=any(marks))


def _stray_labels(table: Table, leaders: Collection[int]) -> list[Row]:
    """The rows whose bold label claims a first place in vain. If all are bold, that is a style."""
    rows = [row for row in table.rows if row.has_numbers]
    bold = [row for row in rows if row.label_is_bold]
    return [row for row in bold if row.line not in leaders] if len(bold) < len(rows) else []


def _label_problems(table: Table, cells: list[Cell], leaders: set[int]) -> Iterator[Problem]:
    for row in _stray_labels(table, leaders):
        message = f"{table.heading}, {row.label}: the label is bold, but no cell is best."
        yield Problem("bold", f"{table_name(cells[0])} label {row.label}", message, row.line)


def _arrows(table: Table) -> Iterator[Problem]:
    """A ↓ will do where nearer zero is better."""
    for column in table.columns:
        if column.arrow and (column.arrow == "higher") != (column.better == "higher"):
            message = (
                f"{table.heading}, {column.metric}: the arrow says that {column.arrow} is better, "
                f"but {column.better} is."
            )
            yield Problem("arrow", column.metric, message, table.header.number)


def _coarse(cells: list[Cell]) -> Iterator[Problem]:
    for cell in (cell for cell in cells if cell.reason == TOO_COARSE):
        message = (
            f"{cell.table}, {cell.model}, {cell.metric}: {cell.printed} has too few digits to be "
            "checked. Print two or more."
        )
        yield Problem("digits", subject(cell), message, cell.line)


def _duplicates(table: Table) -> Iterator[Problem]:
    for label, rows in Counter(row.label for row in table.rows).items():
        if rows > 1:
            message = f"{table.heading}: {label} has {rows} rows."
            yield Problem("duplicate", label, message, fault=False)


def _disorder(table: Table, cells: list[Cell]) -> Iterator[Problem]:
    """Rows may follow any metric, from either end."""
    for column in table.columns:
        steps = list(pairwise(cell.published or "" for cell in _numbers(column, cells)))
        rises = any(_beats(above, below, column) for above, below in steps)
        falls = any(_beats(below, above, column) for above, below in steps)
        if steps and not (rises and falls):
            return
    if sum(row.has_numbers for row in table.rows) > 2:
        line = table.header.number
        message = f"Line {line}: the rows under {table.heading!r} are in the order of no column."
        yield Problem("order", table_name(cells[0]), message, line, fault=False)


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
        spread = like(cell.half_width, half_width_digits(cell))
    return mean + (f"±{spread}" if spread else "")
