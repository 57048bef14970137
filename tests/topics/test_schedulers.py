from pathlib import Path

import pandas as pd
import pytest
from msgspec.structs import replace

from srslib import storage
from srslib.records import Context
from srslib.reviews.record import Block
from srslib.topics.schedulers import figures

RELEASED = Path(__file__).parents[1] / "released/records/review-log.json"


def test_the_new_fit_has_its_own_id_and_no_released_score_moves():
    stored, released = figures(Context.of()), figures(Context(reviews=RELEASED))
    assert {name: stored[name].text for name in released} == {
        n: f.text for n, f in released.items()
    }
    assert "Duolingo" in stored["schedulers.hlr.log-loss"].title
    assert stored["schedulers.hlr-by-log-loss.log-loss"].text == "0.480"
    assert stored["schedulers.first-block-recalled"].text == "59%"
    assert stored["schedulers.later-blocks-least-recalled"].text == "81%"


def test_half_life_regression_is_ranked_once():
    for path, fit in ((None, "HLR by log loss"), (RELEASED, "HLR")):
        assert [s.model for s in Context(reviews=path).reviews.ranked if "HLR" in s.model] == [fit]


@pytest.mark.slow
def test_the_chapter_says_what_a_released_record_lacks(run_chapter):
    text = run_chapter("schedulers", reviews_path=RELEASED)
    assert "stored without the fit by log loss" in text
    assert "no interval here" in text


@pytest.mark.slow
def test_the_chapter_names_a_given_log_and_no_winner_if_it_has_no_lapse(run_chapter, tmp_path):
    days = [(card, 1_704_110_400 + 86_400 * day, 3) for card in range(9) for day in (0, 1, 5, 20)]
    log = pd.DataFrame(days, columns=["card_id", "review_time", "review_rating"])
    log.to_csv(tmp_path / "mine.csv")
    text = run_chapter(
        "schedulers", reviews=tmp_path / "mine.csv", timezone="Asia/Tokyo", day_start="0"
    )
    assert text.index("given to this build**, mine") < text.index("This log cannot say")
    assert "00:00 (you gave it" in text
    assert not any(words in text for words in ("py-fsrs", "has the lowest", "handicaps"))


@pytest.mark.slow
def test_the_chapter_fails_if_its_calculation_disagrees(run_chapter, tmp_path):
    record = Context.of().reviews
    storage.save(
        replace(record, blocks=[Block(1046, 600), *record.blocks[1:]]), tmp_path / "r.json"
    )
    with pytest.raises(AssertionError):
        run_chapter("schedulers", reviews_path=tmp_path / "r.json")
