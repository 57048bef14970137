"""Compare workloads fairly: user by user, and at no less than the rival's retention."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from srslib.arrays import Floats, Ints
from srslib.errors import InputError
from srslib.schedulers import AGAIN, Scheduler
from srslib.schedulers.fsrs import FSRS
from srslib.simulation.studying import study

_START = 3
_DESIRED = expit(logit(0.9) + 0.6 * np.arange(-_START, 7))
"""The desired retentions that FSRS may be given, from 60% to 99.7%. The one at _START is 90%."""
_HABITS = ["user", "hard", "easy", "take_steps"]
"""What sets a learner's answers, whichever scheduler they use."""
_REVIEWS, _STEPS = 0, 1
_RETENTIONS = {"at_review": 2, "over_time": 3}
"""Places among the columns that ``study`` returns."""


def fewest_reviews(target: ArrayLike, retention: ArrayLike, reviews: ArrayLike) -> Floats:
    """The fewest reviews on a curve that give at least the ``target`` retention.

    Parameters
    ----------
    target
        The retention to reach: one value, or one for each curve.
    retention, reviews
        The curve's points. The first axis runs along it, and any others over several curves.
        Between two points it is a straight line in log reviews against logit retention. A point
        that is NaN is skipped.

    Returns
    -------
    numpy.ndarray
        A value for each curve, and infinity for one that never reaches the target.

    Examples
    --------
    Forgetting more can cost more, so the cheapest point need not be the one at the target:

    >>> fewest_reviews(0.8, [0.8, 0.85, 0.9], [12, 10, 15]).round()
    np.float64(10.0)
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        excess = logit(np.asarray(retention)) - logit(np.asarray(target))
        cost = np.log(np.asarray(reviews))
        along = excess[:-1] / (excess[:-1] - excess[1:])
        crossing = cost[:-1] + along * np.diff(cost, axis=0)
    at_points = np.where(excess >= 0, cost, np.inf)
    between = np.where((along > 0) & (along < 1), crossing, np.inf)
    return np.exp(np.fmin.reduce(np.concatenate([at_points, between])))


def compare_workloads(
    memories: FSRS,
    rivals: Mapping[str, Scheduler],
    scenarios: pd.DataFrame,
    *,
    cards: int,
    days: int,
    known_at_first: float,
    seed: int,
) -> pd.DataFrame:
    """The work that FSRS and its rivals give each of many users, whose memories are FSRS.

    Each user makes a :func:`study` under every rival, and under FSRS at desired retentions from
    60% to 99.7%, as far as they are needed to match the rivals. A user meets the same random
    draws in all of them, so that little of a difference is luck.

    Parameters
    ----------
    memories
        A version of FSRS, with a column of parameters for each user. The same version schedules.
    rivals
        Schedulers by name.
    scenarios
        A row for each. ``fitted`` says whether FSRS schedules with the user's own parameters or
        its defaults. ``hard`` and ``easy`` are the shares of recalls that are so rated.
        ``take_steps`` is as in :func:`study`, and ``step_cost`` is the work of one same-day step,
        in reviews. Other columns are passed on.
    cards, days
        Each user's deck, and the length of the study.
    known_at_first
        The chance of knowing a card at first sight.
    seed
        Of the answers.

    Returns
    -------
    pandas.DataFrame
        A row for each scenario, ``user`` (from 0), ``rival`` and ``match``. ``rival_work`` and
        ``fsrs_work`` are in reviews a card. Where ``match`` is "at_review" or "over_time", FSRS's
        is the :func:`fewest_reviews` for the rival's retention in that sense, and infinity if it
        is out of reach. Where it is "switch", FSRS is just asked for 90%. ``rival_retention`` is
        the rival's retention at review, and ``switch_retention`` is FSRS's when asked for 90%.
    """
    if np.ndim(memories.parameters) != 2:
        raise InputError("the memories need a column of parameters for each user")
    users = pd.DataFrame({"user": range(np.shape(memories.parameters)[1])})
    rows = scenarios.merge(users, how="cross")
    run = partial(_run, memories, cards=cards, days=days, known_at_first=known_at_first, seed=seed)

    learners, learner_of_row = _distinct(rows, _HABITS)
    rival_outcomes = np.stack([run(rival, learners) for rival in rivals.values()], axis=1)
    rival_outcomes = rival_outcomes[..., learner_of_row]
    learners, learner_of_row = _distinct(rows, [*_HABITS, "fitted"])
    curves = _curves(run, memories, learners, rival_outcomes[..., learners.index])
    curves = curves[..., learner_of_row]

    step_cost, at_review = rows.step_cost.to_numpy(), _RETENTIONS["at_review"]
    work, tables = curves[_REVIEWS] + step_cost * curves[_STEPS], []
    for name, rival in zip(rivals, rival_outcomes.swapaxes(0, 1), strict=True):
        needed = {
            match: fewest_reviews(rival[place], curves[place], work)
            for match, place in _RETENTIONS.items()
        }
        tables += [
            rows.assign(
                rival=name,
                match=match,
                rival_work=rival[_REVIEWS] + step_cost * rival[_STEPS],
                fsrs_work=fsrs_work,
                rival_retention=rival[at_review],
                switch_retention=curves[at_review, _START],
            )
            for match, fsrs_work in (needed | {"switch": work[_START]}).items()
        ]
    return pd.concat(tables, ignore_index=True)


def _distinct(rows: pd.DataFrame, columns: list[str]) -> tuple[pd.DataFrame, Ints]:
    """The first row with each set of values, and the place of every row among those."""
    return rows.drop_duplicates(columns), rows.groupby(columns, sort=False).ngroup().to_numpy()


def _curves(
    run: Callable[[Scheduler, pd.DataFrame], Floats],
    memories: FSRS,
    learners: pd.DataFrame,
    rivals: Floats,
) -> Floats:
    """FSRS's outcomes by quantity, desired retention and learner. NaN where none was needed.

    Each curve grows from 90%: down until it is below every rival's retention, and up until it
    is above them all and has stopped getting cheaper. All curves grow in the same runs, because
    a run's last rounds cost much and do little.
    """
    version, count = type(memories), len(learners)
    own = memories.take(learners.user.to_numpy()).parameters
    parameters = np.where(learners.fitted, own, np.c_[list(version().parameters)])
    curves, every = np.full((len(rivals), len(_DESIRED), count), np.nan), np.arange(count)
    lowest, highest = np.full((2, count), _START)
    wanted, level = every, lowest.copy()
    while len(wanted):
        scheduler = version(_DESIRED[level], parameters[:, wanted])
        curves[:, level, wanted] = run(scheduler, learners.iloc[wanted])
        down = np.zeros(count, bool)
        up = curves[_REVIEWS, highest, every] < curves[_REVIEWS, highest - 1, every]
        for place in _RETENTIONS.values():
            down |= curves[place, lowest, every] > rivals[place].min(axis=0)
            up |= ~(curves[place, highest, every] >= rivals[place].max(axis=0))
        down, up = down & (lowest > 0), up & (highest < len(_DESIRED) - 1)
        lowest, highest = lowest - down, highest + up
        wanted, level = np.r_[every[down], every[up]], np.r_[lowest[down], highest[up]]
    return curves


def _run(
    memories: FSRS,
    scheduler: Scheduler,
    learners: pd.DataFrame,
    *,
    cards: int,
    days: int,
    known_at_first: float,
    seed: int,
) -> Floats:
    """A column of outcomes for each learner. A user's draws in a turn spread evenly from 0 to 1."""
    users, hard, easy, take_steps = (learners[habit].to_numpy() for habit in _HABITS)
    of_cards, of_users = np.random.default_rng(seed).spawn(2)
    places = of_cards.permuted(np.tile(np.arange(cards) / cards, (days + 2, 1)), axis=1)
    turns = zip(places, of_users.random((users.max() + 1, days + 2)).T, strict=True)

    def answer(numbers: Ints, chance: Floats | float) -> Ints:
        place, shift = next(turns)
        row = numbers // cards
        draw = place[numbers - row * cards] + shift[users[row]]
        share = (draw - (draw >= 1)) / chance
        return AGAIN + (share < 1).astype(np.int64) + (share < 1 - hard[row]) + (share < easy[row])

    first = answer(np.arange(len(users) * cards), known_at_first).reshape(len(users), cards)
    outcomes = study(
        scheduler, memories.take(users), first, answer, days=days, take_steps=take_steps
    )
    return outcomes.to_numpy().T
