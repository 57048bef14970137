"""The verdicts on one cell: its mean, and apart from that its ±."""

import math

from srslib.audit.record import Cell, Problem
from srslib.sources.headings import Weighting
from srslib.sources.printed import decimals, half_unit, is_too_coarse, like, rounds_to
from srslib.sources.readme import Row, Table
from srslib.stats.bootstrap import Estimate

LEAST_ALLOWANCE = 0.05
"""The share of a ± that is always put down to the bootstrap's Monte Carlo error."""
NOISE_DEVIATIONS = 3
LOPSIDED = 2
"""An interval is lopsided if one end is over this many times as far from the mean as the other."""
TOO_COARSE = "it has too few digits to be checked"


def judge_mean(
    table: Table,
    weighting: Weighting,
    row: Row,
    metric: str,
    file: str | None,
    mean: float | None,
    unusable: str = "",
) -> Cell:
    printed = row.cells[metric]
    cell = Cell(
        table=table.heading,
        model=row.label,
        metric=metric,
        file=file,
        published=printed.mean,
        status="unchecked",
        weighting=weighting,
        same_day=table.same_day,
        line=row.line,
        bold=printed.bold,
        published_half_width=printed.half_width,
    )
    if printed.mean is None:
        cell.reason = "the table prints no number"
    elif unusable or mean is None:
        cell.reason = unusable or "its file lacks this metric"
    elif is_too_coarse(printed.mean, printed.half_width) and _is_rounded(mean, printed.mean):
        cell.reason = TOO_COARSE
    else:
        cell.recomputed = mean
        cell.status = "reproduced" if rounds_to(mean, printed.mean) else "differs"
    return cell


def _is_rounded(mean: float, printed: str) -> bool:
    return rounds_to(mean, printed) and not math.isclose(mean, float(printed))


def half_width_digits(cell: Cell) -> str:
    """The number whose decimals a ± is held to: itself, but a ± of zero has at least its mean's."""
    printed = cell.published_half_width or "0"
    return printed if float(printed) else max(printed, cell.published or "", key=decimals)


def allowance(printed: str, estimate: Estimate) -> float:
    """How far a printed ± may lie from ours: its rounding, and the noise of two bootstraps."""
    noise = NOISE_DEVIATIONS * math.sqrt(2) * (estimate.noise or 0)
    return half_unit(printed) + max(LEAST_ALLOWANCE * (estimate.half_width or 0), noise)


def judge_half_width(cell: Cell, estimate: Estimate) -> list[Problem]:
    cell.low, cell.high, cell.half_width = estimate.low, estimate.high, estimate.half_width
    if estimate.low is not None and estimate.high is not None:
        nearer, farther = sorted((estimate.value - estimate.low, estimate.high - estimate.value))
        cell.lopsided = farther > LOPSIDED * nearer
    printed = cell.published_half_width
    if printed is None or cell.half_width is None:
        return []
    cell.half_width_allowance = allowance(half_width_digits(cell), estimate)
    if abs(cell.half_width - float(printed)) <= cell.half_width_allowance:
        cell.half_width_status = "reproduced"
        return []
    cell.half_width_status = "differs"
    message = (
        f"{cell.table}, {cell.model}, {cell.metric}: the ± is printed as {printed} "
        f"and recomputes to {like(cell.half_width, half_width_digits(cell), 1)}."
    )
    return [Problem("half-width", subject(cell), message, cell.line)]


def subject(cell: Cell) -> str:
    """A cell's name that outlasts a change of label or heading."""
    return f"{table_name(cell)} {cell.metric} of {cell.file or cell.model}"


def table_name(cell: Cell) -> str:
    return "same-day " * cell.same_day + cell.weighting
