import pytest

from srslib import InputError
from srslib.citing.catalogue import Catalogue
from tests.conftest import Page

QUICK = {"hours": 3, "seeds": 3}
MASTERED = 'top_deck.pivot_table("recalls", "arrival", "seed") / hours'
SIMULATED_RATES = '"simulation": [best_rate(mastered) for mastered in by_{}.values()]'


def mastering(rule):
    """An edit: every seed masters what the rule gives for a ``load``, in critical rates."""
    return {
        MASTERED: "pd.DataFrame({seed: [HOUR * critical * (" + rule + ") for load in loads] "
        "for seed in range(seeds)}, HOUR * critical * np.array(loads))"
    }


@pytest.fixture(scope="module")
def page():
    return Page("queue")


@pytest.mark.slow
def test_linearity_is_inconclusive_since_the_interval_straddles_the_limit(page):
    bend = page.figures["queue.bend.simulation"]
    assert bend.low < 4 / 3 < bend.value < bend.high
    assert page.verdict("survey.queue-budget") == "inconclusive"
    assert "cannot tell" in page.text


@pytest.mark.slow
def test_the_other_verdicts(page):
    for claim in ("collapse", "difficulty", "approximation", "order"):
        assert page.verdict(f"survey.queue-{claim}") == "supported"
    assert "we dropped a second" in page.claims["survey.queue-approximation"].note


def test_the_twenty_hour_figures_are_retired_with_their_last_values():
    figure = Catalogue({}).get("queue.peak-throughput")
    assert (figure.value, figure.retired) == (pytest.approx(32.575), True)
    assert figure.replaced_by == "queue.ten-hours.peak-throughput"


def test_a_learner_who_never_collapses_fails_the_claims():
    page = Page("queue", mastering("min(load, 1)"), **QUICK)
    for claim in ("collapse", "approximation", "order"):
        assert page.verdict(f"survey.queue-{claim}") == "contradicted"
    assert page.verdict("survey.queue-budget") == "supported"  # the approximation's bend, no noise
    assert "no tipping point" in page.text


def test_a_bent_rise_and_a_flat_rate_fail_their_claims():
    edits = mastering("load**2 if load < 0.7 else 0.1") | {
        "return (highest - middle) /": "return 2 * (highest - middle) /",
        SIMULATED_RATES.format("difficulty"): '"simulation": 1',
    }
    page = Page("queue", edits, **QUICK)
    for claim in ("collapse", "budget", "difficulty"):
        assert page.verdict(f"survey.queue-{claim}") == "partly supported"
    assert "the rise is not straight" in page.text


def test_a_best_rate_at_the_end_of_the_search_settles_nothing():
    page = Page("queue", mastering("load"), **QUICK)
    for claim in ("budget", "difficulty"):
        assert page.verdict(f"survey.queue-{claim}") == "not checkable at this commit"
    assert "may lie beyond it" in page.text


def test_one_seed_is_refused_since_it_gives_no_interval():
    with pytest.raises(InputError, match="2 seeds"):
        Page("queue", seeds=1)
