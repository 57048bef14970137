"""The sums of many columns over SciPy's resamples, for little more than the cost of one.

With one seed and one number of users, every column draws the same resamples. So a matrix of how
often each resample holds each user, times a matrix of all columns, gives every sum at once.

NumPy draws below the next power of two, and rejects what is too large: a stream that it has
frozen. So columns of 9,938 and of 10,000 users can share the draws too, and reject for themselves.
"""

import math
import os
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from srslib.arrays import Floats

Draws = NDArray[np.uint32]

_ROWS = 256
"""Enough resamples for a product of matrices to run at full speed."""
_PIECE = 1 << 17
"""As many draws as a processor's cache holds."""
_TALLY = 1 << 14
"""Resamples of few users are counted together, up to this many draws."""


def resampled_sums(columns: Sequence[Floats], resamples: int, seed: int) -> Floats:
    """Each column's sums over the rows of ``RandomState(seed).randint(0, n, (resamples, n))``."""
    sums = np.empty((len(columns), resamples))
    by_span: dict[int, list[_Summer]] = {}
    for users in {len(column) for column in columns}:
        places = [place for place, column in enumerate(columns) if len(column) == users]
        summer = _Summer(np.array([columns[place] for place in places]), sums, places)
        by_span.setdefault(1 << (users - 1).bit_length(), []).append(summer)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        for span, summers in by_span.items():
            _feed(summers, span, np.random.RandomState(seed), pool)
    return sums


def on_grid(column: Floats) -> Floats:
    """Round to a power-of-two grid on which any resample's sum is exact.

    A result then depends neither on the BLAS, nor on which columns share a batch, and so not
    on what the cache held. For ten thousand users the grid is about 1e-12 of the largest value.
    """
    exponent = 53 - math.frexp(len(column) * float(np.abs(column).max()))[1]
    return np.ldexp(np.rint(np.ldexp(column, exponent)), -exponent)


class _Summer:
    """Turns draws into the sums of some columns of one length, at their ``places`` in ``sums``."""

    def __init__(self, columns: Floats, sums: Floats, places: list[int]) -> None:
        self._columns, self._sums, self._places = columns, sums, places
        self._pool: Draws = np.empty(0, np.uint32)
        self.users, self.waiting = columns.shape[1], sums.shape[1]

    def take(self, block: list[Draws], most: int) -> None:
        """The draws are below ``most`` already, so few are left to reject."""
        users = self.users
        pieces = block if users == most else (piece[piece < users] for piece in block)
        pool = np.concatenate([self._pool, *pieces])
        rows = min(len(pool) // users, self.waiting)
        drawn, self._pool = pool[: rows * users].reshape(rows, users), pool[rows * users :].copy()
        done = self._sums.shape[1] - self.waiting
        self._sums[self._places, done : done + rows] = self._columns @ _counts(drawn).T
        self.waiting -= rows


def _counts(drawn: Draws) -> Floats:
    """How often each row holds each user."""
    rows, users = drawn.shape
    counts = np.empty((rows, users))
    step = max(_TALLY // users, 1)
    offsets = np.arange(step)[:, None] * users
    for start in range(0, rows, step):
        part = drawn[start : start + step]
        cells = part + offsets[: len(part)] if step > 1 else part
        tally = np.bincount(cells.ravel(), minlength=part.size)
        counts[start : start + step] = tally.reshape(part.shape)
    return counts


def _feed(summers: list[_Summer], span: int, random: np.random.RandomState, pool: Executor) -> None:
    """Draw the next block while the summers work on the last."""
    most = max(summer.users for summer in summers)

    def draw() -> list[Draws]:
        count = math.ceil(_ROWS * span / _PIECE)
        pieces = (random.randint(0, span, _PIECE, dtype=np.uint32) for _ in range(count))
        return [piece.compress(piece < most) for piece in pieces]

    block = draw()
    while summers := [summer for summer in summers if summer.waiting]:
        following = pool.submit(draw)
        list(pool.map(_Summer.take, summers, repeat(block), repeat(most)))
        block = following.result()
