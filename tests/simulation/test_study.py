import numpy as np
import pandas as pd
import pytest

from srslib import InputError
from srslib.schedulers import AGAIN, EASY, FSRS5, FSRS6, GOOD, SM2
from srslib.simulation import study


class NeverForgets(SM2):
    def recall(self, state, elapsed):
        return np.ones_like(elapsed)


def always_good(cards, chances):
    return np.full(len(cards), GOOD)


def answers(luck):
    """Good or Again, from a row of draws for each turn. Every learner has the same draws."""
    turns = iter(luck)
    return lambda cards, chances: np.where(
        next(turns)[cards % luck.shape[1]] < chances, GOOD, AGAIN
    )


def test_a_perfect_memory_gets_the_reviews_that_sm2s_intervals_allow():
    outcome = study(SM2(), NeverForgets(), np.full((1, 3), GOOD), always_good, days=1095)
    due = np.cumsum([1, 6, 15, 38, 95, 238, 595])
    reviews = np.mean([(due <= days).sum() for days in (1095, 730, 365)])
    expected = {"reviews": reviews, "steps": 0, "at_review": 1, "over_time": 1}
    assert outcome.iloc[0].to_dict() == pytest.approx(expected)


def test_a_stretch_scales_the_waits_and_not_the_schedulers_intervals():
    outcome = study(SM2(), NeverForgets(), [[GOOD]] * 2, always_good, days=100, stretch=[1, 2])
    assert outcome.reviews.tolist() == [4, 3]  # days 1, 7, 22, 60, and days 2, 14, 44


def card_by_card(scheduler, memory, first, luck, days, take_steps):
    """One answer at a time, with Anki's steps spelled out, and retention summed by the hour."""
    chances, steps, known = [], 0, []
    for card, rating in enumerate(first[:, None]):
        day, draws = card * days // len(first), iter(luck[:, card])
        belief, truth = scheduler.start(rating), memory.start(rating)
        goods_needed = {GOOD: 1, EASY: 0}.get(rating[0], 2)
        while True:
            for _ in range(goods_needed * take_steps):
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


@pytest.mark.parametrize("take_steps", [False, True])
@pytest.mark.parametrize("scheduler", [SM2(), FSRS5(0.85), FSRS6(0.85)])
def test_the_rounds_agree_with_one_answer_at_a_time(scheduler, take_steps):
    first, luck = np.arange(20) % 4 + 1, np.random.default_rng(5).random((400, 20))
    outcome = study(scheduler, FSRS5(), [first], answers(luck), days=365, take_steps=take_steps)
    expected = card_by_card(scheduler, FSRS5(), first, luck, 365, take_steps)
    np.testing.assert_allclose(outcome.iloc[0], expected, rtol=1e-4)


def test_learners_who_study_together_fare_as_each_does_alone():
    first, luck = np.arange(20) % 4 + 1, np.random.default_rng(5).random((400, 20))

    def run(retention, take_steps, stretch):
        rows, options = [first] * np.size(retention), {"take_steps": take_steps, "stretch": stretch}
        return study(FSRS5(retention), FSRS5(), rows, answers(luck), days=365, **options)

    settings = np.array([0.8, 0.9, 0.95]), [True, False, True], [1, 1, 2]
    alone = pd.concat(run(*setting) for setting in zip(*settings, strict=True))
    np.testing.assert_allclose(run(*settings), alone)


def test_fsrs_achieves_what_it_is_asked_for_under_its_own_memory():
    luck = np.random.default_rng(0).random((400, 2000))
    outcome = study(FSRS6(0.8), FSRS6(), np.full((1, 2000), GOOD), answers(luck), days=365)
    assert outcome.at_review.item() == pytest.approx(0.8, rel=0.02)


@pytest.mark.parametrize(("first", "days"), [([GOOD], 10), ([[]], 10), ([[GOOD]], 0)])
def test_a_study_with_no_row_of_cards_or_no_days_is_refused(first, days):
    with pytest.raises(InputError, match="a row of cards for each learner and at least 1 day"):
        study(SM2(), FSRS5(), first, always_good, days=days)
