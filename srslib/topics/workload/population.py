"""The saving for each of many users, whose memories are FSRS with their own parameters."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from srslib.arrays import Floats, Ints
from srslib.schedulers import AGAIN, Scheduler
from srslib.schedulers.fsrs import FSRS
from srslib.topics.workload.matching import RETENTIONS, RIVALS, SWITCH_AT, fewest_reviews
from srslib.topics.workload.record import Match, Scenario, Settings, Steps
from srslib.topics.workload.study import BUTTONS, KNOWN_AT_FIRST, Learners, Outcome, simulate

_START = 3
DESIRED = expit(logit(SWITCH_AT) + 0.6 * np.arange(-_START, 7))
"""The desired retentions that FSRS may be given, from 60% to 99.7%."""
_STEPS: dict[Steps, tuple[bool, int]] = {
    "none": (False, 0),
    "counted": (True, 1),
    "uncounted": (True, 0),
}
"""Whether same-day steps are taken, and what one costs."""
_MATCHES: tuple[Match, ...] = ("at_review", "over_time", "switch")


def savings(
    memories: FSRS, settings: Settings, years: int
) -> Iterator[tuple[Scenario, Floats, Floats]]:
    """For each scenario: every user's saving, and the change in their retention if they switch.

    ``memories`` has a column of parameters for each user. The saving is minus infinity where
    FSRS never reaches the rival's retention.
    """
    users = range(np.shape(memories.parameters)[1])
    rows = pd.DataFrame(
        product(BUTTONS, (False, True), users), columns=["buttons", "take_steps", "user"]
    )
    rivals = {
        word: run(rival.scheduler, memories, rows, settings, years)
        for word, rival in RIVALS.items()
    }
    # Both schedulers' curves come from the same runs, because a run's last rounds cost the most.
    both = pd.concat([rows.assign(fitted=True), rows.assign(fitted=False)], ignore_index=True)
    targets = Outcome(*np.tile(np.stack(list(rivals.values()), axis=1), 2))
    curves = np.array(_curves(memories, both, targets, settings, years))

    for (word, whole), fitted, buttons, steps in product(
        rivals.items(), (True, False), BUTTONS, _STEPS
    ):
        taken, price = _STEPS[steps]
        chosen = (both.fitted == fitted) & (both.buttons == buttons) & (both.take_steps == taken)
        places = np.flatnonzero(chosen)
        curve, rival = (
            Outcome(*curves[..., places]),
            Outcome(*np.array(whole)[:, places % len(rows)]),
        )
        cost = curve.reviews + price * curve.steps
        for match in _MATCHES:
            needed = cost[_START]
            if match in RETENTIONS:
                needed = fewest_reviews(getattr(rival, match), getattr(curve, match), cost)
            yield (
                Scenario(match, word, fitted, buttons, steps, years),
                1 - needed / (rival.reviews + price * rival.steps),
                curve.at_review[_START] - rival.at_review,
            )


def _curves(
    memories: FSRS, rows: pd.DataFrame, targets: Outcome, settings: Settings, years: int
) -> Outcome:
    """FSRS's outcomes by desired retention and row, and NaN for those that were not needed.

    Each curve grows from 90%: down until it is below every target's retention, and up until it
    is above them all and has stopped getting cheaper.
    """
    version = type(memories)
    parameters = np.where(
        rows.fitted,
        memories.take(rows.user.to_numpy()).parameters,
        np.c_[list(version().parameters)],
    )
    points = np.full((len(Outcome._fields), len(DESIRED), len(rows)), np.nan)
    curves, every = Outcome(*points), np.arange(len(rows))
    lowest, highest = np.full((2, len(rows)), _START)
    wanted, level = every, lowest.copy()
    while len(wanted):
        scheduler = version(DESIRED[level], parameters[:, wanted])
        points[:, level, wanted] = run(scheduler, memories, rows.iloc[wanted], settings, years)
        down = np.zeros(len(rows), bool)
        up = curves.reviews[highest, every] < curves.reviews[highest - 1, every]
        for meaning in RETENTIONS:
            achieved, target = getattr(curves, meaning), getattr(targets, meaning)
            down |= achieved[lowest, every] > target.min(axis=0)
            up |= ~(achieved[highest, every] >= target.max(axis=0))
        down, up = down & (lowest > 0), up & (highest < len(DESIRED) - 1)
        lowest, highest = lowest - down, highest + up
        wanted, level = np.r_[every[down], every[up]], np.r_[lowest[down], highest[up]]
    return curves


def run(
    scheduler: Scheduler, memories: FSRS, rows: pd.DataFrame, settings: Settings, years: int
) -> Outcome:
    """Simulate a learner for each row of ``user``, ``buttons`` and ``take_steps``.

    A user meets the same random draws under every scheduler, so that little of a difference is
    luck. The draws of their cards in one turn are spread evenly from 0 to 1.
    """
    days, cards, users = 365 * years, settings.cards, rows.user.to_numpy()
    of_cards, of_users = np.random.default_rng(settings.seed).spawn(2)
    places = of_cards.permuted(np.tile(np.arange(cards) / cards, (days + 2, 1)), axis=1)
    turns = zip(places, of_users.random((users.max() + 1, days + 2)).T, strict=True)
    hard, _, easy = np.array([BUTTONS[buttons] for buttons in rows.buttons]).T

    def answer(numbers: Ints, chance: Floats | float) -> Ints:
        place, shift = next(turns)
        row = numbers // cards
        draw = place[numbers - row * cards] + shift[users[row]]
        share = (draw - (draw >= 1)) / chance
        return AGAIN + (share < 1).astype(np.int64) + (share < 1 - hard[row]) + (share < easy[row])

    first = answer(np.arange(len(rows) * cards), KNOWN_AT_FIRST).reshape(-1, cards)
    learners = Learners(first, answer, rows.take_steps.to_numpy())
    return simulate(scheduler, memories.take(users), learners, days)
