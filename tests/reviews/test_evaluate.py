import numpy as np
import pytest
from sklearn.model_selection import TimeSeriesSplit

from srslib import metrics
from srslib.reviews import resample
from srslib.reviews.models import MODELS
from srslib.schedulers import History
from srslib.schedulers.split import Scoreable, folds, forecast


@pytest.fixture
def history():
    random = np.random.default_rng(0)
    card = random.integers(0, 150, 2000)
    rating = np.where(random.random(2000) < 0.6 + card / 400, 3, 1)
    return History(card, np.arange(2000) // 10, rating)


@pytest.mark.parametrize("reviews", [6, 11, 100, 6276])
def test_the_folds_are_scikit_learns(reviews):
    theirs = [test.tolist() for _, test in TimeSeriesSplit(5).split(np.arange(reviews))]
    assert [list(range(reviews))[part] for part in folds(reviews)] == theirs


@pytest.mark.parametrize("name", MODELS)
def test_no_forecast_sees_its_own_outcome_or_a_later_one(history, name):
    cut = Scoreable.of(history).rows[700]
    flipped = np.where(np.arange(2000) >= cut, 4 - history.rating, history.rating)
    other = History(history.card, history.day, flipped)
    first, second = (forecast(MODELS[name], one)[0][:701] for one in (history, other))
    np.testing.assert_array_equal(first, second)


@pytest.mark.parametrize("bundles", [2000, 100])
def test_standard_errors_equal_those_of_a_plain_bootstrap_of_cards(history, monkeypatch, bundles):
    monkeypatch.setattr(resample, "BUNDLES", bundles)
    scored = Scoreable.of(history)
    bets, referee = (forecast(MODELS[name], history)[0] for name in ("SM-2", "FSRS-6"))
    cards = history.card[scored.rows]
    rows_of = [np.flatnonzero(cards == card) for card in np.unique(cards)]
    random, plain = np.random.default_rng(1), []
    for _ in range(200):
        rows = np.concatenate([rows_of[i] for i in random.integers(0, len(rows_of), len(rows_of))])
        pair, features = (
            (scored.recalled[rows], bets[rows]),
            {n: v[rows] for n, v in scored.features.items()},
        )
        plain.append(
            {
                n: getattr(metrics, n)(*pair)
                for n in ("log_loss", "brier_score", "auc", "ici", "mean_bias")
            }
            | {"rmse_bins": metrics.rmse_bins(*pair, **features)}
            | {"universal_metric": metrics.universal_metric(*pair, referee[rows])}
        )
    for name, draws in resample.Resamples(scored, cards).metrics(bets, [referee]).items():
        assert draws.std() == pytest.approx(np.std([one[name] for one in plain]), rel=0.25), name


def test_the_paired_margin_is_that_of_the_cards_own_gaps(history):
    scored = Scoreable.of(history)
    bets = [forecast(MODELS[name], history)[0] for name in ("FSRS-6", "Anki SM-2")]
    first, second = (-np.log(np.where(scored.recalled, bet, 1 - bet)) for bet in bets)
    gaps, cards = first - second, history.card[scored.rows]
    clustered_error = np.linalg.norm(np.bincount(cards, gaps - gaps.mean())) / len(gaps)
    resamples = resample.Resamples(scored, cards)
    excess = resamples.excess(*bets, 12)
    assert excess.value == pytest.approx(gaps.mean())
    assert excess.half_width == pytest.approx(2.62 * clustered_error, rel=0.08)
    assert resamples.excess(bets[0], bets[0], 12).half_width == 0


def test_blocks_and_refits_of_a_log_that_starts_badly(score, log):
    later = log.sort_values("review_time").duplicated("card_id")
    log.loc[later, "review_rating"] = [1] * 35 + [1, 3, 3] * 55
    record = score(log)
    assert (
        record["blocks"] == [{"reviews": 35, "recalls": 0}] + [{"reviews": 33, "recalls": 22}] * 5
    )
    average = record["refits"][0]
    assert average["without_first"] == pytest.approx(metrics.log_loss([0, 1, 1], [2 / 3] * 3))
    assert average["with_first"] > average["without_first"] + 0.05
