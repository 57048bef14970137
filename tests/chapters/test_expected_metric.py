import pytest

from srslib import InputError
from tests.conftest import Page

CLAIMS = ["expected-values", "peak", "murakowski", "exponent-two"]


def verdicts(page):
    return [page.verdict(f"theory.{name}") for name in CLAIMS]


def test_only_two_penalties_and_one_exponent_are_proper():
    page = Page("expected-metric")
    assert "that holds for the squared and the logarithmic." in page.text
    assert page.figures["theory.proper-exponent"].value == 2
    assert page.figures["theory.expected.logarithmic.at-0-9"].text == "0.3251"
    assert verdicts(page) == ["supported", "partly supported", "supported", "supported"]
    for name in ("perfect", "hopeful", "constant"):
        score, reliability, resolution, uncertainty = (
            page.figures[f"theory.brier.{name}.brier-{part}"].value
            for part in ("score", "reliability", "resolution", "uncertainty")
        )
        assert score == pytest.approx(reliability - resolution + uncertainty)


def test_the_verdicts_turn_with_the_penalties():
    formulas = ["((1 - B) ** 2, B**2)", "(-sp.log(B), -sp.log(1 - B))", "((1 - B) ** 4, B**4)"]
    page = Page("expected-metric", dict.fromkeys(formulas, "(1 - B, B)"), seed=7, sample_size=2001)
    assert verdicts(page) == ["contradicted", "supported", "contradicted", "contradicted"]
    assert page.figures["theory.expected.squared.at-0-9"].text == "0.1800"


@pytest.mark.parametrize("chapter", ["expected-metric", "cross-comparison"])
@pytest.mark.parametrize("setting", [{"seed": -1}, {"seed": 1.5}, {"sample_size": "many"}])
def test_a_bad_setting_is_named(chapter, setting):
    with pytest.raises(InputError, match="seed and sample_size must be"):
        Page(chapter, **setting)
