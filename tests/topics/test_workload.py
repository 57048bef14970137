import numpy as np
import pandas as pd
import pytest

from srslib import InputError
from srslib.schedulers import AGAIN, EASY, FSRS5, FSRS6, GOOD, SM2
from srslib.topics.workload import invented
from srslib.topics.workload.matching import fewest_reviews
from srslib.topics.workload.study import Learners, simulate


class NeverForgets(invented.ExponentialMemory):
    def recall(self, state, elapsed):
        return np.ones_like(elapsed)


def test_a_perfect_memory_gets_the_reviews_that_sm2s_intervals_allow():
    always_good = Learners(
        np.full((1, 3), GOOD), lambda cards, chance: np.full(len(cards), GOOD), np.array([False])
    )
    outcome = simulate(SM2(), NeverForgets(1, 1, False), always_good, days=1095)
    due = np.cumsum([1, 6, 15, 38, 95, 238, 595])
    reviews = np.mean([(due <= days).sum() for days in (1095, 730, 365)])
    np.testing.assert_allclose(np.ravel(outcome), [reviews, 0, 1, 1])


def card_by_card(scheduler, memory, first, luck, days):
    """One answer at a time, with Anki's steps spelled out, and retention summed by the hour."""
    chances, steps, known = [], 0, []
    for card, rating in enumerate(first[:, None]):
        day, draws = card * days // len(first), iter(luck[:, card])
        belief, truth = scheduler.start(rating), memory.start(rating)
        goods_needed = {GOOD: 1, EASY: 0}.get(rating[0], 2)
        while True:
            for _ in range(goods_needed):
                steps, step = steps + 1, (np.zeros(1), np.array([GOOD]))
                truth = memory.step(truth, *step)
                belief = scheduler.step(belief, *step) if scheduler.sees_same_day else belief
            wait = scheduler.interval(belief)
            known.extend(memory.recall(truth, np.arange(0.5, 24 * min(wait[0], days - day)) / 24))
            if (day := day + wait[0]) > days:
                break
            chances.extend(memory.recall(truth, wait))
            rating = np.array([GOOD if next(draws) < chances[-1] else AGAIN])
            belief, truth = scheduler.step(belief, wait, rating), memory.step(truth, wait, rating)
            goods_needed = int(rating[0] == AGAIN)
    return len(chances) / len(first), steps / len(first), np.mean(chances), np.mean(known)


@pytest.mark.parametrize("scheduler", [SM2(), FSRS5(0.85)])
def test_the_rounds_agree_with_one_answer_at_a_time(scheduler):
    first, luck = np.arange(20) % 4 + 1, np.random.default_rng(5).random((400, 20))
    turns = iter(luck)
    learners = Learners(
        np.array([first]),
        lambda cards, chance: np.where(next(turns)[cards] < chance, GOOD, AGAIN),
        np.array([True]),
    )
    outcome = simulate(scheduler, FSRS5(), learners, days=365)
    expected = card_by_card(scheduler, FSRS5(), first, luck, days=365)
    np.testing.assert_allclose(np.ravel(outcome), expected, rtol=1e-5)


def test_fsrs_achieves_what_it_is_asked_for_under_its_own_memory():
    subject, settings = invented.SUBJECTS["fsrs-2-buttons"], invented.Settings(cards=200)
    assert invented.run(FSRS6(0.8), subject, settings).at_review.mean() == pytest.approx(0.8, 0.02)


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
    retention = np.array([np.nan, 0.2, 0.5, 0.8])
    assert fewest_reviews(target, retention, np.r_[np.nan, reviews]) == pytest.approx(fewest)


def test_a_rival_beyond_fsrss_curve_has_no_saving_at_the_same_retention():
    points = [
        ("FSRS-6", 0.8, 0.8, 10),
        ("FSRS-6", 0.9, 0.9, 20),
        ("a", 1, 0.8, 25),
        ("b", 1, 0.95, 40),
    ]
    table = pd.DataFrame(
        [("m", name, setting, seed, r, r, n) for name, setting, r, n in points for seed in (0, 1)],
        columns=["subject", "scheduler", "setting", "seed", "at_review", "over_time", "reviews"],
    )
    saved = invented.savings(table).set_index(["rival", "match"]).saving.to_dict()
    assert saved == pytest.approx(
        {
            ("a", "at_review"): 0.6,
            ("a", "over_time"): 0.6,
            ("a", "switch"): 0.2,
            ("b", "switch"): 0.5,
        }
    )


def test_one_seed_is_refused_since_it_gives_no_interval():
    with pytest.raises(InputError, match="2 seeds"):
        invented.Settings(seeds=1)
