"""A number as a table prints it: its digits are part of what it says."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

NUMBER = r"[-+−]?(?:\d+(?:\.\d*)?|\.\d+)"
CELL = re.compile(rf"({NUMBER})(?:\s*(?:±|\+/?[-−])\s*({NUMBER}))?")
PrintedNumber = Annotated[str, Meta(pattern=r"^[-+]?(\d+(\.\d*)?|\.\d+)$", max_length=60)]
"""A printed number as a record keeps it."""


def decimals(printed: str) -> int:
    return len(printed.partition(".")[2])


def half_unit(printed: str) -> float:
    return 0.5 * 10.0 ** -decimals(printed)


def rounds_to(value: float, printed: str) -> bool:
    """Whether a value can be printed so. One exactly halfway may go either way.

    >>> rounds_to(0.35583, "0.356"), rounds_to(0.35583, "0.357"), rounds_to(0.35583, "0.3560")
    (True, False, False)
    """
    return abs(value - float(printed)) <= half_unit(printed) + 1e-12


def is_too_coarse(mean: str, half_width: str | None) -> bool:
    """Whether a mean has too few digits to say anything, and no ± so wide as to explain that.

    >>> is_too_coarse("0.4", None), is_too_coarse("0.4", "0.13"), is_too_coarse("4.6", None)
    (True, False, False)
    """
    digits = len(Decimal(mean).as_tuple().digits)
    return max(digits, decimals(mean)) < 2 and half_unit(mean) > float(half_width or 0)


def like(value: float, printed: str, extra: int = 0) -> str:
    """A value with as many decimals as a printed number, or ``extra`` more."""
    return f"{value:z.{decimals(printed) + extra}f}"


@lru_cache(maxsize=1 << 14)
def tie(first: str, second: str) -> bool:
    """Whether one value could have been printed as both.

    >>> tie("0.38", "0.384"), tie("0.38", "0.39")
    (True, False)
    """
    units = sum(Decimal(1).scaleb(-decimals(text)) for text in (first, second))
    return abs(Decimal(first) - Decimal(second)) * 2 < units


def prints_one_fewer(cells: Iterable[tuple[str | None, str | None]]) -> bool:
    """Whether most means have fewer decimals than their ±, as upstream's had until 2025."""
    fewer = [decimals(mean) < decimals(spread) for mean, spread in cells if mean and spread]
    return 2 * sum(fewer) > len(fewer)


def in_upstream_format(mean: float, half_width: float | None, *, one_fewer: bool) -> str:
    """The ± to two significant digits, and the mean to the same decimal or one fewer.

    >>> in_upstream_format(0.72204, 0.0171, one_fewer=True)
    '0.72±0.017'
    >>> in_upstream_format(0.084, 0.000999, one_fewer=False)
    '0.0840±0.0010'
    """
    if not half_width:
        return f"{mean:z.4f}"
    places = max(1 - math.floor(math.log10(float(f"{half_width:.1e}"))), 0)
    return f"{mean:z.{max(places - one_fewer, 0)}f}±{half_width:.{places}f}"
