"""What must hold of every stored figure, and of its citations."""

import csv
import html
import io
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt
from pybtex.database import parse_string

from srslib.citing import citation
from srslib.citing.catalogue import Catalogue
from srslib.citing.model import Figure
from srslib.citing.verdicts import verify
from tests.citing.questions import MEAN, WINS


@pytest.fixture(scope="module")
def figures():
    return Catalogue({}).figures()


@pytest.fixture(scope="module")
def current(figures):
    return [figure for figure in figures.values() if not figure.retired]


def test_no_two_figures_share_a_title(current):
    assert [title for title, uses in Counter(f.title for f in current).items() if uses > 1] == []


def test_a_figure_says_where_it_comes_from(current):
    assert [f.id for f in current if not (f.measured_on and "#cell-" in f.cell)] == []
    assert [f.id for f in current if f.origin == "recomputed" and not f.inputs] == []


def test_every_id_and_every_heir_can_be_looked_up(figures):
    catalogue = Catalogue({})
    assert [name for name, figure in figures.items() if catalogue.get(name) != figure] == []
    assert {figure.replaced_by for figure in figures.values()} - {"", *figures} == set()


def test_cite_takes_several_ids(cli):
    entries = cli("cite", MEAN, WINS, "--format", "json", "--site-url", "https://a.org").json()
    assert [entry["id"] for entry in entries] == [MEAN, WINS]
    assert entries[1]["cell"].startswith("https://a.org/book/who-wins.html#cell-")
    assert (entries[1]["measured_on"], entries[1]["retired"]) == ("the benchmark's users", False)
    macro = rf"\csname srslib:{WINS}\endcsname{{99.62\%}}"
    assert macro in cli("cite", MEAN, WINS, "--format", "latex").out
    assert cli("cite", "zzz").status == cli("cite", MEAN, "result.no.such").status == 2


def test_every_bibtex_entry_has_a_year_and_is_ascii(figures):
    for entry in map(citation.bibtex, figures.values()):
        assert entry.isascii(), entry
        assert re.search(r"year = \{20\d\d\}", entry), entry


@pytest.mark.parametrize("name", citation.FORMATS)
def test_every_kind_of_citation_is_read_back(figures, current, name, tmp_path):
    kinds = {(f.cell, f.format, f.interval, f.value < 0, f.caveats): f for f in current}
    paper = tmp_path / ("paper.bib" if name == "bibtex" else "paper.md")
    paper.write_text("\n\n".join(map(citation.FORMATS[name], kinds.values())), encoding="utf-8")
    verdicts = verify([paper], figures.get, ids=figures)
    assert [verdict for verdict in verdicts if verdict.status != "holds" or verdict.note] == []
    assert [verdict.id for verdict in verdicts] == [figure.id for figure in kinds.values()]


def test_a_citation_carries_its_caveats(figures):
    for name, word in (("audit.cells.unchecked", "mirror"), ("result.anki.auc.mean", "Easy")):
        assert word in " ".join(figures[name].caveats)
        for write in citation.FORMATS.values():
            assert word in write(figures[name])
        assert word in citation.macros([figures[name]])


def test_an_id_follows_the_file_not_the_label(bench, cli):
    def figure():
        entry = cli("cite", MEAN, "--source", bench.folder, "--format", "json").json()
        return entry["value"], entry["inputs"]

    before = figure()
    bench.edit("| SM-2 |", "| Classic |")
    assert figure() == before


def test_text_stays_text_in_a_spreadsheet_in_bibtex_and_in_markdown():
    title = "=SUM(A1) } \\input{x} 5% & [a](b) <i>"
    figure = Figure(id="a.b", title=title, value=-0.5, origin="derived", method="@home")
    (row,) = csv.DictReader(io.StringIO(citation.as_csv([figure]).decode("utf-8-sig")))
    assert (row["title"], row["method"], row["value"]) == (f"'{title}", "'@home", "-0.5")
    (entry,) = parse_string(citation.bibtex(figure), "bibtex").entries.values()
    assert "\\input{" not in entry.fields["title"]
    assert "5\\% \\& [a]" in entry.fields["title"].replace("{[}", "[").replace("{]}", "]")
    shown = MarkdownIt().render(citation.markdown(figure))
    assert shown.startswith(f"<p>{html.escape(title)}: <a href")
