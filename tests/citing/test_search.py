"""Finding a figure by words, in the stored catalogue."""

import re

import pytest

from srslib.citing import search
from srslib.citing.catalogue import Catalogue
from srslib.citing.claims import Claim
from srslib.citing.model import Figure
from tests.citing.questions import HELD_OUT, MEAN, QUESTIONS, TUNED, WINS


@pytest.fixture(scope="module")
def index():
    catalogue = Catalogue({})
    return search.index(catalogue.figures().values(), catalogue.claims())


def misses(index, questions):
    firsts = {question: "".join(search.search(index, question)[0][:1]) for question in questions}
    return {q: first for q, first in firsts.items() if not re.fullmatch(questions[q], first)}


def test_the_figure_that_was_asked_for_comes_first(index):
    assert misses(index, QUESTIONS) == {}
    assert misses(index, dict(list(TUNED.items())[:7])) == {}


@pytest.mark.parametrize(("questions", "allowed"), [(TUNED, 3), (HELD_OUT, 4)])
def test_the_fifty_questions_keep_their_scores(index, questions, allowed):
    assert len(missed := misses(index, questions)) <= allowed, missed


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("{} win rate against {}", "wins.{}.over.{}.log-loss"),
        ("win rate of {} over {} by RMSE (bins)", "wins.{}.over.{}.rmse-bins"),
        ("how often does {} beat {}", "wins.{}.over.{}.log-loss"),
        ("{} is worse than {}", "wins.{1}.over.{0}.log-loss"),
        ("{} has a higher log loss than {}", "wins.{1}.over.{0}.log-loss"),
        ("{} minus {}", "gap.{}.minus.{}.log-loss"),
        ("gap in log loss between {} and {}", "gap.{}.minus.{}.log-loss"),
    ],
)
def test_the_model_named_first_is_the_subject(index, words, answer):
    ids = {"FSRS-5": "fsrs-5", "FSRS-4.5": "fsrs-4-5", "SM-2": "sm2", "GRU-P": "gru-p"}
    ids |= {"FSRS-5 default": "fsrs-5-dry-run", "GRU": "gru"}
    others = [("FSRS-5", other) for other in list(ids)[1:5]] + [("GRU", "GRU-P")]
    for pair in others + [pair[::-1] for pair in others]:
        ranked, is_partial = search.search(index, words.format(*pair))
        assert (ranked[0], is_partial) == (answer.format(*map(ids.get, pair)), False), pair


def figure(figure_id, title="Win rate", value=0.5, **fields):
    return Figure(id=figure_id, title=title, value=value, origin="recomputed", method="", **fields)


def test_of_equals_a_headline_on_the_benchmark_comes_first_and_a_retired_one_last():
    users = "the benchmark's users"
    figures = [
        figure("a.retired", measured_on=users, retired=True),
        figure("a.learner", measured_on="one learner's log", headline=True),
        figure("a.side", measured_on=users),
        figure("a.main", measured_on=users, headline=True),
    ]
    ranked, _ = search.search(search.index(figures), "superiority")
    assert ranked == [figure.id for figure in reversed(figures)]


def test_a_quoted_percentage_finds_the_figure_that_answers_its_claim():
    figures = [figure("a.chance", value=0.995, format=".1%"), figure("a.answer", format=".1%")]
    claim = Claim(id="a.b", statement="For 99.5%.", source="", evidence="", figures=["a.answer"])
    assert search.search(search.index(figures, [claim]), "99.5%")[0] == ["a.answer", "a.chance"]


def test_the_reverse_of_what_was_asked_is_only_a_partial_match():
    index = search.index([figure("a.b", "Lead of FSRS-6 against SM-17")])
    assert search.search(index, "FSRS-6 against SM-17") == (["a.b"], False)
    assert search.search(index, "SM-17 against FSRS-6") == (["a.b"], True)


def test_an_end_of_a_range_brings_the_other_unless_its_id_is_given():
    ends = [figure("a.least", "Lowest saving"), figure("a.most", "Highest saving")]
    index = search.index([ends[1], figure("b.most", "Highest saving of all kinds"), ends[0]])
    assert search.search(index, "highest saving") == (["a.least", "a.most", "b.most"], False)
    assert search.search(index, "a.most") == (["a.most"], False)


def test_cite_prints_both_ends_of_a_range(cli):
    low, high = cli("cite", "fewer reviews", "--format", "json").json()
    assert high["id"] == low["id"].replace(".least", ".most")
    assert low["value"] < high["value"]


def test_cite_prints_the_best_match_and_what_each_was_measured_on(cli):
    done = cli("cite", "SM-2's", "log", "loss")
    assert (done.out, "--all lists them" in done.err) == (cli("cite", MEAN).out, True)
    assert "Measured on the benchmark's users" in done.out
    assert cli("cite", "win rate", "--all").out.split("\n")[0].split("\t")[::3] == [
        WINS,
        "the benchmark's users",
    ]


@pytest.mark.parametrize("options", [[], ["--all"], ["--format", "latex"]])
def test_cite_gives_no_answer_for_a_partial_match(cli, options):
    done = cli("cite", "SM-2 log loss please", *options)
    assert (done.status, done.out, "partial match" in done.err) == (2, "", True)
    assert done.err.splitlines()[1].startswith(MEAN)
