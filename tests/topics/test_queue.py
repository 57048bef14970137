import numpy as np
import pandas as pd
import pytest

from srslib.figures import Verdict
from srslib.records import Context
from srslib.topics.queue import events, experiments, figures
from srslib.topics.queue.flow import Network, balance, optimum

LEARNER = Network(difficulty=0.01, budget=0.2)


def test_the_flows_balance():
    steady = balance(LEARNER, 0.005, np.ones(5))
    up, down = steady.used * steady.recall, steady.used * (1 - steady.recall)
    inflow = np.append(steady.arrival + down[0], up[:-1]) + np.append(down[1:], 0)
    np.testing.assert_allclose(inflow, steady.used)
    assert up[-1] == pytest.approx(0.005)


def test_no_split_sustains_more_than_the_optimum():
    best = optimum(LEARNER)
    assert best.arrival + best.offered.sum() == pytest.approx(LEARNER.budget)
    assert balance(LEARNER, 0.999 * best.arrival, best.shares)
    splits = best.shares * np.random.default_rng(0).lognormal(0, 0.1, (200, 5))
    assert not any(balance(LEARNER, 1.001 * best.arrival, split) for split in splits)


def test_with_no_forgetting_an_item_costs_one_slot_and_one_review_a_deck():
    assert optimum(Network(1e-10, 0.6)).arrival == pytest.approx(0.1, rel=1e-3)


def test_at_a_light_load_the_events_agree_with_the_approximation():
    steady = balance(LEARNER, 0.002, np.ones(5))
    run = events.run(LEARNER, 0.002, np.ones(5), 2e6, seed=1)
    assert run.arrived == run.mastered + sum(run.waiting)
    assert run.mastered / 2e6 == pytest.approx(0.002, rel=0.05)
    np.testing.assert_allclose(1 - np.divide(run.lapses, run.reviews), steady.recall, atol=0.025)


@pytest.mark.slow
def test_a_learner_has_one_best_rate_in_every_experiment():
    best = figures.rates(Context())["queue.ten-hours.best-arrival-rate"].value
    assert experiments.by_budget(experiments.DEFAULT).set_index("budget").simulation[720] == best
    hardness = experiments.by_difficulty(experiments.DEFAULT).set_index("difficulty")
    assert hardness.simulation[0.01] == best


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "changes", "verdict"),
    [
        ("budget", {}, Verdict.SUPPORTED),
        ("budget", {"approximation": [1, 4, 9, 16, 25]}, Verdict.PARTLY),
        ("budget", {"approximation": np.sqrt([1, 2, 3, 4, 5])}, Verdict.PARTLY),
        ("budget", {"simulation": [1, 2, 3, 3, 3]}, Verdict.CONTRADICTED),
        ("budget", {"located": False}, Verdict.NOT_CHECKABLE),
        ("difficulty", {}, Verdict.SUPPORTED),
        ("difficulty", {"simulation": 1}, Verdict.PARTLY),
        ("difficulty", {"simulation": 1, "shares": [np.ones(5)] * 5}, Verdict.CONTRADICTED),
    ],
)
def test_a_rule_on_the_best_rates_can_fail(monkeypatch, rule, changes, verdict):
    table = getattr(experiments, f"by_{rule}")(experiments.DEFAULT).assign(**changes)
    monkeypatch.setattr(experiments, f"by_{rule}", lambda settings: table)
    assert getattr(figures, rule)(Context()).verdict == verdict


@pytest.mark.parametrize(
    ("mastered", "verdict"),
    [
        (lambda load: np.where(load < 0.7, load, 0.1), Verdict.SUPPORTED),
        (lambda load: np.where(load < 0.7, load**2, 0.1), Verdict.PARTLY),
        (lambda load: np.minimum(load, 0.7), Verdict.CONTRADICTED),  # it only levels off
    ],
)
def test_the_rule_on_the_collapse_can_fail(monkeypatch, mastered, verdict):
    def sweep(settings, loads=experiments.NEAR_BEST):
        load = np.array(loads)
        rows = pd.DataFrame({"load": load, "arrival": load * settings.learner.budget / 0.2})
        return rows.assign(mastered=mastered(load), low=0, high=1)

    monkeypatch.setattr(experiments, "sweep", sweep)
    assert figures.collapse(Context()).verdict == verdict
