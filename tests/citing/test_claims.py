import pytest

from srslib.citing import Ruling, Verdict


@pytest.mark.parametrize(
    ("outcomes", "essential", "verdict"),
    [
        ([True, True], False, Verdict.SUPPORTED),
        ([True, False], False, Verdict.PARTLY),
        ([True, False], True, Verdict.CONTRADICTED),
        ([False, False], False, Verdict.CONTRADICTED),
    ],
)
def test_a_verdict_follows_from_the_conditions(outcomes, essential, verdict):
    ruling = Ruling()
    for held in outcomes:
        ruling.test("It is so.", held, essential=essential)
    assert ruling.verdict == verdict
    ruling.about_other_data = True
    assert ruling.verdict == (verdict if all(outcomes) else Verdict.DIFFERENT)
    ruling.show(None, "a file")
    assert ruling.verdict == Verdict.NOT_CHECKABLE


def test_a_rule_that_tests_nothing_gives_no_verdict():
    with pytest.raises(ValueError, match="must test something"):
        _ = Ruling().verdict
