import json

import numpy as np
import pytest

from tests.conftest import ROOT, Page
from tests.synthetic import Synthetic

PAIR = "fitting.fsrs-5.against.fsrs-5-dry-run"
MEDIAN = f"{PAIR}.from-0-below-1000.median-gap"
TO_A_MEAN = {"gap.median()": "gap.mean()"}


@pytest.fixture(scope="module")
def stored():
    return Page("fitting")


@pytest.fixture
def bench(tmp_path):
    bench = Synthetic(tmp_path / "bench")
    for name, level in {"FSRS-5": 0.35, "FSRS-5-dry-run": 0.36, "AVG": 0.4, "SM2": 0.7}.items():
        bench.model(name, level, ICI=level / 5)
    bench.readme({"FSRS-5": "FSRS-5", "AVG": "AVG", "SM-2": "SM2"})
    return bench


def gaps_of_small_users(bench):
    fitted, defaults = (bench.columns[name][0]["LogLoss"] for name in ("FSRS-5", "FSRS-5-dry-run"))
    return (fitted - defaults)[bench.sizes < 1000]


def test_the_pinned_commit_gives_the_range_over_all_five_upgrades(stored):
    assert "4.0 to 24.8 times what a new version did in AUC, and 5.7 to 55.4" in stored.text
    assert "it gains 0.4 to 4.0 times" in stored.text
    assert stored.figures[f"{PAIR}.users-won"].value == 7921
    assert stored.figures[f"{PAIR}.from-0-below-1000.share-won"].text == "57%"
    assert stored.figures[f"{PAIR}.auc.share-won"].text == "59%"
    assert "needs a source" not in stored.text


def test_an_edit_of_a_step_changes_the_figure_and_the_page(bench):
    gaps = gaps_of_small_users(bench)
    before = Page("fitting", source=bench.folder)
    after = Page("fitting", TO_A_MEAN, source=bench.folder)
    assert before.figures[MEDIAN].value == pytest.approx(np.median(gaps))
    assert after.figures[MEDIAN].value == pytest.approx(gaps.mean())
    assert after.figures[MEDIAN].text in after.text
    assert after.figures[MEDIAN].text not in before.text


@pytest.mark.parametrize("edit", [TO_A_MEAN, {"0, 1_000, 3_000": "0, 2_000, 3_000"}])
def test_an_edited_step_with_no_source_says_that_it_needs_one(edit):
    page = Page("fitting", edit)
    assert "The step *bands* needs a source" in page.text
    assert MEDIAN not in page.figures


def test_a_band_of_under_ten_users_is_left_out(bench):
    assert 0 < (bench.sizes < 300).sum() < 10
    page = Page("fitting", {"0, 1_000, 3_000": "0, 300, 3_000"}, source=bench.folder)
    table = page.steps["record"]["fitting.bands"]
    assert {row[table.columns.index("least")] for row in table.rows} == {300}


def test_a_record_of_version_1_gives_its_own_bands(stored, tmp_path):
    record = json.loads((ROOT / "tests/released/e86fb9a/srs-benchmark.json").read_bytes())
    record["readme_blob"] = "0" * 40  # so that no stored table can stand in
    (tmp_path / "old.json").write_text(json.dumps(record))
    page = Page("fitting", record_path=tmp_path / "old.json")
    bands = [name for name in stored.figures if ".from-" in name]
    assert len(bands) == 36
    assert [page.figures[n].text for n in bands] == [stored.figures[n].text for n in bands]
    assert "The step *ordering* needs a source" in page.text


def test_the_claims_can_fail(bench, stored):
    assert stored.verdict("post.avg-calibrated") == stored.verdict("post.auc-alone") == "supported"
    page = Page("fitting", source=bench.folder)
    assert page.verdict("post.avg-calibrated") == "different at this commit"
    assert page.verdict("post.auc-alone") == "different at this commit"
    assert page.verdict("post.bias") == "not checkable at this commit"


def test_a_commit_with_one_model_says_what_it_lacks(tmp_path):
    bench = Synthetic(tmp_path / "bench")
    bench.model("DASH")
    bench.readme({"DASH": "DASH"})
    assert "This commit lacks the files to say" in Page("fitting", source=bench.folder).text
