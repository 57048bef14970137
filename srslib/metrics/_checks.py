"""The one door through which input reaches the metrics."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from srslib.arrays import Floats
from srslib.errors import InputError


def _column(name: str, values: ArrayLike, length: int | None) -> Floats:
    try:
        array = np.asarray(values)
        # NumPy would turn dates and durations into counts of some unit, and say nothing.
        if array.dtype.kind in "mMc":
            raise TypeError(f"its type is {array.dtype}")
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers, with none missing: {error}") from None
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(values), np.nan, array)
    if array.ndim != 1:
        raise InputError(f"{name} must be one column of numbers, but has shape {array.shape}")
    if not array.size:
        raise InputError(f"{name} is empty: there is no review to score")
    if length is not None and array.size != length:
        raise InputError(f"lengths differ: recalled has {length:,}, {name} has {array.size:,}")
    return array


def _require(name: str, array: Floats, valid: NDArray[np.bool_], rule: str) -> None:
    if valid.all():
        return
    first, *others = np.flatnonzero(~valid)
    value = "NaN" if np.isnan(array[first]) else repr(float(array[first]))
    more = f" (and {len(others):,} more)" if others else ""
    raise InputError(f"{name} must be {rule}, but is {value} at position {first}{more}")


def outcomes(recalled: ArrayLike) -> Floats:
    array = _column("recalled", recalled, None)
    _require("recalled", array, (array == 0) | (array == 1), "0 or 1")
    return array


def probabilities(name: str, values: ArrayLike, length: int) -> Floats:
    array = _column(name, values, length)
    _require(name, array, (array >= 0) & (array <= 1), "a probability in [0, 1]")
    return array


def amounts(
    name: str, values: ArrayLike, length: int, *, least: int = 0, whole: bool = False
) -> Floats:
    array = _column(name, values, length)
    valid = np.isfinite(array) & (array >= least)
    if whole:
        valid &= array == np.floor(array)
    _require(name, array, valid, f"a {'whole' if whole else 'finite'} number of at least {least}")
    return array


def pair(recalled: ArrayLike, forecast: ArrayLike) -> tuple[Floats, Floats]:
    wins = outcomes(recalled)
    return wins, probabilities("forecast", forecast, wins.size)
