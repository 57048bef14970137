"""A check must not pass by not looking."""

import numpy as np
import pytest

from srslib import InputError
from tests.synthetic import as_the_post_says


def messages(check, kind):
    return [warning.message for warning in check.warnings if warning.kind == kind]


def test_a_skipped_table_is_a_fault(cli, bench):
    bench.edit("### Unweighted", "### Unweigted")
    (warning,) = bench.check().warnings
    assert (warning.kind, warning.line) == ("skipped", 19)
    assert cli("check", "--source", bench.folder).status == 1


@pytest.mark.parametrize(
    "edit", [("| Model |", "| Method |"), ("eighted", "eighted median"), (" | 0 |", "? 2 | 0 |")]
)
def test_with_no_cell_checked_the_status_is_1(cli, bench, edit):
    bench.edit(*edit)
    bench.edit("0.", "1.")
    done = cli("check", "--source", bench.folder, "--format", "json")
    assert (done.status, done.json()["failures"][0]) == (1, "no cell could be checked")


def test_no_record_is_made_of_a_readme_that_could_not_be_read(bench):
    bench.edit("| Model |", "| Method |")
    with pytest.raises(InputError, match=r"no table of results\. Lines 13 to 15"):
        bench.record()


def test_a_row_with_no_file_fails_only_a_complete_check(cli, bench):
    command = ("check", "--source", bench.folder, "--strict")
    assert cli(*command, "--complete").status == 0
    bench.path("AVG").unlink()
    assert (cli(*command).status, cli(*command, "--complete").status) == (0, 1)


def test_a_column_that_no_file_has_is_a_fault(bench):
    bench.edit("Log Loss↓", "Log Loss (mean)↓")
    assert [warning.line for warning in bench.check().warnings] == [11, 19]


def test_wrong_totals_do_not_hide_a_wrong_cell(bench):
    bench.edit("users: 60", "users: 61")
    bench.edit("evaluation: ", "evaluation: 1")
    for name in ("FSRS-5", "AVG"):  # most of one table, but not of both
        for metric in ("LogLoss", "AUC"):
            bench.edit(bench.cell(name, metric), "0.1111")
    assert bench.check().counts == {"reproduced": 14, "differs": 4}


def test_the_other_cohorts_totals_do_not_hide_a_wrong_cell(bench):
    bench.model("Elsewhere", sizes=np.full(5, 100))
    bench.edit("users: 60", "users: 5")
    bench.edit(f"{bench.sizes.sum():,}", "500")
    bench.edit("| 0.7000±", "| 0.7100±")
    assert bench.check().counts == {"reproduced": 17, "differs": 1}


def test_a_change_of_dataset_accuses_no_cell(bench):
    for name, level in {"FSRS-5": 0.3, "AVG": 0.45, "SM2": 0.6}.items():
        bench.model(name, level, sizes=bench.sizes[:40] + 7)
    check = bench.check()
    assert check.counts == {"unchecked": 18}
    assert {warning.kind for warning in check.warnings} == {"total"}


def test_a_rerun_with_one_more_user_does_not_hide_its_stale_row(bench):
    bench.model("SM2", 0.8, sizes=np.append(bench.sizes, 300))
    check = bench.check()
    assert check.counts == {"reproduced": 12, "differs": 6}
    assert "1 user that the others lack" in messages(check, "cohort")[0]


def test_a_file_of_the_other_cohort_is_said_to_be(tmp_path):
    bench = as_the_post_says(tmp_path / "synthetic")
    bench.path("AVG").write_bytes(bench.path("FSRS-7-short-secs-recency").read_bytes())
    (message,) = messages(bench.check(), "cohort")
    assert message.startswith("AVG holds 61 users")
    assert message.endswith("the other cohort's, that of 'With same-day reviews'.")


@pytest.mark.parametrize(("lacking", "warned"), [(3, False), (30, False), (31, True)])
def test_a_metric_that_most_users_lack_in_every_file_is_a_fault(bench, lacking, warned):
    def blank(users):
        for user in users[:lacking]:
            user["metrics"]["AUC"] = None
        return users

    for name in ("FSRS-5", "AVG", "SM2"):
        bench.edit_users(name, blank)
    expected = [f"FSRS-5 has no AUC for {lacking} of its 60 users."] if warned else []
    assert messages(bench.check(), "undefined")[:1] == expected


def test_an_outdated_file_cannot_vouch_for_a_stale_row(bench):
    bench.model("FSRS-5-short", 0.3)
    check = bench.check()
    assert {cell.file for cell in check.having("differs")} == {"FSRS-5-short"}
    assert check.notes == [
        "FSRS-5 could be FSRS-5-short or FSRS-5; FSRS-5-short was taken. "
        "The row fits FSRS-5, so it may be out of date.",
        "No correction for lines 13, 21: the row fits FSRS-5, which its label can also mean.",
    ]
    bench.model("FSRS-5-short", 0.3, sizes=bench.sizes[:20])
    assert bench.check().counts == {"reproduced": 12, "unchecked": 6}


def test_sbd_has_its_rules(bench):
    bench.edit("| AVG |", "| SBD |")
    bench.model("SBD-short-secs-recency-equalize_test_with_non_secs", 0.5)
    assert bench.check().counts["differs"] == 6


@pytest.mark.parametrize(
    "spoil",
    [lambda p: p.write_text('{"step": 1}\n'), lambda p: p.symlink_to("gone"), lambda p: p.mkdir()],
    ids=["a log", "absent", "a folder"],
)
def test_a_bad_file_refuses_the_audit_only_if_a_row_uses_it(bench, spoil):
    spoil(bench.path("Extra"))
    check = bench.check()
    assert check.counts == {"reproduced": 18}
    assert "result/Extra.jsonl" in messages(check, "file")[0]
    spoil(bench.path("FSRS-5-short"))
    with pytest.raises(InputError, match=r"result/FSRS-5-short\.jsonl"):
        bench.check()


def test_a_model_in_one_table_is_listed_and_fails_nothing(bench):
    bench.text = bench.text.rpartition("| SM-2")[0]
    check = bench.check()
    assert (check.notes, check.warnings) == (
        ["In another table, but not in 'Unweighted': SM-2."],
        [],
    )


def test_a_lopsided_interval_has_both_ends_and_a_note(bench):
    def one_outlier(users):
        users[0]["metrics"]["LogLoss"] = 50
        return users

    bench.edit_users("SM2", one_outlier)
    check = bench.check()
    lopsided = [cell for cell in check.cells if cell.lopsided]
    assert [(cell.model, cell.metric) for cell in lopsided] == [("SM-2", "LogLoss")] * 2
    assert all(c.high - c.recomputed > 2 * (c.recomputed - c.low) > 0 for c in lopsided)
    assert f"{lopsided[1].low:.4f} to {lopsided[1].high:.4f}" in check.notes[1]


def test_means_weighted_by_the_logarithm_of_the_size(bench):
    columns, sizes = bench.columns["SM2"]
    bench.columns["logged"] = columns, np.log(sizes)
    bench.text += (
        f"\n### Weighted by ln(number of reviews)\n\n{bench.table({'SM-2': 'logged'}, True)}"
    )
    check = bench.check()
    assert [(c.weighting, c.status, c.half_width_status) for c in check.cells[18:]] == [
        ("log", "reproduced", "reproduced")
    ] * 3
