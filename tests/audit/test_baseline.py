import pytest

from srslib.audit.baseline import news


def add_row(bench):
    bench.text += "| New | 0 | 0.1111 | 0.0111 | 0.9999 |\n"


def drop_auc(bench):
    bench.text = "\n".join(line.rsplit("|", 2)[0] for line in bench.text.splitlines())


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (add_row, "no result file"),
        (lambda b: b.path("AVG").unlink(), "no result file"),
        (lambda b: b.edit_users("AVG", lambda users: users[:20]), "part of the cohort"),
        (lambda b: b.edit("| SM-2 | 0 | 0.7000", "| SM-3 | 0 | 0.7100"), "no result file"),
        (lambda b: b.edit(b.cell("AVG", "AUC"), "N/A"), "prints no number"),
        (drop_auc, "no longer has this column"),
        (lambda b: b.edit("| SM-2 |", "<!-- -->\n| SM-2 |"), "could not be read"),
        (lambda b: b.edit("# Unweighted", "# Other"), "was not checked"),
        (lambda b: b.edit(b.text[b.text.index("### Unw") :], ""), "'Unweighted' is gone"),
    ],
)
def test_lost_coverage_fails(cli, bench, edit, cause):
    bench.commit()
    edit(bench)
    done = cli("check", "--source", bench.folder, "--baseline", "HEAD", "--format", "json")
    assert (done.status, done.json()["failures"][-1]) == (1, "coverage was lost")
    assert cause in done.json()["lost"][0]


def test_a_row_removed_on_purpose_is_reported_and_passes(cli, bench):
    bench.commit()
    bench.readme({"FSRS-5": "FSRS-5", "AVG": "AVG"})
    bench.path("SM2").unlink()
    done = cli("check", "--source", bench.folder, "--baseline", "HEAD", "--strict")
    assert done.status == 0
    assert "Rows removed\n- Weighted by the number of reviews, SM-2\n- Unweighted, SM-2" in done.out


def test_what_the_baseline_could_not_check_passes_until_a_number_changes(bench):
    add_row(bench)
    bench.text += "\nAbout 0.25±0.01.\n"
    before = bench.check()
    bench.edit("## Result", "Moved down.\n\n## Result")
    assert news(before, bench.check()).lost == []
    bench.edit("0.1111", "0.2222")
    bench.edit("0.25±", "0.15±")
    assert len(news(before, bench.check()).lost) == 2


def test_a_known_difference_is_new_once_its_file_moves_again(bench):
    bench.model("SM2", 0.8)
    before = bench.check()
    bench.edit_users("SM2", reversed)
    assert news(before, bench.check()).differing == []
    bench.model("SM2", 0.9)
    assert len(news(before, bench.check()).differing) == 6


@pytest.mark.parametrize("edits", [("0.7000±0.0300", "0.7000±0.0400"), ("users: 61", "users: 62")])
def test_a_wrong_number_in_a_warning_is_new_once_it_changes(bench, edits):
    bench.edit(bench.cell("SM2", "LogLoss"), "0.7000±0.0300")
    bench.edit("users: 60", "users: 61")
    before = bench.check()
    bench.edit("## Result", "Moved down.\n\n## Result")
    assert news(before, bench.check()).warnings == []
    bench.edit(*edits)
    assert len(news(before, bench.check()).warnings) == 1


def test_a_baseline_that_cannot_be_read_excuses_nothing_and_blocks_no_repair(cli, bench):
    right = bench.text
    bench.edit("0.7000", "0.7O00")
    broken = bench.commit()
    bench.text = right
    done = cli("check", "--source", bench.folder, "--baseline", "HEAD")
    assert (done.status, f"{broken} cannot be read" in done.err) == (0, True)
    add_row(bench)
    assert cli("check", "--source", bench.folder, "--baseline", "HEAD").status == 1
    done = cli("diff", broken, bench.commit(), "--source", bench.folder)
    assert f"at commit {broken}, README.md, line" in done.err


def test_a_shallow_clone_is_told_how_to_get_its_baseline(cli, bench, tmp_path):
    bench.commit()
    bench.commit()
    bench.git("clone", "-q", "--depth=1", bench.folder.as_uri(), tmp_path / "shallow")
    done = cli("check", "--source", tmp_path / "shallow", "--baseline", "HEAD~1")
    assert (done.status, "fetch-depth 2" in done.err) == (2, True)
