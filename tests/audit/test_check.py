import numpy as np
import pytest

import srslib
from srslib import InputError
from tests.synthetic import as_the_post_says


def differing(check):
    return [(cell.table, cell.model, cell.metric) for cell in check.having("differs")]


def kinds(check):
    return [warning.kind for warning in check.warnings]


def test_right_tables_reproduce_with_no_warning(bench):
    check = bench.check()
    assert check.counts == {"reproduced": 18}
    assert {cell.half_width_status for cell in check.cells} == {"reproduced"}
    assert check.warnings == check.corrections == []


def test_one_unit_in_the_last_digit_differs_and_the_corrected_row_mends_it(bench):
    right = bench.text
    bench.edit("| 0.7000±", "| 0.7001±")
    check = bench.check()
    assert differing(check) == [("Unweighted", "SM-2", "LogLoss")]
    (fix,) = check.corrections
    assert fix.row == right.splitlines()[fix.line - 1]


def test_a_difference_says_what_it_changes(bench):
    bench.edit(bench.cell("AVG", "LogLoss"), "**0.3000±0.0070**")
    (cell,) = bench.check().having("differs")
    assert (cell.rank, cell.corrected_rank, cell.bold_changes) == (1, 2, True)


def test_the_other_weighting_explains_but_does_not_excuse(bench):
    bench.edit(bench.cell("SM2", "LogLoss"), bench.cell("SM2", "LogLoss", weighted=True))
    (cell,) = bench.check().having("differs")
    assert cell.would_fit == ["the weighted mean"]


def test_the_half_width_has_its_own_verdict(bench):
    bench.edit(bench.cell("SM2", "LogLoss"), "0.7000±0.0300")
    check = bench.check()
    assert (check.counts["differs"], kinds(check)) == (0, ["half-width"])


def test_a_wrong_total_and_a_wrong_bold_mark_are_found(bench):
    bench.edit("users: 60", "users: 61")
    bench.edit(bench.cell("SM2", "AUC"), f"**{bench.cell('SM2', 'AUC')}**")
    check = bench.check()
    assert check.counts == {"reproduced": 18}
    assert set(kinds(check)) == {"total", "bold"}


def test_a_row_with_no_file_is_unchecked(bench):
    bench.path("AVG").unlink()
    check = bench.check()
    assert check.counts == {"reproduced": 12, "unchecked": 6}
    assert all("no result file" in cell.reason for cell in check.having("unchecked"))


def test_a_stale_row_does_not_hide_behind_a_file_that_fits(bench):
    bench.path("Other").write_bytes(bench.path("SM2").read_bytes())
    bench.model("SM2", 0.8)
    check = bench.check()
    assert {cell.file for cell in check.having("differs")} == {"SM2"}
    assert [file.name for file in check.unpublished] == ["Other"]


def test_an_unknown_label_is_inferred_or_named_by_a_rule(bench, tmp_path):
    bench.edit("| SM-2 |", "| Old faithful |")
    assert {(c.file, c.status) for c in bench.check().cells if c.inferred} == {
        ("SM2", "reproduced")
    }
    bench.model("SM2", 0.8)
    assert bench.check().counts["unchecked"] == 6
    rules = tmp_path / "labels.csv"
    rules.write_bytes(b"\xef\xbb\xbfLabel;Same_day;File\r\n\r\nOld faithful;no;SM2\r\n")
    assert bench.check(rules).counts["differs"] == 6
    rules.write_text("label,same_day,file\nOld faithful,maybe,SM2\n")
    with pytest.raises(InputError, match=r"labels\.csv, line 2"):
        bench.check(rules)


@pytest.mark.parametrize(
    ("sizes", "reason"),
    [(lambda s: s[:25], "part of the cohort"), (lambda s: (s + 1).repeat(2), "another dataset")],
)
def test_a_file_of_other_users_is_unchecked_not_wrong(bench, sizes, reason):
    bench.model("SM2", 0.9, sizes=sizes(bench.sizes))
    check = bench.check()
    assert check.counts == {"reproduced": 12, "unchecked": 6}
    assert all(reason in cell.reason for cell in check.having("unchecked"))


def test_a_file_with_one_other_size_is_reported(bench):
    sizes = bench.sizes.copy()
    sizes[3] += 1
    bench.model("Extra", sizes=sizes)
    (warning,) = bench.check().warnings
    assert "Extra departs" in warning.message


def test_in_the_2026_layout_an_outdated_file_does_not_take_the_row(tmp_path):
    bench = as_the_post_says(tmp_path / "synthetic")
    bench.model("FSRS-6", 0.36)
    check = bench.check()
    assert check.counts == {"reproduced": 27}
    assert {file.name for file in check.unpublished} == {"FSRS-6", "SM2", "Anki"}
    assert len(check.cohorts) == 2


def test_duels_count_users_and_keep_to_a_cohort(bench):
    bench.path("Twin").write_bytes(bench.path("AVG").read_bytes())
    bench.model("Elsewhere", sizes=bench.sizes + 1)
    pairs = srslib.load(bench.folder).pairs().set_index(["metric", "first", "second"]).sort_index()
    gaps = bench.columns["FSRS-5"][0]["LogLoss"] - bench.columns["AVG"][0]["LogLoss"]
    duel, back, twins = (
        pairs.loc["LogLoss", a, b]
        for a, b in [("FSRS-5", "AVG"), ("AVG", "FSRS-5"), ("AVG", "Twin")]
    )
    assert (
        (duel.wins, duel.losses) == ((gaps < 0).sum(), (gaps > 0).sum()) == (back.losses, back.wins)
    )
    assert -back.high == duel.low < duel.gap == pytest.approx(-0.05)
    assert sum(duel.wins_by_size) == duel.wins
    assert duel.gap_percentiles[10] == pytest.approx(np.median(gaps), rel=0.01)
    smallest = np.argsort(bench.sizes, kind="stable")[:12]
    assert duel.gap_by_size[0] == pytest.approx(np.median(gaps[smallest]), rel=0.01)
    assert (twins.ties, twins.p) == (60, 1)
    assert "Elsewhere" not in pairs.index.get_level_values("second")


def test_a_model_with_no_row_gets_the_file_that_upstreams_script_reads(bench):
    for name in ("FSRS-6", "FSRS-6-short", "Anki-dry-run", "Anki-default"):
        bench.model(name)
    audit = srslib.load(bench.folder)
    assert (audit.find("FSRS-6"), audit.find("Anki-SM-2")) == ("FSRS-6-short", "Anki-default")


@pytest.mark.parametrize("mark", ["*", "\\*\\*", "¹", " (1)", " [2]", "†", "[^1]"])
def test_a_footnote_on_a_label_does_not_hide_a_stale_row(bench, mark):
    bench.edit("| SM-2 | 0 | 0.7000", f"| SM-2{mark} | 0 | 0.7100")
    assert [cell.file for cell in bench.check().having("differs")] == ["SM2"]


@pytest.mark.parametrize("above", ["", "\n;;\n", "sep=;\n", "My rules, 2026\n\n"])
def test_rules_are_read_below_a_title(bench, tmp_path, above):
    bench.edit("| SM-2 | 0 | 0.7000", "| Classic | 0 | 0.7100")
    (tmp_path / "rules.csv").write_text(f"{above}File;Same day;Label\nSM2; no ;Classic\n;;\n")
    assert [cell.file for cell in bench.check(tmp_path / "rules.csv").having("differs")] == ["SM2"]
