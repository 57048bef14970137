from collections import Counter

import pytest
from msgspec import structs

from srslib.audit import errata, later
from srslib.records import Context
from srslib.topics import catalogue
from srslib.topics.benchmark.edition import MIRROR_CAVEAT, Benchmark
from srslib.topics.later import Standings


@pytest.fixture(scope="module")
def record():
    return Context.of().record


@pytest.fixture(scope="module")
def figures(record):
    context = Context.of(record=record)
    words = ("result", "wins", "meaning", "audit", "later", "post")
    return {i: f for word in words for i, f in catalogue.figures(context, word).items()}


@pytest.mark.slow
def test_every_figure_about_anki_has_the_caveat_and_no_other_does(figures):
    faulty = {name for name, figure in figures.items() if "faulty" in " ".join(figure.caveats)}
    assert faulty == {name for name in figures if "anki" in name}
    assert figures["wins.fsrs-5.over.anki-dry-run.log-loss"].text == "99.29%"
    assert figures["audit.cells.unchecked"].caveats == (MIRROR_CAVEAT,)


@pytest.mark.slow
def test_no_two_figures_of_the_benchmark_share_a_title(figures):
    assert [title for title, n in Counter(f.title for f in figures.values()).items() if n > 1] == []


@pytest.mark.parametrize("form", ["text", "bibtex", "json"])
def test_a_citation_carries_the_caveat(cli, form):
    assert "faulty model" in cli("cite", "result.anki.log-loss.mean", "--format", form).out


def test_an_erratum_follows_the_blob_and_not_the_name(record):
    anki = record.file("Anki")
    files = [structs.replace(anki, name="Renamed"), structs.replace(anki, blob="0" * 40)]
    bench = Benchmark(structs.replace(record, files=files))
    assert bench.mean("Renamed", "AUC").caveats == errata.caveats([anki.blob]) != ()
    assert bench.mean("Anki", "AUC").caveats == ()


def test_a_later_cell_has_the_caveat_only_if_it_comes_from_the_faulty_file(record):
    tables = Context.of().later
    cells = {"LogLoss": later.Printed("0.5129"), "AUC": later.Printed("0.7000")}
    tables.rows.append(later.Row("Anki-SM-2 trainable", False, cells))
    standings = Standings(record, later.match(tables, record))
    assert [len(standings.printed("Anki-SM-2 trainable", m).caveats) for m in cells] == [1, 0]


def test_a_variant_is_named_in_full_with_no_row_or_an_ambiguous_one(bench):
    bench.model("Anki", 0.5)
    bench.model("Anki-dry-run", 0.6)
    for rows in ({"AVG": "AVG"}, {"Anki": "Anki-dry-run"}):
        bench.readme(rows)
        labels = Benchmark(bench.record()).labels
        assert [labels[name] for name in ("SM2", "Anki", "Anki-dry-run")] == [
            "SM-2",
            "Anki-SM-2 trainable",
            "Anki default param.",
        ]
