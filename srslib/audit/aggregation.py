"""Try each way of averaging against the published cells, and see which survive."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from srslib.audit.cells import allowance
from srslib.audit.record import Cell, Check, MetricSummary
from srslib.sources.printed import rounds_to
from srslib.sources.readme import key

Reading = Callable[[Cell, MetricSummary], bool]


def _centre(pick: Callable[[MetricSummary], float]) -> Reading:
    return lambda cell, summary: rounds_to(pick(summary), cell.published or "")


def _spread(name: str, *, exact: bool) -> Reading:
    def fits(cell: Cell, summary: MetricSummary) -> bool:
        found, printed = summary.by(cell.weighting), cell.published_half_width or ""
        half = getattr(found, name)
        if half is None:
            return False
        if exact:
            return rounds_to(half, printed)
        return abs(half - float(printed)) <= allowance(printed, found)

    return fits


AVERAGES: dict[str, Callable[[MetricSummary], float]] = {
    "Plain mean": lambda summary: summary.plain.value,
    "Weighted mean": lambda summary: summary.weighted.value,
    "Median": lambda summary: summary.median,
}
CENTRES = {name: _centre(pick) for name, pick in AVERAGES.items()}
_SPREADS = {"BCa": "half_width", "Normal": "normal"}
SPREADS = {name: _spread(field, exact=False) for name, field in _SPREADS.items()}
EXACT_SPREADS = {name: _spread(field, exact=True) for name, field in _SPREADS.items()}
SURVIVAL = 0.9
"""A candidate survives if it fits this share as many cells as the best one does."""
FEWEST = 8
"""Among fewer users so many draws tie that two right bootstraps can disagree widely."""


@dataclass(frozen=True)
class Trial:
    """One table against several candidates."""

    table: str
    cells: list[Cell]
    fits: dict[str, list[bool]]

    @property
    def survivors(self) -> list[str]:
        best = max(map(sum, self.fits.values()))
        return [name for name, fit in self.fits.items() if best and sum(fit) >= SURVIVAL * best]

    @property
    def ambiguous(self) -> int:
        """The cells that two candidates both fit, and that so cannot tell them apart."""
        pairs = list(combinations(self.fits.values(), 2))
        return sum(any(a[i] and b[i] for a, b in pairs) for i in range(len(self.cells)))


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


def trials(check: Check, candidates: dict[str, Reading]) -> list[Trial]:
    tables: dict[str, list[Cell]] = {}
    for cell in check.cells:
        if cell.status != "unchecked" and (candidates is CENTRES or cell.published_half_width):
            tables.setdefault(cell.table, []).append(cell)
    return [
        Trial(
            heading,
            cells,
            {n: [fits(c, summary_of(check, c)) for c in cells] for n, fits in candidates.items()},
        )
        for heading, cells in tables.items()
    ]
