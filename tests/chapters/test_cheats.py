import pytest

from srslib import InputError
from tests.conftest import Page

SMALL = {"sample_size": 4000}


def test_the_verdicts_hold_with_other_luck():
    page = Page("cheats", seed=7, **SMALL)
    assert page.figures["theory.even-odds.squared.bet-0-95"].value == pytest.approx(0.4525)
    assert page.verdict("theory.even-odds") == "contradicted"
    assert page.verdict("theory.normalising-sifts") == "contradicted"
    assert page.verdict("theory.normalised-cap") == "partly supported"
    assert page.verdict("theory.uniform-population") == "true by definition"
    assert "seed 7" in page.figures["theory.gamed.perfect.auc"].method


def test_a_verdict_follows_the_code_and_the_data(bench):
    edits = {'"Always 0.999": 0.999': '"Always 0.999": 0.2'}
    page = Page("cheats", edits, source=bench.folder, **SMALL)
    assert page.verdict("theory.cheat-beats-imperfect") == "contradicted"
    assert page.verdict("theory.gamed") == "partly supported"
    assert page.verdict("theory.normalising-sifts") == "supported"


def test_a_sample_that_is_too_small_is_refused():
    with pytest.raises(InputError, match="sample_size"):
        Page("cheats", sample_size=10)
