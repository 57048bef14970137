"""The manual's new chapter, made of its own code blocks."""

import re

import nbformat
import pytest

from srslib.citing import chapters
from tests.conftest import ROOT


@pytest.fixture
def sizes(tmp_path):
    manual = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    cells = [nbformat.v4.new_code_cell(c) for c in re.findall(r"(?s)```python\n(.*?)```", manual)]
    cells[0].metadata.tags = ["parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "sizes.ipynb")
    return chapters.Notebook(tmp_path / "sizes.ipynb")


def test_it_gives_figures_and_a_verdict_from_a_source(sizes, bench):
    findings = chapters.run(sizes, {"source": bench.folder})[0]
    leads = {figure.id: figure.value for figure in findings.figures}
    assert leads["sizes.fsrs-5.over.sm2.larger"] == pytest.approx(0.35, abs=0.03)
    assert [claim.verdict for claim in findings.claims] == ["supported"]


def test_it_builds_with_no_source(sizes):
    findings, outputs = chapters.run(sizes, {})
    assert [claim.verdict for claim in findings.claims] == ["not checkable at this commit"]
    assert "This run cannot say" in outputs[0].data
