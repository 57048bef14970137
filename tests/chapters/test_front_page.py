"""The two pages that only read the other chapters."""

import re
from collections import Counter

import nbformat
import pytest

from srslib.citing.catalogue import Catalogue
from tests.conftest import ROOT, Page


@pytest.fixture(scope="module")
def front():
    return Page("index")


def test_the_front_page_is_a_short_paper(front):
    cells = nbformat.read(ROOT / "book/index.ipynb", as_version=4).cells
    written = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(re.sub("<[^>]*>", "", written).split()) + len(front.text.split()) <= 900
    assert 1 <= len(front.charts) <= 3
    assert {"SM-2", "FSRS-5"} <= set(front.charts[0].chart.data.model)


def test_the_readmes_findings_are_the_front_pages(front):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    findings = readme.partition("## What it finds")[2].partition("## Limits")[0]
    drawn = " ".join(f"{value:.3f}" for value in front.charts[0].chart.data.value)
    numbers = set(re.findall(r"−?\d+\.\d+%?|−?\d+%|\b1\d\d\b", findings))
    assert len(numbers) > 10
    assert [n for n in numbers if n not in f"{front.text} {drawn}"] == []
    picture = (ROOT / "docs/gap.svg").read_text(encoding="utf-8")
    assert all(f">{number}<" in picture for number in drawn.split())


def test_the_ledger_has_a_line_and_an_entry_for_each_claim_and_counts_definitions_apart():
    page, claims = Page("claims"), Catalogue({}).claims()
    assert len({claim.id for claim in claims}) == len(claims) > 68
    for claim in claims:
        assert page.markup.index(f'href="#{claim.id}"') < page.markup.index(f'id="{claim.id}"')
    definitions = Counter(claim.verdict for claim in claims)["true by definition"]
    assert f"Apart from those, {definitions} are true by definition" in page.text
