"""A benchmark of eight invented users, on which a page can work when it has no source."""

from srslib.api import Audit, load
from srslib.book.text import box, fill, say
from srslib.storage import bundled


def invented() -> Audit:
    """Its README has a stale cell and a row with no file, for a check to find."""
    return load(bundled("data") / "invented-benchmark")


def with_rows(audit: Audit) -> Audit:
    """The audit itself if it has per-user rows, and else the invented one. The page says which."""
    if audit.has_results:
        say(
            "The code below runs on the real per-user rows of {at}.",
            at=audit.record.provenance.where,
        )
        return audit
    words = """
        **The code below runs on eight invented users.** This book was built without a source, and
        we may not ship the benchmark's per-user rows. Numbers with a dotted underline are the real
        ones, from the stored record. [Build with a source](#rerun), and the same code runs on the
        real rows.
        """
    say(box("notice", fill(words)))
    return invented()
