import math
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import anki_sm_2
import fsrs
import numpy as np
import pytest
import sm_2
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from srslib import schedulers as s

START = datetime(2024, 1, 1, tzinfo=UTC)
ratings = st.integers(1, 4)


def intervals(model, answers):
    return model.interval(model.follow(answers)).tolist()


def past(state, elapsed, recalled):
    return SimpleNamespace(state=state, elapsed=elapsed, recalled=recalled)


def one(value):
    return np.array([value])


@pytest.mark.parametrize(
    ("model", "answers", "expected"),
    [
        # The ease goes 2.5, 2.6, 2.46, 2.46, 2.14, 2.14, 2.14.
        (s.SM2(), [3, 4, 2, 3, 1, 3, 3, 3], [1, 6, 16, 39, 1, 1, 6, 13]),
        # 4 × 2.5, × 1.2, × 2.35 × 1.3, a lapse, and 1 × 2.3 raised past Hard's two days.
        (s.AnkiSM2(), [4, 3, 2, 4, 1, 3], [4, 10, 12, 37, 1, 3]),
        (s.Leitner(), [1, 3, 3, 3, 1], [0.5, 1, 2, 4, 2]),
        (
            s.Pimsleur(),
            [1] * 6 + [3] * 6,
            [*np.divide([5, 25, 120, 600, 3600, 18000], 86400), 1, 5, 25, 365 / 3, 730, 730],
        ),
        (s.Ebbinghaus(theta=math.log(1 / 0.9)), [1, 3, 3, 1], [1, 2, 3, 3]),
        (s.HalfLifeRegression((1, 2, -1)), [3, 3, 3], [2 ** (2 * n**0.5) for n in (2, 3, 4)]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_intervals_worked_from_the_rule(model, answers, expected):
    assert intervals(model, answers) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("model", "answers", "elapsed", "expected"),
    [
        (s.SM2(), [3, 3], 12, 0.81),
        (s.AnkiSM2(), [4], 2, 0.9**0.5),
        (s.Leitner(), [3, 3, 1], 4, 0.25),
        (s.Leitner(), [3] * 20, 274, 0.5),
        (s.Pimsleur(), [3] * 8, 3, 2 ** (-3 / 2**2.34)),
        (s.Pimsleur(), [3], 3, 0.0001),
        (s.Ebbinghaus(theta=0.3), [3, 3], 5, math.exp(-0.5)),
    ],
)
def test_forecasts_worked_from_the_rule(model, answers, elapsed, expected):
    assert model.recall(model.follow(answers)[-1:], one(elapsed)) == pytest.approx([expected])


def test_anki_credits_half_the_days_late_for_good_and_all_for_easy():
    state = np.array([[10, 2.5]] * 3)
    after = s.AnkiSM2().step(state, np.full(3, 14.0), np.array([2, 3, 4]))
    assert after[:, 0].tolist() == [12, 30, 46]


@given(st.lists(st.integers(2, 4), min_size=1, max_size=8))
def test_sm2_agrees_with_an_independent_package(answers):
    """That package rounds up and applies the new ease at once, so we compare step by step."""
    states, card = s.SM2().follow(answers), sm_2.Card(due=START)
    for turn, rating in enumerate(answers):
        ease = card.EF
        card.needs_extra_review = False
        card, _ = sm_2.Scheduler.review_card(card, rating + 1, card.due)
        assert (states[turn, 1], states[turn, 2]) == pytest.approx((card.EF, card.n))
        if ease == pytest.approx(card.EF) or turn < 2:
            assert card.I - states[turn, 0] in (0, 1)
        card.I = int(states[turn, 0])


@given(st.integers(10, 500), st.integers(14, 30), st.integers(0, 60), ratings)
def test_anki_agrees_with_an_independent_package(interval, tenths, late, rating):
    """From ten days on, where Anki's floor of one day more for each button does not bind."""
    theirs = anki_sm_2.Scheduler(learning_steps=(), relearning_steps=())
    theirs._get_fuzzed_interval = lambda days: days
    card = anki_sm_2.Card(1, anki_sm_2.State.Review, None, tenths / 10, START, interval)
    card, _ = theirs.review_card(card, anki_sm_2.Rating(rating), START + timedelta(days=late))
    ((days, ease),) = s.AnkiSM2().step(
        np.array([[interval, tenths / 10]]), one(interval + late), one(rating)
    )
    assert days - card.current_interval in (0, 1)  # it rounds a half to even
    if rating == s.GOOD:  # it scales the ease by a percentage, where Anki adds points
        assert ease == pytest.approx(card.ease)


@given(ratings, st.lists(st.tuples(st.integers(0, 90), ratings), max_size=10))
def test_fsrs_agrees_with_its_package(first, later):
    ours, now = s.FSRS6(), START
    theirs = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = theirs.review_card(fsrs.Card(card_id=1), fsrs.Rating(first), now)
    state = ours.start(one(first))
    for days, rating in later:
        now += timedelta(days=days)
        assert ours.recall(state, one(days))[0] == pytest.approx(
            theirs.get_card_retrievability(card, now)
        )
        card, _ = theirs.review_card(card, fsrs.Rating(rating), now)
        state = ours.step(state, one(days), one(rating))
    assert state[0].tolist() == pytest.approx([card.stability, card.difficulty])
    assert ours.interval(state)[0] == (card.due - now).days


def test_only_fsrs_sees_a_second_review_on_one_day():
    once = s.History(np.array([0, 1, 0]), np.array([0, 0, 3]), np.array([3, 1, 3]))
    twice = s.History(np.array([0, 1, 0, 0]), np.array([0, 0, 0, 3]), np.array([3, 1, 1, 3]))
    for model in (s.SM2(), s.AnkiSM2(), s.Leitner(), s.MovingAverage(), s.FSRS6()):
        same = np.array_equal(model.states(once), model.states(twice))
        assert same != isinstance(model, s.FSRS6)


def test_the_baselines():
    history = s.History(np.zeros(3, int), np.arange(3), np.array([3, 1, 3]))
    logits = s.MovingAverage().states(history)[:, 0]
    assert logits == pytest.approx([1.2, 1.2 - 0.3 / (1 + math.exp(-1.2))])
    fitted = s.Average().fit(past(None, None, np.array([True, True, True, False])))
    assert fitted.recall(np.empty((1, 0)), one(9)) == [0.75]


@pytest.fixture
def reviews():
    random = np.random.default_rng(0)
    state, elapsed = (
        random.integers(0, 6, (20_000, 2)).astype(float),
        random.integers(1, 30, 20_000),
    )
    return state, elapsed, random.random(20_000) < s.Ebbinghaus(0.05).recall(state, elapsed)


def test_ebbinghaus_recovers_its_rate(reviews):
    assert s.Ebbinghaus().fit(past(*reviews)).theta == pytest.approx(0.05, rel=0.05)


@pytest.mark.parametrize("alpha", [0.01, 0])
def test_hlr_minimises_the_stated_loss(reviews, alpha):
    state, elapsed, recalled = (column[:500] for column in reviews)

    def loss(weights):
        p = np.clip(recalled.astype(float), 0.0001, 0.9999)
        target = np.clip(-elapsed / np.log2(p), 15 / 1440, 274)
        h = np.clip(2 ** (weights[0] + np.sqrt(1 + state) @ weights[1:]), 15 / 1440, 274)
        forecast = np.clip(2 ** (-elapsed / h), 0.0001, 0.9999)
        return np.mean((p - forecast) ** 2 + alpha * (target - h) ** 2) + 0.1 * weights @ weights

    ours = np.array(s.HalfLifeRegression(alpha=alpha).fit(past(state, elapsed, recalled)).weights)
    assert loss(ours) <= minimize(loss, np.ones(3), method="Nelder-Mead").fun * (1 + 1e-6)


def test_hlr_by_log_loss_finds_the_weights_that_made_the_outcomes():
    random = np.random.default_rng(0)
    state, elapsed = random.integers(0, 6, (40_000, 2)) + 0.0, random.integers(1, 20, 40_000) + 0.0
    recalled = random.random(40_000) < s.HalfLifeByLogLoss((2, 2, -1)).recall(state, elapsed)
    fitted = s.HalfLifeByLogLoss().fit(past(state, elapsed, recalled))
    assert fitted.weights == pytest.approx((2, 2, -1), abs=0.15)


@pytest.mark.parametrize("version", [s.FSRS5, s.FSRS6])
def test_fsrs_with_settings_for_each_card_equals_one_scheduler_for_each(version):
    random = np.random.default_rng(0)
    defaults = np.array(version().parameters)
    parameters = defaults[:, None] * random.uniform(0.8, 1.2, (len(defaults), 8))
    retention, elapsed = random.uniform(0.7, 0.97, 8), np.arange(8.0) % 3
    first, second = np.arange(8) % 4 + 1, np.arange(8) // 2 + 1
    together = version(retention, parameters)
    state = together.step(together.start(first), elapsed, second)
    for card in range(8):
        alone, row = version(retention[card], tuple(parameters[:, card])), [card]
        expected = alone.step(alone.start(first[row]), elapsed[row], second[row])
        assert state[row] == pytest.approx(expected)
        assert together.take(row).interval(state[row]) == alone.interval(expected)


def test_a_history_keeps_cards_apart_whose_numbers_share_their_low_bits():
    card = np.array([70_000, 70_000 - 2**16, 70_000, 0, 70_000 - 2**16, 70_000])
    history = s.History(card, np.arange(6), np.full(6, s.GOOD))
    assert history.elapsed.tolist() == [0, 0, 2, 0, 3, 3]
    assert history.earlier(history.recalled).tolist() == [0, 0, 1, 0, 1, 2]
