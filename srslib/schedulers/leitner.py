"""Leitner's boxes (1972), and Settles and Meeder's reading of them as a forecast."""

from collections.abc import Iterable

from srslib.arrays import Floats
from srslib.schedulers.base import AGAIN
from srslib.schedulers.counting import HalfLife

BOX_CENTIMETRES = (1, 2, 5, 8, 14)


class Leitner(HalfLife):
    """Each recall doubles the half-life and each lapse halves it, starting from a day.

    A real box is reviewed when it is full, which no calendar fixes. The interval here is the
    half-life.

    >>> Leitner().interval(Leitner().follow([3, 3, 3, 1]))
    array([2., 4., 8., 4.])
    """

    def doublings(self, state: Floats) -> Floats:
        return state[:, 0] - state[:, 1]


def boxes(ratings: Iterable[int]) -> list[int]:
    """A card's box after each answer: one on for a recall, back to the first for a lapse.

    >>> boxes([3, 3, 1, 3, 3, 3, 3, 3])
    [2, 3, 1, 2, 3, 4, 5, 5]
    """
    path = [1]
    for rating in ratings:
        path.append(1 if rating == AGAIN else min(path[-1] + 1, len(BOX_CENTIMETRES)))
    return path[1:]
