import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.nonparametric.smoothers_lowess import lowess

from srslib import review_roles
from srslib.rescore import rescore
from srslib.rescore.lines import result_line
from srslib.rescore.verdict import TOLERANCES
from srslib.reviews.forecasting import Learner
from srslib.reviews.table import history_of
from srslib.schedulers import AGAIN, EASY, GOOD, HARD, BenchmarkAnki
from srslib.schedulers.named import MODELS

SAMPLE_FILES = {
    **{name: name for name in ("SM2", "SM2-short", "AVG", "MOVING-AVG", "FSRS-5-dry-run")},
    "FSRS-6-default": "FSRS-6-default",
    "FSRS-6-default-short": "FSRS-6-default",
    "Anki-dry-run": "Anki-dry-run",
    "Anki-default": "Anki-dry-run-repaired",
}


def reviews_of(*cards):
    """From each card's pairs of elapsed days and rating."""
    rows = [(card, *row) for card, history in enumerate(cards) for row in history]
    return pd.DataFrame(rows, columns=["card_id", "elapsed_days", "rating"])


def line_of(reviews, model):
    line = result_line(1, Learner.of(reviews, "none"), model, MODELS[model])
    return line and json.loads(line)


@pytest.mark.parametrize(("model", "name"), SAMPLE_FILES.items())
def test_the_lines_are_those_of_upstreams_code(shared, tmp_path, model, name):
    sample = shared / "data" / "revlogs-sample"
    theirs = (sample / "result" / f"{name}.jsonl").read_text()
    ours = rescore(sample, model, tmp_path, progress=False).files[model].read_text()
    for texts in zip(ours.splitlines(), theirs.splitlines(), strict=True):
        our, their = map(json.loads, texts)
        assert (list(our), list(our["metrics"])) == (list(their), list(their["metrics"]))
        for metric, value in their["metrics"].items():
            assert our["metrics"][metric] == pytest.approx(value, abs=1.01 * TOLERANCES[metric])
        assert our | {"metrics": None} == their | {"metrics": None}


@pytest.mark.parametrize(
    ("first", "cards_by_gap", "kept"),
    [
        (GOOD, {1: 19}, set()),
        (GOOD, {1: 20}, {1}),
        (GOOD, {1: 10, 2: 10}, {1}),
        (GOOD, {1: 5, 2: 5, 3: 5, 4: 5, 5: 5, 6: 6}, {6}),
        (GOOD, {1: 951, 2: 49}, {1}),
        (GOOD, {1: 950, 2: 50}, {1, 2}),
        (GOOD, {100: 30, 101: 30}, {100}),
        (EASY, {101: 30, 365: 30, 366: 30}, {101, 365}),
    ],
)
def test_a_card_with_a_rare_first_gap_goes_whole(first, cards_by_gap, kept):
    gaps = [gap for gap, cards in cards_by_gap.items() for _ in range(cards)]
    reviews = reviews_of(*([(-1, first), (0, HARD), (gap, GOOD), (7, GOOD)] for gap in gaps))
    stays = review_roles(reviews, filters="outliers") != "outliers"
    assert stays.tolist() == [gap in kept for gap in gaps for _ in range(4)]


def test_the_cap_counts_same_day_rows_but_not_unrated_ones():
    card = [(-1, GOOD), (1, GOOD), (3, 0), *[(0, GOOD)] * 125, (2, AGAIN), (9, EASY)]
    reviews = Learner.of(reviews_of(*[card] * 20), "benchmark").history
    assert reviews.elapsed[reviews.spaced].tolist() == [1, 2] * 20


def test_sm2_skips_only_rows_that_state_zero_days():
    def interval(model, middle):
        reviews = history_of(reviews_of([(-1, GOOD), (middle, GOOD), (4, GOOD)]))
        return MODELS[model].interval(MODELS[model].states(reviews)).item()

    assert (interval("SM2", 0), interval("SM2", -1), interval("SM2-short", 0)) == (1, 6, 6)


def test_six_reviews_are_enough_and_one_outcome_has_no_auc():
    assert line_of(reviews_of([(-1, GOOD)] + [(2, GOOD)] * 5), "AVG") == ""
    line = line_of(reviews_of([(-1, GOOD)] + [(2, GOOD)] * 6), "AVG")
    assert (line["size"], line["metrics"]["AUC"], line["metrics"]["LogLoss"]) == (5, None, 0)


def test_ici_of_tied_forecasts_is_statsmodels_own():
    reviews = reviews_of(*([(-1, GOOD), (1, AGAIN if card % 3 else GOOD)] for card in range(30)))
    recalled, forecasts = (reviews.rating[1::2][5:] != AGAIN).to_numpy(), np.full(25, 0.9)
    with np.errstate(invalid="ignore"):
        curve = lowess(recalled, forecasts, it=0, return_sorted=False)
    assert line_of(reviews, "SM2")["metrics"]["ICI"] == pytest.approx(np.abs(curve - 0.9).mean())


@pytest.mark.parametrize(
    ("elapsed", "expected"), [(14, [0.99, 12, 30, 45.5]), (6, [0.99, 7.2, 15, 17.25])]
)
def test_the_benchmarks_anki_and_its_swap(elapsed, expected):
    answers = np.tile(np.float32([10, 2.5]), (4, 1)), np.full(4, elapsed), np.arange(1, 5)
    again, hard, good, easy = expected
    assert BenchmarkAnki().step(*answers)[:, 0] == pytest.approx(expected)
    assert BenchmarkAnki(swapped=True).step(*answers)[:, 0] == pytest.approx(
        [again, hard, easy, good]
    )
