"""When a learner's day begins, and how we know. An interval is a number of these days."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo

import pandas as pd

from srslib.reviews.record import Origin

DAY_START = 4
"""Anki's default hour for a new day."""


@dataclass(frozen=True)
class Clock:
    zone: tzinfo = UTC
    zone_from: Origin = "default"
    hour: int = DAY_START
    minute: int = 0
    start_from: Origin = "default"

    def in_zone(self, zone: tzinfo | None, origin: Origin) -> "Clock":
        return self if zone is None else replace(self, zone=zone, zone_from=origin)

    def starting_at(self, hour: int | None, origin: Origin) -> "Clock":
        return self if hour is None else replace(self, hour=hour, minute=0, start_from=origin)

    def starting_with(self, moment: datetime, origin: Origin) -> "Clock":
        """Every day begins at the time of day that ``moment`` has in this clock's zone."""
        local = moment.astimezone(self.zone)
        return replace(self, hour=local.hour, minute=local.minute, start_from=origin)

    def days(self, times: pd.Series) -> pd.Series:
        """The number of the learner's day for each time in epoch milliseconds."""
        local = pd.to_datetime(times, unit="ms", utc=True).dt.tz_convert(self.zone)
        start = pd.Timestamp(1970, 1, 1, self.hour, self.minute)
        return (local.dt.tz_localize(None) - start) // pd.Timedelta(days=1)
