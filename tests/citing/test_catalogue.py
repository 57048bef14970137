import csv
import io
import re
from collections import Counter

import pytest
from pybtex.database import parse_string

from srslib.citing import Figure, Verdict, citation, mentions, search
from srslib.citing.model import MAKERS
from srslib.records import Context
from srslib.topics import catalogue
from srslib.topics.benchmark import meaning
from tests.citing.questions import MEAN, QUESTIONS, WINS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def figures():
    return catalogue.figures(Context.of())


@pytest.fixture(scope="module")
def claims():
    return catalogue.claims(Context.of())


def test_no_id_stands_for_two_numbers(figures, claims):
    made = [figure for make in MAKERS for figure in make(Context.of()).values()]
    shown = [figure for claim in claims for figure in claim.ours]
    assert [f.id for f in made + shown if f.value != figures[f.id].value] == []


def test_no_two_figures_share_a_title(figures):
    assert [t for t, uses in Counter(f.title for f in figures.values()).items() if uses > 1] == []


@pytest.mark.parametrize(("question", "first"), QUESTIONS.items())
def test_the_figure_that_was_asked_for_comes_first(figures, question, first):
    assert search.ranked(figures.values(), question)[0].id == first


def test_cite_takes_words_or_several_ids(cli):
    done = cli("cite", "SM-2's", "log", "loss")
    assert (done.out, "--all lists them" in done.err) == (cli("cite", MEAN).out, True)
    assert [entry["id"] for entry in cli("cite", MEAN, WINS, "--format", "json").json()] == [
        MEAN,
        WINS,
    ]
    macro = rf"\csname srslib:{WINS}\endcsname{{99.62\%}}"
    assert macro in cli("cite", MEAN, WINS, "--format", "latex").out
    assert cli("cite", "no such thing").status == cli("cite", MEAN, "result.no.such").status == 2


def test_every_bibtex_entry_has_a_year_and_is_ascii(figures):
    for entry in map(citation.bibtex, figures.values()):
        assert entry.isascii(), entry
        assert re.search(r"year = \{20\d\d\}", entry), entry


@pytest.mark.parametrize("form", [citation.text, citation.bibtex])
def test_every_kind_of_citation_is_read_back(figures, form, tmp_path):
    sample = [f for place, f in enumerate(figures.values()) if place < 100 or place % 20 == 0]
    paper = tmp_path / ("paper.bib" if form is citation.bibtex else "paper.md")
    paper.write_text("\n\n".join(map(form, sample)), encoding="utf-8")
    read = [(mention.id, mention.value) for mention in mentions.read(paper)]
    assert read == [(figure.id, figure.text.replace("−", "-")) for figure in sample]


def test_a_citation_carries_its_caveats(figures):
    for name, word in (("audit.cells.unchecked", "mirror"), ("result.anki.auc.mean", "Easy")):
        (caveat,) = figures[name].caveats
        assert word in caveat
        assert caveat in citation.text(figures[name])
        assert word in citation.bibtex(figures[name])
        assert word in citation.macros([figures[name]])


def test_every_kind_of_id_can_be_looked_up(figures):
    lookup = catalogue.Catalogue(Context.of())
    assert [name for name in figures if lookup.get(name) is None] == []


def test_a_recomputed_figure_names_its_inputs(figures):
    assert all(f.inputs for f in figures.values() if f.origin in ("recomputed", "quoted"))


def test_few_claims_are_left_unchecked(claims):
    assert sum(claim.verdict == Verdict.NOT_CHECKABLE for claim in claims) <= 8


def test_an_id_follows_the_file_not_the_label(bench):
    def figure():
        return catalogue.Catalogue(Context.of(record=bench.record())).find("result.sm2.auc.mean")

    before = figure()
    bench.edit("| SM-2 |", "| Classic |")
    assert (figure().value, figure().inputs) == (before.value, before.inputs)


@pytest.mark.parametrize("gap", [1e-6, 0.0016, 0.376, 3])
def test_both_equivalent_forecasts_cost_the_gap(gap):
    low, high = meaning.equivalent_forecasts(gap)
    assert low < 0.9 < high
    for forecast in (low, high):
        excess = meaning.expected_log_loss(forecast) - meaning.expected_log_loss(0.9)
        assert excess == pytest.approx(gap, rel=0.1 if gap > 1 else 1e-6)


def test_text_stays_text_in_a_spreadsheet_and_in_bibtex():
    title = "=SUM(A1) } \\input{x} 5% & more"
    figure = Figure(id="a.b", title=title, value=-0.5, origin="derived", method="@home")
    (row,) = csv.DictReader(io.StringIO(citation.as_csv([figure]).decode("utf-8-sig")))
    assert (row["title"], row["method"], row["value"]) == (f"'{title}", "'@home", "-0.5")
    (entry,) = parse_string(citation.bibtex(figure), "bibtex").entries.values()
    assert "\\input{" not in entry.fields["title"]
    assert "5\\% \\& more" in entry.fields["title"]
