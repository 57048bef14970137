import numpy as np
import pandas as pd
import pytest

from srslib.schedulers import FSRS6, SM2
from srslib.topics.workload import invented as workload
from srslib.topics.workload.memory import MEMORIES, ExponentialMemory


class NeverForgets(ExponentialMemory):
    def recall(self, state, elapsed):
        return np.ones(len(state))


def test_a_perfect_memory_gets_the_reviews_that_sm2s_intervals_allow(monkeypatch):
    monkeypatch.setattr(workload, "KNOWN_AT_FIRST", 1)
    found = workload.simulate(SM2(), NeverForgets(1, 1, False), cards=3)
    due = np.cumsum([1, 6, 15, 38, 95, 238, 595])
    assert found.reviews == pytest.approx(
        np.mean([(due <= days).sum() for days in (1095, 730, 365)])
    )
    assert (found.at_review, found.over_time) == (pytest.approx(1), pytest.approx(1))


def test_the_rounds_agree_with_a_plain_day_by_day_simulation():
    scheduler, memory, cards = SM2(), MEMORIES["FSRS, 2 buttons"], 3000
    random = np.random.default_rng(5)
    last = np.arange(cards) * workload.DAYS // cards
    rating = np.where(random.random(cards) < workload.KNOWN_AT_FIRST, 3, 1)
    belief, truth = scheduler.start(rating), memory.start(rating, None)
    outcomes, known = [], []
    for day in range(1, workload.DAYS + 1):
        known.append(memory.recall(truth[last < day], day - 0.5 - last[last < day]))
        due = last + scheduler.interval(belief) == day
        elapsed = day - last[due]
        outcomes.append(random.random(due.sum()) < memory.recall(truth[due], elapsed))
        rating = np.where(outcomes[-1], 3, 1)
        belief[due] = scheduler.step(belief[due], elapsed, rating)
        truth[due], last[due] = memory.step(truth[due], elapsed, rating), day
    found, outcomes = workload.simulate(scheduler, memory), np.concatenate(outcomes)
    assert found.reviews.mean() == pytest.approx(len(outcomes) / cards, rel=0.05)
    assert found.at_review.mean() == pytest.approx(outcomes.mean(), abs=0.005)
    assert found.over_time.mean() == pytest.approx(np.concatenate(known).mean(), abs=0.002)


def test_fsrs_achieves_what_it_is_asked_for_under_its_own_memory():
    found = workload.simulate(FSRS6(0.8), MEMORIES["FSRS, 2 buttons"], cards=200)
    assert found.at_review.mean() == pytest.approx(0.8, abs=0.01)


def test_the_saving_is_read_at_the_rivals_retention_and_never_beyond_the_curve():
    points = [
        ("FSRS-6", 0.8, 0.8, 10),
        ("FSRS-6", 0.9, 0.9, 20),
        ("SM-2", 1, 0.9, 25),
        ("SM-2", 2, 0.7, 5),
    ]
    table = pd.DataFrame(
        [("m", name, setting, seed, r, r, n) for name, setting, r, n in points for seed in (0, 1)],
        columns=["memory", "scheduler", "setting", "seed", "at_review", "over_time", "reviews"],
    )
    np.testing.assert_allclose(workload.savings(table).saving, [0.2, 0.2, np.nan, np.nan])
