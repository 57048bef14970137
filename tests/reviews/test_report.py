import numpy as np
import pytest
from msgspec.structs import replace

from srslib import storage
from srslib.report.score import blocks, clock
from srslib.reviews.record import ANKI, FITTED_FSRS, Lead, load
from srslib.stats.interval import Interval


@pytest.fixture
def record():
    return load(storage.bundled("data") / "review-log.json")


def test_the_report_opens_with_fitted_fsrs_and_shows_the_defaults_beside_it(record):
    answer, limit, fitting, leads, *_ = blocks(record)
    assert answer.startswith("Fitted FSRS-6 forecast this learner's answers better than Anki's")
    assert "fitted FSRS-6 leads by 0.062 (99% paired interval: 0.048 to 0.077)" in answer
    assert "not a count of reviews saved" in limit
    assert "too short" not in fitting
    assert list(leads.rows[-1].values())[:2] == ["FSRS-6, default parameters", "0.4422"]


def test_the_answer_follows_the_interval(record):
    def opening(lead, **changes):
        leads = [Lead(FITTED_FSRS, ANKI, lead)]
        return next(blocks(replace(record, leads=leads, **changes)))

    swap = {FITTED_FSRS: ANKI, ANKI: FITTED_FSRS}
    models = [replace(s, model=swap.get(s.model, s.model)) for s in record.models]
    lost = opening(Interval(-0.062, -0.07, -0.04), models=models)
    assert lost.startswith("Anki's SM-2 forecast this learner's answers better than fitted FSRS-6")
    assert "Anki's SM-2 leads by 0.062 (99% paired interval: 0.040 to 0.070)" in lost
    assert opening(Interval(0.062, -0.01, 0.12)).startswith("This log cannot tell")
    assert "no interval" in opening(Interval(0.062))


def test_a_log_that_is_too_short_to_fit_says_so(cli, score, log, record, tmp_path):
    assert (
        score(log.sort_index()[:9].assign(review_rating=[3, 3, 1] * 3))["fsrs_fits"]
        == ["nothing"] * 5
    )
    report = cli("score", tmp_path / "log.csv").out
    assert "FSRS-6 with its default parameters" in report.splitlines()[0]
    assert "too short for Anki's optimiser" in report
    partly = replace(record, fsrs_fits=["nothing", "first stabilities", "all", "all", "all"])
    assert "in 1 of the 5 folds it kept the defaults, and in 1" in list(blocks(partly))[2]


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
    assert not done.err


def test_one_lapse_in_thousands_is_not_printed_as_none(record):
    assert "99.96% were recalled" in list(blocks(replace(record, recalled=0.9996)))[4]
