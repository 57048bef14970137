import numpy as np
import pytest
from msgspec.structs import replace

from srslib.records import Context
from srslib.report.score import blocks, clock
from srslib.stats.interval import Interval


@pytest.fixture
def record():
    return Context.of().reviews


def test_the_report_opens_with_who_won_and_what_that_is_not(record):
    answer, limit, *_ = blocks(record)
    assert answer.startswith("FSRS-6 forecast this learner's answers better than Anki's SM-2")
    assert "FSRS-6 leads by 0.059 (99% paired interval: 0.044 to 0.073)" in answer
    assert "not a count of reviews saved" in limit


def test_the_answer_follows_the_interval(record):
    swap = {"FSRS-6": "Anki SM-2", "Anki SM-2": "FSRS-6"}
    models = [replace(s, model=swap.get(s.model, s.model)) for s in record.models]
    lost = next(blocks(replace(record, models=models, fsrs_lead=Interval(-0.059, -0.07, -0.04))))
    assert lost.startswith("Anki's SM-2 forecast this learner's answers better than FSRS-6")
    assert "Anki's SM-2 leads by 0.059 (99% paired interval: 0.040 to 0.070)" in lost
    unsure = next(blocks(replace(record, fsrs_lead=Interval(0.059, -0.01, 0.12))))
    assert unsure.startswith("This log cannot tell")
    assert "no interval" in next(blocks(replace(record, fsrs_lead=None)))


def test_one_card_gives_no_verdict(score, log):
    lead = score(log.assign(card_id=1))["fsrs_lead"]
    assert np.isfinite(lead["value"])
    assert lead["low"] is None


def test_only_a_fallback_is_called_one(record):
    assert clock(record).count("a fallback") == 2
    half = clock(replace(record, day_start_from="file", timezone_from="guess"))
    assert "04:00 (from the file), in the time zone UTC (a fallback, guessed" in half
    assert half.endswith("give --timezone.")
    known = clock(replace(record, day_start_from="option", timezone_from="file"))
    assert "fallback" not in known
    assert "--" not in known


@pytest.mark.parametrize(("rating", "outcome"), [(3, "recalled"), (1, "forgotten")])
def test_a_log_with_one_outcome_names_no_winner(score, cli, log, tmp_path, rating, outcome):
    for model in score(log.assign(review_rating=rating))["models"]:
        assert [name for name, m in model["metrics"].items() if m["value"] is None] == ["auc"]
    done = cli("score", tmp_path / "log.csv")
    assert done.out.startswith("This log cannot say whether FSRS or Anki's SM-2")
    assert f"Every scored review was {outcome}" in done.out
    assert "AUC is undefined" in done.out
    assert "Scoring" in done.err


def test_one_lapse_in_thousands_is_not_printed_as_none(record):
    assert "99.96% were recalled" in list(blocks(replace(record, recalled=0.9996)))[2]
