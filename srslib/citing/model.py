"""What a figure is, and the one way to make one."""

import functools
import re
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any, Literal, ParamSpec, SupportsFloat

from msgspec import Struct

from srslib.stats.interval import Interval

P = ParamSpec("P")
Origin = Literal["recomputed", "derived", "simulated", "quoted"]
MIME_TYPE = "application/x.srslib-figures"
"""Of the output in which the figures page hands its list to the build."""
_ID = re.compile(r"[a-z0-9]+(\.[a-z0-9_-]+)+")


class Input(Struct, frozen=True):
    """A file that a figure was computed from, and its git blob id."""

    path: str
    blob: str


class Figure(Struct, kw_only=True):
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
    measured_on: str = ""
    """Whose reviews it is about, as in "the benchmark's users" or "one learner's log"."""
    headline: bool = False
    """Whether it is one of its chapter's main findings, which a search puts first."""
    cell: str = ""
    """The notebook cell that made it, from the site's root: ``book/PAGE.html#cell-ID``."""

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
    """What several figures rest on. It makes them, so that each carries all of it."""

    origin: Origin
    method: str = ""
    repository: str = ""
    commit: str = ""
    date: str = ""
    inputs: tuple[Input, ...] = ()
    caveats: tuple[str, ...] = ()

    def figure(
        self,
        figure_id: str,
        title: str,
        value: SupportsFloat | Interval,
        method: str = "",
        *,
        format: str = ".4f",
        interval: str = "",
    ) -> Figure:
        """``method`` goes before the shared one, and ``interval`` names the kind of interval.

        >>> Basis("simulated", "Ten seeds.").figure("a.b", "Saving", 0.25, format=".0%").text
        '25%'
        """
        span: Any = value if isinstance(value, Interval) else Interval(value)  # type: ignore[arg-type]
        return Figure(
            id=figure_id,
            title=title + " (simulated)" * (self.origin == "simulated"),
            value=span.value,
            origin=self.origin,
            method=f"{method} {self.method}".strip(),
            format=format,
            low=span.low,
            high=span.high,
            interval=interval,
            repository=self.repository,
            commit=self.commit,
            date=self.date,
            inputs=self.inputs,
            caveats=self.caveats,
        )


MAKERS: dict[Callable[..., dict[str, Figure]], tuple[str, ...]] = {}
"""Every function marked :func:`citable`, and the first words of its figures' ids."""


def citable(
    *first_words: str,
) -> Callable[[Callable[P, Iterable[Figure | None]]], Callable[P, dict[str, Figure]]]:
    """Put a function's figures in the catalogue, and have it return them by id.

    The catalogue calls it with a context alone. It may yield None for a value that is undefined.
    """

    def register(make: Callable[P, Iterable[Figure | None]]) -> Callable[P, dict[str, Figure]]:
        @functools.wraps(make)
        def by_id(*args: P.args, **kwargs: P.kwargs) -> dict[str, Figure]:
            return {figure.id: figure for figure in make(*args, **kwargs) if figure}

        MAKERS[by_id] = first_words
        return by_id

    return register
