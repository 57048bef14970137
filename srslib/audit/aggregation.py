"""The summary of the per-user scores behind a checked cell."""

from srslib.audit.cells import allowance
from srslib.audit.record import Cell, Check, MetricSummary
from srslib.sources.readme import key

FEWEST = 8
"""Among fewer users so many draws tie that two right bootstraps can disagree widely."""


def metric_of(check: Check, cell: Cell) -> tuple[str, MetricSummary]:
    """A checked cell's metric, under its file's own spelling."""
    file = check.file(cell.file)
    metrics = file.metrics if file else {}
    return next(item for item in metrics.items() if key(item[0]) == key(cell.metric))


def summary_of(check: Check, cell: Cell) -> MetricSummary:
    return metric_of(check, cell)[1]


def resampled(check: Check) -> list[Cell]:
    """The checked cells of plain means that have users and spread enough for a bootstrap."""
    checked = (c for c in check.cells if c.status != "unchecked" and c.weighting == "plain")
    summaries = ((cell, summary_of(check, cell)) for cell in checked)
    return [c for c, summary in summaries if summary.users >= FEWEST and summary.plain.half_width]


def normal_is_near(check: Check, cell: Cell) -> bool:
    """Whether the normal interval gives a cell's ±, within what the check allows a bootstrap."""
    ours, printed = summary_of(check, cell).by(cell.weighting), cell.published_half_width or ""
    return ours.normal is not None and abs(ours.normal - float(printed)) <= allowance(printed, ours)
