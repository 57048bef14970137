import pytest

from srslib.book import Claim, Verdict


def claim(**more):
    return Claim(id="post.a", statement="It is so.", source="verbamor", evidence="rows", **more)


@pytest.mark.parametrize(
    ("outcomes", "essential", "verdict"),
    [
        ([True, True], False, Verdict.SUPPORTED),
        ([True, None], False, Verdict.INCONCLUSIVE),
        ([True, False], False, Verdict.PARTLY),
        ([True, False], True, Verdict.CONTRADICTED),
        ([False, False], False, Verdict.CONTRADICTED),
    ],
)
def test_a_verdict_follows_from_the_conditions(outcomes, essential, verdict):
    judged = claim()
    for held in outcomes:
        judged.test("It is so.", held, essential=essential)
    assert judged.verdict == verdict
    judged.about_other_data = True
    assert judged.verdict == (Verdict.DIFFERENT if False in outcomes else verdict)
    judged.show(None, "a file")
    assert judged.verdict == Verdict.NOT_CHECKABLE


def test_a_definition_is_counted_apart_and_can_still_fail():
    judged = claim(by_definition=True)
    assert judged.verdict == Verdict.DEFINITION
    judged.test("The formula gives it.", False)
    assert judged.verdict == Verdict.CONTRADICTED


def test_a_claim_that_tests_nothing_has_no_verdict():
    with pytest.raises(ValueError, match="tests nothing"):
        _ = claim().verdict
