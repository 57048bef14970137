import json

import pytest
from bs4 import BeautifulSoup

from tests.conftest import ROOT, Page
from tests.synthetic import Synthetic, as_the_post_says


@pytest.fixture(scope="module")
def stored():
    return Page("rows")


def rows_under(page, caption):
    table = BeautifulSoup(page.markup, "html.parser").select_one(f'[aria-label="{caption}"]')
    return [row.select("td") for row in table.select("tbody tr")]


def test_the_pinned_commit(stored):
    assert "198 numbers, 183 come out as printed, 3 differ from their files and 12" in stored.text
    assert (
        "The benchmark has the files of the unchecked cells, and our mirror does not" in stored.text
    )
    assert "Stale since 3e09651 (2025-01-10). It fits the older file of 0dea78e" in stored.text
    assert "0.72±0.017 0.7220±0.017" in stored.text
    assert "are not upstream's" in stored.text
    assert stored.figures["audit.faults"].value == 1
    assert "Also, 1 ± is wrong." in stored.text
    assert "no result file gives: Parameters." in stored.text
    assert stored.figures["result.sm2.log-loss.mean"].headline
    assert stored.verdict("post.fsrs-6-row") == "not checkable at this commit"


def test_a_correction_that_breaks_a_tie_moves_the_others(stored, cli):
    assert "AUC under “Unweighted” would move FSRS-5 from shared rank 3 to sole" in stored.text
    assert "GRU-P-short and FSRS-5 preset from shared rank 3 to shared rank 4" in stored.text
    assert stored.figures["audit.cells.reranked"].value == 2
    assert "same rank; 2 other cells change rank" in cli("check").out


def test_what_upstream_has_is_said_only_of_the_commit_where_it_is_known(tmp_path):
    record = json.loads((ROOT / "tests/released/e86fb9a/srs-benchmark.json").read_bytes())
    record["provenance"]["commit"] = "a" * 40
    (tmp_path / "other.json").write_text(json.dumps(record))
    page = Page("rows", record_path=tmp_path / "other.json")
    assert (
        "Our mirror lacks the files of the unchecked cells, which the benchmark may have"
        in page.text
    )


def test_a_row_with_a_difference_comes_first_and_says_what_differs(bench):
    printed = bench.cell("SM2", "LogLoss")
    bench.edit(printed, "**0.7100±0.9000**")
    bench.path("AVG").unlink()
    page = Page("rows", source=bench.folder)
    (label, cell, *others), _, unchecked = rows_under(page, "Unweighted")
    assert label.text == "SM-2SM2.jsonl"
    assert cell.b.text == "0.7100±0.9000"
    assert cell.small.text.startswith(printed.replace("±", "00±"))
    assert [mark.text for mark in cell.select(".verdict")] == ["differs", "± differs"]
    assert not any(other.select("b, .verdict") for other in others)
    assert [cell.small.text for cell in unchecked] == ["no file", *["unchecked"] * 3]
    assert "mirror" not in page.text
    assert "no result file gives: Parameters." in page.text


def test_every_fault_of_the_check_is_shown_and_counted(bench):
    def drop_one(users):
        users[0]["metrics"]["AUC"] = None
        return users

    bench.edit_users("FSRS-5", drop_one)
    bench.edit("users: 60", "users: 61")
    bench.edit(bench.cell("SM2", "LogLoss"), "0.7000±0.9000")
    bench.path("broken").write_text("{")
    faults = [problem for problem in bench.check().warnings if problem.fault]
    assert {"undefined", "total", "half-width"} <= {problem.kind for problem in faults}
    page = Page("rows", source=bench.folder)
    assert all(problem.message in page.text for problem in bench.check().warnings)
    assert page.figures["audit.faults"].value == len(faults)
    assert "result.fsrs-5.auc.mean" not in page.figures
    assert "leaves 1 user out of AUC" in page.figures["result.fsrs-5.log-loss.mean"].caveats[0]
    assert "† FSRS-5 leaves 1 user out of AUC" in page.text
    assert not page.figures["result.avg.log-loss.mean"].caveats


def test_a_mean_over_part_of_a_cohort_has_a_caveat(bench):
    bench.model("DASH")
    bench.edit_users("DASH", lambda users: users[:30])
    figures = Page("rows", source=bench.folder).figures
    assert all(f.caveats for name, f in figures.items() if name.startswith("result.dash."))
    assert figures["audit.files.unpublished"].value == 1


def test_the_posts_rows_are_judged_where_their_files_are(tmp_path):
    page = Page("rows", source=as_the_post_says(tmp_path / "bench").folder)
    assert page.verdict("post.fsrs-7-row") == "supported"
    assert page.verdict("post.fsrs-6-row") == "different at this commit"
    assert [c.held for c in page.claims["post.fsrs-6-row"].conditions] == [True, True, False, False]
    assert page.figures["data.same-day.users"].value == 61


def test_a_label_stays_text_in_the_corrected_rows(tmp_path):
    bench = Synthetic(tmp_path / "bench")
    bench.model("scriptalert1script")
    bench.readme({"<script>alert(1)</script>": "scriptalert1script"})
    bench.edit("| 0.4000±", "| 0.4100±")
    page = Page("rows", source=bench.folder)
    assert "Correcting them changes no rank, tie or bold mark" in page.text
    assert "ready to paste" in page.text
    assert "<script>" not in page.markup


def test_sm2s_scores_carry_the_converter_except_in_auc(stored):
    for name in ("result.sm2.log-loss", "published.sm2.log-loss", "result.anki.rmse-bins"):
        assert "converter" in stored.figures[f"{name}.mean"].caveats[-1]
    assert not stored.figures["result.sm2.auc.mean"].caveats
