import csv
import io
from collections import Counter

import pytest
from pybtex.database import parse_string

from srslib.figures import Figure, Findings, Verdict, citation
from srslib.records import Context
from srslib.topics import catalogue
from srslib.topics.benchmark import meaning

# People cite these. An id may be added, but none may go or change its meaning.
STABLE = {
    "audit.cells.reproduced": "183",
    "audit.spells": "25",
    "data.users": "9,999",
    "result.sm2.log-loss.mean": "0.72204",
    "result.sm2.log-loss.weighted-mean": "0.54657",
    "result.sm2.log-loss.median": "0.57687",
    "result.anki.ici.mean": "0.09629",
    "result.avg.auc.mean": "0.49970",
    "published.fsrs-5.auc.mean": "0.699",
    "published.row-fsrs-5-deck.auc.mean": "0.694",
    "wins.fsrs-5.over.anki-dry-run.log-loss": "99.29%",
    "gap.fsrs-5.minus.sm2.log-loss": "−0.36621",
    "rank.gru-p-short.log-loss": "1",
    "meaning.entropy-at-90": "0.3251",
    "meaning.forecast-for-gap.0-376": "0.495",
    "meaning.forecast-for-gap.0-0016": "0.882",
    "theory.expected.squared.at-0-97": "0.0291",
    "schedulers.scored": "5,230",
}


@pytest.fixture(scope="module")
def everything():
    context = Context.of()
    return Findings(list(catalogue.figures(context).values()), catalogue.claims(context))


def test_ids_keep_their_meaning(everything):
    assert {name: everything[name].text for name in STABLE} == STABLE


def test_no_id_stands_for_two_numbers(everything):
    cited = [figure for claim in everything.claims for figure in claim.ours]
    values = {(figure.id, figure.value) for figure in everything.figures + cited}
    assert Counter(name for name, _ in values).most_common(1)[0][1] == 1
    assert len({claim.id for claim in everything.claims}) == len(everything.claims)


def test_every_kind_of_id_can_be_looked_up(everything):
    kinds = {figure.id.partition(".")[0]: figure for figure in everything.all_figures()}
    for figure in kinds.values():
        assert catalogue.Catalogue(Context.of()).find(figure.id) == figure


def test_a_recomputed_figure_names_its_inputs(everything):
    assert all(f.inputs for f in everything.all_figures() if f.origin in ("recomputed", "quoted"))


def test_the_verdicts_on_the_text_and_the_queue(everything):
    by_verdict = {v: {c.id for c in everything.claims if c.verdict == v} for v in Verdict}
    assert {"theory.murakowski", "survey.queue-collapse"} <= by_verdict[Verdict.SUPPORTED]
    assert "popular.fewer-reviews" in by_verdict[Verdict.NOT_MEASURED]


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
