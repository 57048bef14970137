import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import TimeSeriesSplit

from srslib import InputError, forecasts, metrics, paired_gap, scores
from srslib.reviews import resample
from srslib.reviews.forecasting import FEATURES
from srslib.schedulers import FSRS6, SM2, AnkiSM2
from srslib.schedulers.split import folds


@pytest.fixture
def rows():
    random = np.random.default_rng(0)
    card = random.integers(0, 150, 2000)
    rating = np.where(random.random(2000) < 0.6 + card / 400, 3, 1)
    reviews = pd.DataFrame({"card_id": card, "day_offset": np.arange(2000) // 10, "rating": rating})
    return forecasts(reviews, [SM2(), FSRS6(), AnkiSM2()])


@pytest.mark.parametrize("reviews", [6, 11, 100, 6276])
def test_the_folds_are_scikit_learns(reviews):
    theirs = [test.tolist() for _, test in TimeSeriesSplit(5).split(np.arange(reviews))]
    assert [list(range(reviews))[part] for part in folds(reviews)] == theirs


@pytest.mark.parametrize("bundles", [2000, 100])
def test_standard_errors_equal_those_of_a_plain_bootstrap_of_cards(rows, monkeypatch, bundles):
    monkeypatch.setattr(resample, "BUNDLES", bundles)
    rows_of = list(rows.groupby("card").indices.values())
    random, plain = np.random.default_rng(1), []
    for _ in range(200):
        cards = random.integers(0, len(rows_of), len(rows_of))
        drawn = rows.iloc[np.concatenate([rows_of[card] for card in cards])]
        pair = drawn.recalled, drawn.SM2
        plain.append(
            {
                n: getattr(metrics, n)(*pair)
                for n in ("log_loss", "brier_score", "auc", "ici", "mean_bias")
            }
            | {"rmse_bins": metrics.rmse_bins(*pair, **drawn[FEATURES])}
            | {"universal_metric": metrics.universal_metric(*pair, drawn.FSRS6)}
        )
    table = scores(rows, referees=["SM2", "FSRS6"]).loc["SM2"]
    errors = ((table.high - table.value) / 2.576).to_dict()
    assert errors == pytest.approx(pd.DataFrame(plain).std().to_dict(), rel=0.25)


def test_the_paired_margin_is_that_of_the_cards_own_gaps(rows):
    first, second = (
        -np.log(np.where(rows.recalled, bets, 1 - bets)) for bets in (rows.FSRS6, rows.AnkiSM2)
    )
    gaps = first - second
    clustered_error = np.linalg.norm(np.bincount(rows.card, gaps - gaps.mean())) / len(gaps)
    gap = paired_gap(rows, "FSRS6", "AnkiSM2")
    assert gap.value == pytest.approx(gaps.mean())
    assert gap.half_width == pytest.approx(2.62 * clustered_error, rel=0.08)
    assert paired_gap(rows, "FSRS6", "FSRS6", "auc").half_width == 0
    with pytest.raises(InputError, match="no column FSRS7"):
        paired_gap(rows, "FSRS6", "FSRS7")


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
