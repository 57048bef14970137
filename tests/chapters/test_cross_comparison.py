import json

import numpy as np
import pytest

from srslib import metrics, records
from srslib.simulation import forecasters, simulate_learner
from tests.conftest import Page

SMALL = {"seed": 7, "sample_size": 4001}


@pytest.fixture(scope="module")
def stored():
    return Page("cross-comparison")


def held(page, name):
    return [condition.held for condition in page.claims[f"theory.{name}"].conditions]


def test_the_verdicts_on_the_text(stored):
    by_verdict = {}
    for claim in stored.claims.values():
        by_verdict.setdefault(claim.verdict.value, set()).add(claim.id.removeprefix("theory."))
    assert by_verdict == {
        "supported": {"optimisation"},
        "inconclusive": {"intervals"},
        "partly supported": {"debunks-constant", "weeds-out", "dilution"},
        "contradicted": {"transitive"},
        "true by definition": {"reflexive", "symmetric"},
        "outside the data": {"league", "fitted-ratio"},
    }
    assert held(stored, "debunks-constant") == [True, True, False, False]
    assert "would excuse 10 of the 10 pairs" in stored.text


def test_what_the_page_says_of_its_results(stored):
    for words in (
        "has a better mean score than 3 of 8 models of memory",
        "A beats B, B beats C and C beats A",
        "but A can beat B, B beat C and C beat A, and a purpose-built cheat beats perfect",
        "The adversary beats the truth",
        "in place 6 under Doubling and 3 under Tailored",
        "The others keep their order",
        "it dips at zero too",
        "Log loss has only one minimum",
    ):
        assert words in stored.text
    for referee in ("blind", "noisy", "ladder"):
        parrot, perfect = (
            stored.figures[f"theory.referee.{name}.score-under-{referee}"].value
            for name in ("parrot", "perfect")
        )
        assert parrot == pytest.approx(perfect)
    a_under_b = np.sqrt((2 * 0.02**2 + 0.06**2) / 3)
    assert stored.figures["theory.cycle.a-under-b"].value == pytest.approx(a_under_b)


def test_the_pages_metric_is_the_librarys(stored):
    learner = simulate_learner(200_000, 3)
    matrix = metrics.cross_comparison(learner.recalled, forecasters(learner, 3))
    for player, score in matrix.noisy.items():
        figure = stored.figures[f"theory.referee.{player}.score-under-noisy"]
        assert figure.value == pytest.approx(score)


def test_the_adversary_does_not_see_the_outcome_that_it_bets_on():
    line = "field = bets.assign(Adversary=adversary(recalled, bets))"
    flipped = "adversary(recalled.where(recalled.index < 400, 1 - recalled), bets)"
    agreeing = f"(field.Adversary == {flipped}).cummin().sum()"
    count = f'chapter.figure("test.agreeing", "Bets", {agreeing}, SIMULATED)'
    page = Page("cross-comparison", {line: f"{line}\n{count}"}, **SMALL)
    assert 400 < page.figures["test.agreeing"].value < 500


def test_the_rules_can_go_the_other_way(tmp_path):
    record = json.loads(records.stored_path("sm17").read_bytes())
    for match in record["um"]:
        match["value"] += match["player"] == "AVG"
    (tmp_path / "worse.json").write_text(json.dumps(record))
    edits = {
        "[0.56, 0.64, 0.4]": "[0.5] * 3",
        "[0.4, 0.56, 0.64]": "[0.6] * 3",
        "[0.64, 0.4, 0.56]": "[0.7] * 3",
        "Adversary=adversary(recalled, bets)": "Adversary=0.01",
        "modelled_recall(learner, effect)": "modelled_recall(learner, effect + 1)",
        "[stability, np.rint(10 * learner.truth)]": "np.zeros(len(learner))",
    }
    page = Page("cross-comparison", edits, sm17_path=tmp_path / "worse.json", sample_size=20_000)
    assert held(page, "transitive") == [True, True]
    assert held(page, "debunks-constant")[2:] == [True, True]
    assert page.verdict("theory.weeds-out") == "supported"
    assert page.verdict("theory.optimisation") == "contradicted"
    assert page.verdict("theory.intervals") == "contradicted"
    assert "A can beat B" not in page.text
    assert "beats perfect forecasts" not in page.text


def test_a_record_with_no_universal_metric_leaves_the_claim_unchecked(tmp_path):
    record = json.loads(records.stored_path("sm17").read_bytes())
    (tmp_path / "bare.json").write_text(json.dumps(record | {"um": [], "um_plus": [], "cells": []}))
    page = Page("cross-comparison", sm17_path=tmp_path / "bare.json", **SMALL)
    assert page.verdict("theory.debunks-constant") == "not checkable at this commit"
    assert page.text.count("Not in this run") == 3
