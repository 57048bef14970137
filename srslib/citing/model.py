"""What a figure is, and what it rests on."""

import re
from numbers import Integral
from typing import Literal

from msgspec import Struct

Origin = Literal["recomputed", "derived", "simulated", "estimated", "quoted"]
_ID = re.compile(r"[a-z0-9]+(\.[a-z0-9_-]+)+")


class Input(Struct, frozen=True):
    """A file that a figure was computed from, and its git blob id."""

    path: str
    blob: str


class Figure(Struct, kw_only=True, omit_defaults=True):
    """One number, with everything that a citation of it needs."""

    id: str
    title: str
    value: int | float
    origin: Origin
    method: str
    format: str = ".4f"
    low: float | None = None
    high: float | None = None
    interval: str = ""
    """What ``low`` and ``high`` are, as in "99% BCa"."""
    repository: str = ""
    commit: str = ""
    date: str = ""
    """The commit's."""
    inputs: tuple[Input, ...] = ()
    caveats: tuple[str, ...] = ()
    """Whole sentences that must go wherever the number goes."""
    faulty: bool = False
    """Whether it comes from a result file with a known fault, which a dagger marks on a page."""
    measured_on: str = ""
    """Whose reviews it is about, as in "the benchmark's users" or "one learner's log"."""
    headline: bool = False
    """Whether it is one of its chapter's main findings, which a search puts first."""
    cell: str = ""
    """The notebook cell that made it, from the site's root: ``book/PAGE.html#cell-ID``."""
    retired: bool = False
    """Whether no chapter makes it any more. Its value is then the last that it had."""
    replaced_by: str = ""
    """The id that takes a retired figure's place, if one does."""

    def __post_init__(self) -> None:
        if not _ID.fullmatch(self.id):
            raise ValueError(f"{self.id!r} is not a figure id such as topic.some-name")
        self.value = int(self.value) if isinstance(self.value, Integral) else float(self.value)
        if self.low is not None and self.high is not None:
            self.low, self.high = float(self.low), float(self.high)

    @property
    def text(self) -> str:
        return signed(self.value, self.format)

    @property
    def interval_text(self) -> str:
        if self.low is None or self.high is None:
            return ""
        return f"{signed(self.low, self.format)} to {signed(self.high, self.format)}"


def signed(value: float, spec: str) -> str:
    """Format a number with a true minus sign, none on a zero, and no 100% for less than all.

    >>> signed(-0.5, ".2f"), signed(-0.001, ".2f"), signed(1999 / 2000, ".1%")
    ('−0.50', '0.00', '99.95%')
    """
    text = format(value, spec)
    if (share := re.fullmatch(r"\.(\d)%", spec)) and 0.5 < value < 1 and text.startswith("100"):
        return signed(value, f".{int(share[1]) + 1}%")
    return re.sub("^-", "−" if re.search("[1-9a-z]", text) else "", text)


class Basis(Struct, frozen=True):
    """What several figures rest on. Each of them carries all of it.

    :meth:`srslib.Audit.basis` gives that of result files. A simulation or a formula writes its own.

    Attributes
    ----------
    origin
        "recomputed" from data, "derived" by mathematics, "simulated", "estimated" under an
        assumption, or "quoted" from a source.
    method
        Sentences that follow each figure's own.
    measured_on
        Whose reviews the figures are about, as in "one learner's log".
    caveats
        Whole sentences that must go wherever the numbers go.
    """

    origin: Origin
    method: str = ""
    measured_on: str = ""
    repository: str = ""
    commit: str = ""
    date: str = ""
    inputs: tuple[Input, ...] = ()
    caveats: tuple[str, ...] = ()
    faulty: bool = False
