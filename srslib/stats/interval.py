"""A number and its interval, which travel together."""

from msgspec import Struct

LEVEL = 0.99


class Interval(Struct, frozen=True):
    """A value and the ends of its 99% interval. Each is None where it is undefined."""

    value: float | None
    low: float | None = None
    high: float | None = None

    @property
    def half_width(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2
