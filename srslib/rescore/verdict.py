"""The verdict on a source's result files, in aggregate. docs/records.md describes the format."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from srslib import storage
from srslib.sources.provenance import Provenance

FORMAT_VERSION = 1
TOLERANCES = {"RMSE": 1e-6, "LogLoss": 1e-6, "RMSE(bins)": 1e-6, "ICI": 1e-5, "AUC": 1e-4}
"""Files have six decimals. Rounding also decides AUC's ties, and where ICI's curve is fitted."""
OPTIMISER_TOLERANCE, OPTIMISER_STRAYS = 0.05, 0.05
"""Another version of the optimiser can move a user's metric so far, and this share further."""


def optimiser_drift(users: int) -> float:
    """How far it can move a metric's mean: a little for all users, and by chance for a few."""
    return 0.001 + 0.03 / users**0.5


class MetricVerdict(Struct, frozen=True):
    """One metric, over the users who have a line in both files."""

    metric: str
    agreeing: int
    largest_difference: float | None
    """None if no user has a value in both."""
    mean_difference: float | None = None
    """Ours minus theirs."""


class CellVerdict(Struct, frozen=True):
    """A cell of the README, to its printed digits: from the file, and with our lines put in."""

    table: str
    model: str
    metric: str
    published: str
    from_file: str
    with_rescored: str

    @property
    def changes(self) -> bool:
        return self.from_file != self.with_rescored


class FileVerdict(Struct, frozen=True):
    name: str
    blob: str
    status: Literal["agrees", "differs", "unchecked"]
    """Of the compared users alone. ``unchecked`` if there is none."""
    users: int
    """How many the source's file has, rescored or not."""
    compared: int
    """The rescored users who have a line in either file."""
    agreeing: int
    """Those with the same size in both, and every metric within its tolerance."""
    other_size: int
    only_ours: int
    only_theirs: int
    metrics: list[MetricVerdict]
    unchecked_metrics: list[str]
    """Those of the source's file that rescoring does not compute."""
    cells: list[CellVerdict]
    uncompared: int = 0
    """Users of the source's file who were asked for, and whom the dataset lacks."""
    rescored_as: str = ""
    rule: str = ""
    """Where upstream has had two rules for this name: the model that fits best, and its rule."""
    optimiser: str = ""
    """Our version of the optimiser, if the verdict allowed for upstream's being another."""

    def tolerance(self, metric: str) -> float:
        return OPTIMISER_TOLERANCE if self.optimiser else TOLERANCES[metric]

    @property
    def furthest(self) -> MetricVerdict | None:
        """The metric with the largest difference."""
        measured = [metric for metric in self.metrics if metric.largest_difference is not None]
        return max(measured, key=lambda metric: metric.largest_difference or 0, default=None)

    @property
    def changed_cells(self) -> list[CellVerdict]:
        return [cell for cell in self.cells if cell.changes]


class SourceVerdict(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    provenance: Provenance
    selection: str | None
    """What ``--users`` was; None for the whole dataset."""
    scored: int
    too_few: int
    damaged: int
    files: list[FileVerdict]
    absent: list[str]
    """The models that were asked for, and that have no file in the source."""
    tables_unread: str = ""
    """Why the README's cells were not looked at, if they were not."""

    @property
    def agrees(self) -> bool:
        """Whether every file and user that was asked for was compared, and nothing differs."""
        whole = self.files and not self.absent and not self.damaged
        return bool(whole) and all(f.status == "agrees" and not f.uncompared for f in self.files)


def load(path: Path) -> SourceVerdict:
    return storage.load(path, SourceVerdict, FORMAT_VERSION)
