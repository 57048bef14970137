"""The part of the record that compares files with each other, user by user."""

from msgspec import Struct, field, structs

from srslib.stats.bootstrap import Estimate
from srslib.storage import Count


class Duel(Struct, frozen=True):
    """Two files on the same users. A gap is first minus second, so below zero first wins."""

    first: str
    second: str
    metric: str
    wins: Count
    ties: Count
    losses: Count
    gap: Estimate
    effect: float
    p: float
    p_holm: float
    gap_percentiles: list[float] = field(default_factory=list)
    wins_by_size: list[int] = field(default_factory=list)
    losses_by_size: list[int] = field(default_factory=list)
    gap_by_size: list[float] = field(default_factory=list)

    @property
    def users(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def share(self) -> float:
        """The share of users for whom the first is strictly better."""
        return self.wins / self.users

    def reversed(self) -> "Duel":
        ends = [None if end is None else -end for end in (self.gap.high, self.gap.low)]
        return structs.replace(
            self,
            first=self.second,
            second=self.first,
            wins=self.losses,
            losses=self.wins,
            gap=structs.replace(self.gap, value=-self.gap.value, low=ends[0], high=ends[1]),
            effect=-self.effect,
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
