"""The part of the record that compares files with each other, user by user."""

from typing import Self

from msgspec import Struct, field, structs

from srslib.stats.paired import Paired
from srslib.storage import Count


class Duel(Paired, frozen=True, kw_only=True, omit_defaults=True):
    """A paired comparison with its files' names, and how its gaps are spread."""

    first: str
    second: str
    metric: str
    gap_percentiles: list[float] = field(default_factory=list)
    wins_by_size: list[int] = field(default_factory=list)
    losses_by_size: list[int] = field(default_factory=list)
    gap_by_size: list[float] = field(default_factory=list)

    def reversed(self) -> Self:
        return structs.replace(
            super().reversed(),
            first=self.second,
            second=self.first,
            gap_percentiles=[-gap for gap in self.gap_percentiles[::-1]],
            wins_by_size=self.losses_by_size,
            losses_by_size=self.wins_by_size,
            gap_by_size=[-gap for gap in self.gap_by_size],
        )


class Rank(Struct, frozen=True):
    file: str
    metric: str
    rank: int
    best: int
    worst: int


class SizeBand(Struct, frozen=True):
    users: Count
    smallest: int
    largest: int


class League(Struct, frozen=True):
    """The files of one cohort that are compared with each other."""

    cohort: int
    files: list[str]
    bands: list[SizeBand]
    ranks: list[Rank]
