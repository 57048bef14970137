"""Compare workloads fairly: at no less than the rival's retention."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from srslib.arrays import Floats
from srslib.schedulers import FSRS5, FSRS6, SM2, AnkiSM2, Scheduler
from srslib.schedulers.fsrs import FSRS


class Rival(NamedTuple):
    name: str
    scheduler: Scheduler


VERSIONS: dict[str, type[FSRS]] = {"FSRS-5": FSRS5, "FSRS-6": FSRS6}
RIVALS = {"sm-2": Rival("SM-2", SM2()), "anki-sm-2": Rival("Anki SM-2", AnkiSM2())}
"""By their word in a figure's id."""
RETENTIONS = {"at_review": "at review", "over_time": "over time"}
SWITCH_AT = 0.9
"""The desired retention of someone who turns FSRS on and changes nothing."""


def fewest_reviews(target: ArrayLike, retention: Floats, reviews: Floats) -> Floats:
    """The fewest reviews on a curve that give at least the ``target`` retention.

    The first axis runs along the curve, and any others over several curves. Between two points
    the curve is a straight line in log reviews against logit retention. A point that is NaN is
    skipped, and a curve that never reaches the target gives infinity.

    Forgetting more can cost more, so the cheapest point need not be the one at the target:

    >>> fewest_reviews(0.8, np.array([0.8, 0.85, 0.9]), np.array([12.0, 10.0, 15.0])).round()
    np.float64(10.0)
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        excess, cost = logit(retention) - logit(target), np.log(reviews)
        along = excess[:-1] / (excess[:-1] - excess[1:])
        crossing = cost[:-1] + along * np.diff(cost, axis=0)
    at_points = np.where(excess >= 0, cost, np.inf)
    between = np.where((along > 0) & (along < 1), crossing, np.inf)
    return np.exp(np.fmin.reduce(np.concatenate([at_points, between])))
