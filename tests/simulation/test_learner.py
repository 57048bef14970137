import numpy as np
import pytest

from srslib import metrics
from srslib.errors import InputError
from srslib.simulation import DIFFICULTY_EFFECT, forecasters, modelled_recall, simulate_learner


@pytest.fixture(scope="module")
def learner():
    return simulate_learner(40_000, seed=0)


def test_outcomes_follow_the_true_chances(learner):
    fifths = learner.groupby(learner.truth.rank(pct=True) * 4.999 // 1)
    assert np.allclose(fifths.recalled.mean(), fifths.truth.mean(), atol=0.02)


def test_a_review_counts_only_what_came_before_it(learner):
    lapsed = 1 - learner.recalled
    assert (learner.lapses == lapsed.groupby(learner.card).cumsum() - lapsed).all()
    assert (learner.review_number == learner.groupby("card").cumcount() + 2).all()


def test_the_model_with_the_true_effect_forecasts_the_truth(learner):
    assert np.allclose(modelled_recall(learner, DIFFICULTY_EFFECT), learner.truth)
    assert not np.allclose(modelled_recall(learner, 0), learner.truth)


def test_no_forecaster_beats_the_perfect_one(learner):
    losses = forecasters(learner, 0).apply(lambda bets: metrics.log_loss(learner.recalled, bets))
    assert len(losses) == 6
    assert losses.idxmin() == "perfect"


def test_another_schedule_meets_the_same_cards(learner):
    later = simulate_learner(40_000, 0, lambda streak, stability: 8 * 2**streak)
    assert later.difficulty.equals(learner.difficulty)
    assert later.truth.mean() < learner.truth.mean() - 0.1


def test_too_few_reviews_for_one_card_are_refused():
    with pytest.raises(InputError, match="at least 8 reviews, not 7"):
        simulate_learner(7, seed=0)
