"""The notebooks assert that SymPy agrees with this code. Here is what their prose and rules say."""

import subprocess
import sys

import numpy as np
import pytest

from srslib import InputError
from srslib.book.simulated import grid
from srslib.book.text import citable_if
from srslib.citing import Verdict
from srslib.citing.claims import JUDGES
from srslib.records import Context
from srslib.topics.scoring import (
    basis,
    cheat_claims,
    cheats,
    cross,
    cross_claims,
    expected,
    penalties,
)
from srslib.topics.scoring.learner import adversary, simulate
from srslib.topics.scoring.penalties import PENALTIES


def test_only_two_penalties_and_one_exponent_are_proper():
    proper = [name for name, penalty in PENALTIES.items() if penalties.is_proper(penalty)]
    assert proper == ["squared", "logarithmic"]
    assert expected.proper_exponents() == [2]


@pytest.mark.parametrize("name", ["squared", "logarithmic"])
def test_a_sure_bet_gets_the_limit_of_its_normalised_penalty(name):
    assert penalties.normalised(PENALTIES[name], [1, 0], [1, 1], [1, 1]).tolist() == [0, 1]


def test_the_adversary_does_not_see_the_outcome_that_it_bets_on():
    learner = simulate(800, seed=0)
    flipped = np.append(learner.recalled[:400], 1 - learner.recalled[400:])
    bets = [adversary(outcomes, [learner.truth])[:401] for outcomes in (learner.recalled, flipped)]
    assert (bets[0] == bets[1]).all()


@pytest.mark.slow
def test_what_the_chapters_say_of_their_simulations():
    standings = cross.tournament(cross.CITABLE)[1]
    assert standings["universal-metric"].idxmin() == "adversary"
    assert set(standings.drop(columns="universal-metric").idxmax()) == {"adversary"}
    last = standings.drop("adversary").idxmax()[["universal-metric", "log-loss", "brier-score"]]
    assert last.tolist() == ["constant", "constant", "ladder"]
    assert cross.sharpness(cross.CITABLE).idxmax() == "universal-metric"
    refereed = cross.fixed_referees(cross.CITABLE)
    np.testing.assert_allclose(refereed.loc["parrot"], refereed.loc["perfect"])
    gamed, normalised = cheats.gamed(cheats.CITABLE), cheats.normalised(cheats.CITABLE)
    assert set(gamed[["log-loss", "brier-score"]].idxmin()) == {"perfect"}
    assert (normalised.loc["always-0-999"] < normalised.loc["perfect"]).all()
    assert (normalised.loc["constant"] > normalised.loc["perfect"]).all()
    fit = cross.fit(cross.CITABLE)
    assert fit["universal-metric"][0] < fit["universal-metric"][0.1]
    assert fit["log-loss"].idxmin() == 2
    assert np.count_nonzero(np.diff(np.sign(np.diff(fit["log-loss"])))) == 1


@pytest.mark.slow
def test_the_schedule_moves_the_constant_bet_past_models_of_memory():
    places = cross.by_schedule(cross.CITABLE)["log-loss"].rank()
    assert set(places.loc["perfect"]) == {1}
    assert places.loc["constant", ["doubling", "tailored"]].tolist() == [6, 3]
    assert places.drop("constant").rank().nunique(axis=1).max() == 1


@pytest.mark.slow
def test_rmse_bins_is_not_the_average_error(monkeypatch):
    errors = cheats.binned(cheats.CITABLE)
    noisy, hopeful = errors.loc["noisy"], errors.loc["hopeful"]
    assert noisy["rmse-bins"] < hopeful["average-error"] < hopeful["rmse-bins"]
    assert hopeful["rmse-bins"] < noisy["average-error"]
    assert cheat_claims.is_average_error(Context()).verdict == Verdict.CONTRADICTED
    errors["rmse-bins"] = 1.1 * errors["average-error"]
    monkeypatch.setattr(cheats, "binned", lambda settings: errors)
    assert cheat_claims.is_average_error(Context()).verdict == Verdict.SUPPORTED


@pytest.mark.slow
@pytest.mark.parametrize("chapter", ["expected-metric", "cheats", "cross-comparison"])
def test_a_chapter_runs_on_other_settings_and_says_so(run_chapter, chapter):
    prose = run_chapter(chapter, seed=7, sample_size=basis.FEWEST_REVIEWS + 1)
    assert "the numbers have no citations" in prose
    assert "figures.html#theory." not in prose


@pytest.mark.slow
def test_a_derivation_catches_a_wrong_penalty_in_the_library(run_chapter, monkeypatch):
    monkeypatch.setitem(PENALTIES, "fourth-power", lambda error: error**6)
    with pytest.raises(AssertionError):
        run_chapter("expected-metric")


@pytest.mark.slow
def test_the_verdicts_on_the_text():
    claims = [judge(Context.of()) for name, judge in JUDGES.items() if name.startswith("theory.")]

    def having(verdict):
        return {claim.id.removeprefix("theory.") for claim in claims if claim.verdict == verdict}

    refuted = {"even-odds", "cheat-beats-perfect", "normalising-sifts", "transitive"}
    assert having(Verdict.CONTRADICTED) == refuted
    assert having(Verdict.PARTLY) == {
        "peak",
        "normalised-cap",
        "dilution",
        "weeds-out",
        "intervals",
    }
    assert having(Verdict.OUTSIDE) == {"typical-penalty", "league", "fitted-ratio"}
    assert not having(Verdict.NOT_CHECKABLE)
    untested = {c.id for c in claims if c.verdict == Verdict.SUPPORTED and not c.conditions}
    assert untested == {"theory.reflexive", "theory.symmetric", "theory.uniform-population"}


@pytest.mark.parametrize(
    ("judge", "replaced", "verdict"),
    [
        (expected.murakowski, "logarithmic", Verdict.CONTRADICTED),
        (expected.perfect_metric, "signed", Verdict.CONTRADICTED),
        (expected.expected_values, "squared", Verdict.CONTRADICTED),
        (expected.peak, "fourth-power", Verdict.SUPPORTED),
        (cheat_claims.cheat_beats_perfect, "squared", Verdict.PARTLY),
        (cheat_claims.normalised_cap, "logarithmic", Verdict.SUPPORTED),
    ],
)
def test_a_rule_about_a_penalty_turns_with_the_penalty(monkeypatch, judge, replaced, verdict):
    assert judge(Context()).verdict != verdict
    monkeypatch.setitem(PENALTIES, replaced, np.abs)
    assert judge(Context()).verdict == verdict


def test_contests_that_form_no_cycle_would_support_transitivity(monkeypatch):
    monkeypatch.setattr(cross, "CYCLE", {"a": (0.5,) * 3, "b": (0.6,) * 3, "c": (0.7,) * 3})
    assert cross_claims.transitive(Context.of()).conditions[0].held


def test_the_claim_about_the_benchmark_follows_its_files(bench):
    def verdict():
        return cheat_claims.cheat_beats_imperfect(Context(record=bench.record())).verdict

    bench.model("AVG", 0.2)
    assert verdict() == Verdict.SUPPORTED
    bench.model("AVG", 2.0)
    assert verdict() == Verdict.CONTRADICTED
    bench.path("AVG").unlink()
    assert verdict() == Verdict.NOT_CHECKABLE


def test_a_new_label_changes_no_id(monkeypatch):
    before = expected.figures(Context())
    monkeypatch.setitem(basis._LABELS, "hopeful", "Optimist")
    after = expected.figures(Context())
    assert after.keys() == before.keys()
    assert "Optimist" in after["theory.brier.hopeful.brier-score"].title


def test_other_settings_give_other_numbers_that_link_to_no_citation(capsys):
    def page(settings):
        figures = citable_if(settings == expected.CITABLE, expected.figures(Context(), settings))
        return grid(figures, "theory.brier", "Forecaster", "Parts").data

    assert page(basis.Settings.checked(1, 200_000)).count("figures.html#theory.brier.") == 12
    assert not capsys.readouterr().out
    other = page(basis.Settings.checked(0, "4000"))
    assert "figures.html" not in other
    assert "0.0773" not in other
    assert capsys.readouterr().out


@pytest.mark.parametrize(("seed", "size"), [(-1, 4000), (1.5, 4000), (1, 10), (1, "many")])
def test_a_bad_setting_is_named(seed, size):
    with pytest.raises(InputError, match="seed" if size == 4000 else "sample_size"):
        basis.Settings.checked(seed, size)


@pytest.mark.slow
def test_the_topics_need_neither_sympy_nor_altair():
    modules = "scoring.expected", "scoring.cheat_claims", "scoring.cross_claims", "sm17.claims"
    script = f"import sys, {', '.join(f'srslib.topics.{m}' for m in modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "altair"} & set(loaded)
