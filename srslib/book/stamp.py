"""The line under a chapter's title that says which data the page shows."""

from srslib.api import Audit
from srslib.book.text import box, fill, linked, say
from srslib.report.check import origin


def stamp(audit: Audit) -> None:
    place = audit.record.provenance
    stamp_of(linked(origin(place), place.url), f"--commit {place.short}" if audit.is_stored else "")


def stamp_of(data: str, options: str) -> None:
    """``options`` are those of a build that recomputes a stored record; none if it is fresh."""
    line = fill("Computed from {data}.", data=data)
    if options:
        line = fill(
            f"From a stored record of {{data}}. To [recompute it](#rerun), run "
            f"`srslib build {options}`.",
            data=data,
        )
    say(box("stamp", line))
