import numpy as np
import pandas as pd
import pytest

from srslib.citing import Verdict
from srslib.records import Context
from srslib.topics.queue import experiments, figures
from srslib.topics.queue.network import Network, Plan, optimum, simulate

LEARNER = Network(difficulty=0.01, budget=0.2)


def is_steady(arrival, shares):
    """From the top down, a deck promotes the new items' rate plus the lapses from above.

    That is a quadratic in its load, which must have a root.
    """
    offered, promoted = (LEARNER.budget - arrival) * shares / shares.sum(), arrival
    for deck in range(5, 0, -1):
        room = offered[deck - 1] - promoted
        needed = 2 * np.sqrt(promoted * LEARNER.difficulty / deck)
        if room < needed:
            return False
        promoted = arrival + (room - np.sqrt(room**2 - needed**2)) / 2
    return True


def test_no_split_sustains_more_than_the_optimum():
    best = optimum(LEARNER)
    assert is_steady(0.999 * best.arrival, best.shares)
    splits = best.shares * np.random.default_rng(0).lognormal(0, 0.1, (200, 5))
    assert not any(is_steady(1.001 * best.arrival, split) for split in splits)


def test_with_no_forgetting_an_item_costs_one_slot_and_one_review_a_deck():
    assert optimum(Network(1e-10, 0.6)).arrival == pytest.approx(0.1, rel=1e-3)


def test_at_a_light_load_items_are_mastered_as_fast_as_they_arrive():
    mastered = simulate(LEARNER, Plan(0.002, np.full(5, 0.2)), 1e6, seed=1)
    assert mastered / 1e6 == pytest.approx(0.002, rel=0.05)


@pytest.mark.slow
def test_the_page_and_the_ledger_admit_that_the_simulated_slopes_miss_the_limit(run_chapter):
    claim = figures.budget(Context())
    assert 4 / 3 < claim.ours[-1].value < 1.4
    assert "just over the limit" in claim.note
    assert "1.34</a>, which is outside it" in run_chapter("queue")


@pytest.mark.slow
def test_a_learner_has_one_best_rate_in_every_experiment():
    best = figures.rates(Context())["queue.ten-hours.best-arrival-rate"].value
    for varied, value in (("budget", 720), ("difficulty", 0.01)):
        table = experiments.best_rates(experiments.DEFAULT, varied)
        assert table.set_index(varied).simulation[value] == best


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
    tables = {
        name: experiments.best_rates(experiments.DEFAULT, name) for name in experiments.VARIED
    }
    tables[rule] = tables[rule].assign(**changes)
    monkeypatch.setattr(experiments, "best_rates", lambda settings, varied: tables[varied])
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
