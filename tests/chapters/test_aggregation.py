import json
import re
import textwrap

import numpy as np
import pytest

from tests.conftest import ROOT, Page
from tests.synthetic import Synthetic

TO_A_MEDIAN = {"scores.mean()": "scores.median()"}
WORKED = "aggregation.worked.sm2.log-loss.plain"


@pytest.fixture(scope="module")
def stored():
    return Page("aggregation")


def test_the_pinned_commit(stored):
    assert "the plain mean under “Unweighted”: that fits 183 of 186" in stored.text
    assert "more often, 126 times against 104" in stored.text
    assert "a simpler formula prints the same ± more often" in stored.text
    assert "plain mean is 0.72204, which rounds to the printed 0.72" in stored.text
    assert "in 42 cells, and the normal interval in 31" in stored.text
    assert "gives the same ends" in stored.text
    assert "Cohort 2 10,000 519,296,315" in stored.text
    assert "/raw/399354168d2924898b49babdc6104a33948c76b0/result/SM2.jsonl" in stored.markup
    assert stored.verdict("post.method") == "supported"
    assert stored.verdict("post.scope") == "supported"
    assert "needs a source" not in stored.text


def test_the_lines_for_one_cell_give_its_number(bench, monkeypatch, capsys):
    page = Page("aggregation", source=bench.folder)
    lines = re.search(r"(?s)    import pandas.*?mean\(\)\)", page.markup)[0]
    monkeypatch.chdir(bench.folder / "result")
    exec(textwrap.dedent(lines), {})
    assert float(capsys.readouterr().out) == pytest.approx(0.7)
    assert "take result/SM2.jsonl from the folder" in page.text
    assert page.verdict("post.scope") == "different at this commit"


def test_a_median_in_place_of_the_mean_changes_text_chart_figure_and_verdict(bench):
    before = Page("aggregation", source=bench.folder)
    after = Page("aggregation", TO_A_MEDIAN, source=bench.folder)
    median = np.median(bench.columns["SM2"][0]["LogLoss"])
    assert after.figures[WORKED].value == pytest.approx(median)
    assert "0.70000, which rounds to" in before.text
    assert f"{median:.5f}, which does not round to" in after.text
    assert "the plain mean under “Unweighted”: that fits 18 of 18" in before.text
    assert "the plain mean under “Unweighted”: that fits 18 of 18" not in after.text
    assert before.charts[0].spec["datasets"] != after.charts[0].spec["datasets"]
    assert before.verdict("post.method") == "supported"
    assert after.verdict("post.method") == "different at this commit"


def test_an_edited_step_with_no_source_says_that_it_needs_one():
    page = Page("aggregation", TO_A_MEDIAN)
    assert "The step *averages* needs a source" in page.text
    assert WORKED not in page.figures
    assert page.verdict("post.method") == "not checkable at this commit"


def test_a_record_of_version_1_gives_its_own_averages(stored, tmp_path):
    record = json.loads((ROOT / "tests/released/e86fb9a/srs-benchmark.json").read_bytes())
    record["readme_blob"] = "0" * 40  # so that no stored table can stand in
    (tmp_path / "old.json").write_text(json.dumps(record))
    page = Page("aggregation", record_path=tmp_path / "old.json")
    for name in (WORKED, "post.method.means", "post.method.half-widths"):
        assert page.figures[name].text == stored.figures[name].text
    assert "The step *interval* needs a source" in page.text


@pytest.mark.parametrize("users", [3, 60])
def test_a_commit_with_one_model(tmp_path, users):
    bench = Synthetic(tmp_path / "bench", users)
    bench.model("DASH")
    bench.readme({"DASH": "DASH"})
    page = Page("aggregation", source=bench.folder)
    assert ("result/DASH.jsonl" in page.text) == (users >= 10)
    assert "do not settle which interval" in page.text


def test_a_commit_at_which_nothing_can_be_checked(bench):
    for name in list(bench.columns):
        bench.model(name, 0.5, sizes=bench.sizes[:1] + len(name))
    bench.path("broken").write_text("{")
    page = Page("aggregation", source=bench.folder)
    assert "No cell could be checked against a file" in page.text
    assert page.verdict("post.method") == "not checkable at this commit"


def test_a_record_without_the_ends_of_its_cells_intervals_compares_none():
    page = Page("aggregation", record_path=ROOT / "tests/released/records/srs-benchmark.json")
    assert "BCa ±0.01662" in page.text
    assert "faster bootstrap" not in page.text
