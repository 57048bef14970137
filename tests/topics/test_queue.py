import numpy as np
import pytest

from srslib.topics.queue import events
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
    assert run.arrived == len(run.mastered) + sum(run.waiting)
    assert run.throughput(2e6) == pytest.approx(0.002, rel=0.05)
    np.testing.assert_allclose(1 - np.divide(run.lapses, run.reviews), steady.recall, atol=0.025)
