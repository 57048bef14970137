import numpy as np
import pandas as pd
import pytest

from srslib import InputError
from srslib.schedulers import FSRS5, SM2, AnkiSM2
from srslib.simulation import compare_workloads, fewest_reviews, workload

STUDY = {"cards": 40, "days": 365, "known_at_first": 0.75, "seed": 0}
FOUR_BUTTONS = {"hard": 0.15, "easy": 0.1}


def memories(users):
    weights = np.tile(FSRS5().parameters, (users, 1))
    weights[:, 8] += np.linspace(-0.5, 0.8, users)
    return FSRS5(parameters=weights.T)


@pytest.mark.parametrize(
    ("target", "reviews", "fewest"),
    [
        (0.5, [5, 10, 40], 10),
        (2 / 3, [5, 10, 40], 20),  # half-way in logits, and so half-way in logs
        (0.1, [5, 10, 40], 5),
        (0.9, [5, 10, 40], np.inf),
        (0.2, [30, 10, 40], 10),  # the wasteful side of a U
        (0.2, [0, 10, 40], 0),
    ],
)
def test_fsrs_is_charged_the_cheapest_point_with_at_least_the_retention(target, reviews, fewest):
    retention = [np.nan, 0.2, 0.5, 0.8]
    assert fewest_reviews(target, retention, [np.nan, *reviews]) == pytest.approx(fewest)


@pytest.mark.parametrize("fitted", [True, False])
def test_a_users_work_is_that_of_their_own_whole_curve(fitted):
    """The batch runs only the retentions that it needs, for all users and scenarios at once."""
    scenarios = pd.DataFrame(
        {"fitted": own, "take_steps": take_steps, "step_cost": cost, **FOUR_BUTTONS}
        for own in (True, False)
        for take_steps, cost in ((False, 0), (True, 0), (True, 1))
    )
    rivals = {"Anki": AnkiSM2(), "SM-2": SM2()}
    batch = compare_workloads(memories(3), rivals, scenarios, **STUDY)
    batch = batch.query("rival == 'SM-2' and take_steps and fitted == @fitted")

    learners = pd.DataFrame({"user": range(3), "take_steps": True, **FOUR_BUTTONS})
    parameters = (memories(3) if fitted else FSRS5()).parameters
    schedulers = [SM2(), *(FSRS5(desired, parameters) for desired in workload._DESIRED)]
    runs = [workload._run(memories(3), scheduler, learners, **STUDY) for scheduler in schedulers]
    reviews, steps, at_review, over_time = np.stack(runs, axis=1)
    for cost, rows in batch.groupby("step_cost"):
        work = reviews + cost * steps
        needed = {
            "at_review": fewest_reviews(at_review[0], at_review[1:], work[1:]),
            "over_time": fewest_reviews(over_time[0], over_time[1:], work[1:]),
            "switch": work[1:][np.isclose(workload._DESIRED, 0.9)][0],
        }
        for match, fewest in needed.items():
            matched = rows[rows.match == match]
            np.testing.assert_allclose(matched.fsrs_work, fewest)
            np.testing.assert_allclose(matched.rival_work, work[0])
            np.testing.assert_allclose(matched.rival_retention, at_review[0])


def test_fsrs_saves_nothing_against_itself():
    scenario = pd.DataFrame([{"fitted": False, "take_steps": True, "step_cost": 1, **FOUR_BUTTONS}])
    rows = compare_workloads(memories(3), {"itself": FSRS5()}, scenario, **STUDY)
    np.testing.assert_allclose(rows.switch_retention, rows.rival_retention)
    switched = rows.query("match == 'switch'")
    np.testing.assert_allclose(switched.fsrs_work, switched.rival_work)


def test_the_shared_draws_press_the_buttons_as_often_as_stated():
    class Recorder(SM2):
        def start(self, rating):
            shares.extend(np.bincount(row, minlength=5)[1:] / 400 for row in rating.reshape(2, -1))
            return super().start(rating)

    shares = []
    scenarios = pd.DataFrame([{"hard": 0, "easy": 0}, FOUR_BUTTONS])
    scenarios = scenarios.assign(fitted=True, take_steps=False, step_cost=0)
    compare_workloads(memories(1), {"": Recorder()}, scenarios, **STUDY | {"cards": 400, "days": 9})
    expected = [[0.25, 0, 0.75, 0], [0.25, 0.1125, 0.5625, 0.075]]
    np.testing.assert_allclose(shares, expected, atol=1 / 400)


def test_one_set_of_parameters_is_not_taken_for_many_users():
    with pytest.raises(InputError, match="a column of parameters for each user"):
        compare_workloads(FSRS5(), {"SM-2": SM2()}, pd.DataFrame(), **STUDY)
