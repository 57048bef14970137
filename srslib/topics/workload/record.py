"""The record of the simulation on real users' memories. It holds aggregates only."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from srslib import storage
from srslib.errors import InputError
from srslib.sources.snapshot import Provenance
from srslib.stats.interval import Interval

FORMAT_VERSION = 1
PERCENTILES = tuple(range(5, 100, 5))
CLAIMED = 0.2
"""The lower end of the popular "20 to 30% fewer reviews"."""
FEWEST_USERS = 10
"""Fewer leave a median with next to no 99% interval."""

Steps = Literal["none", "counted", "uncounted"]
Match = Literal["at_review", "over_time", "switch"]


class Settings(Struct, frozen=True):
    users: int = 500
    cards: int = 48
    """Of each user."""
    years: tuple[int, ...] = (1, 3, 5)
    seed: int = 0

    def __post_init__(self) -> None:
        if self.users < FEWEST_USERS or self.cards < 1 or min(self.years, default=0) < 1:
            raise InputError(f"needs at least {FEWEST_USERS} users, 1 card and 1 year: {self}")


class Scenario(Struct, frozen=True):
    """One way to ask what FSRS saves. The defaults are those of the book's headline."""

    match: Match = "over_time"
    """The retention that FSRS must reach, or "switch" if it is just asked for 90%."""
    rival: str = "sm-2"
    fitted: bool = True
    """Whether the scheduler has the user's own parameters, or FSRS's defaults."""
    buttons: int = 2
    steps: Steps = "none"
    """Whether there are same-day steps, and whether they count as reviews."""
    years: int = 3


class Saving(Struct, frozen=True):
    """How the share of the rival's reviews that FSRS saves is spread over the users."""

    scenario: Scenario
    median: Interval
    percentiles: list[float]
    as_claimed: float
    """The share of users who save at least ``CLAIMED``."""
    unmatched: int
    """Users for whom FSRS never reached the rival's retention. They rank lowest."""
    noise: float
    """The median distance between a user's savings in two runs with different luck."""
    retention_change: float | None = None
    """For a switch: the median of FSRS's retention at review minus the rival's."""

    def percentile(self, rank: int) -> float:
        return self.percentiles[PERCENTILES.index(rank)]


class LearnersRecord(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    provenance: Provenance
    path: str
    blob: str
    version: str
    """Of FSRS, as in "FSRS-5"."""
    population: int
    """The file's users with usable parameters, from whom the sample is drawn."""
    settings: Settings
    savings: list[Saving]

    @property
    def users(self) -> int:
        return min(self.settings.users, self.population)

    @property
    def main_years(self) -> int:
        """The middle horizon."""
        return sorted(self.settings.years)[len(self.settings.years) // 2]


def load(path: Path) -> LearnersRecord:
    return storage.load(path, LearnersRecord, FORMAT_VERSION)
