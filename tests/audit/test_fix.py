import numpy as np
import pytest

from srslib.audit.fix import rewrite


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
        lambda text: text.replace("±", " +/- ").replace(" | ", "  |\xa0"),
        lambda text: text.replace("±", "&plusmn;").replace("\n|", "\n  |"),
        lambda text: text.replace("\n|", "\n> |"),
        lambda text: text.replace("\n| ", "\n").replace(" |\n", "\n"),
    ],
    ids=["plain", "Windows", "padded", "entities", "quoted", "no outer pipes"],
)
def test_fix_restores_the_wrong_cell_and_keeps_every_other_byte(cli, bench, save):
    readme, right = bench.folder / "README.md", save(bench.text).encode()
    readme.write_bytes(right.replace(b"0.7000", b"0.7100"))
    readme.chmod(0o640)
    done = cli("check", "--source", bench.folder, "--fix", "--strict")
    assert (done.status, readme.read_bytes()) == (0, right)
    assert "Corrected 1 row" in done.err
    assert readme.stat().st_mode & 0o777 == 0o640


def test_fix_moves_the_bold_marks_and_prints_as_upstream_would(cli, bench):
    table = "### Unweighted\n\n| Model | Log Loss |\n|---|---|\n| {} | {} |\n| {} | {} |\n"
    bench.text = table.format("**SM-2**", "**0.100±0.0011**", "AVG", "0.400±0.0079")
    spread = bench.check().cells[0].half_width
    assert cli("check", "--source", bench.folder, "--fix", "--strict").status == 0
    assert spread > 0.01  # so it has one decimal fewer than before, and so has its mean
    assert bench.text == table.format("SM-2", f"0.70±{spread:.3f}", "**AVG**", "**0.400±0.0079**")


def test_a_row_too_short_for_its_label_is_still_reported(bench):
    bench.text = "| Log Loss | Year | Model |\n|-|-|-|\n| **0.400** | 1 | **AVG** |\n| 0.100 |\n"
    result = bench.check()
    assert result.counts == {"reproduced": 1, "unchecked": 1}
    assert result.corrections == []  # an unchecked number is given no bold mark


def test_what_fix_cannot_mend_still_fails(cli, bench):
    bench.edit("users: 60", "users: 61")
    before = bench.text
    assert cli("check", "--source", bench.folder, "--fix", "--strict").status == 1
    assert bench.text == before


def sure_of_nothing(bench, how):
    weighted = bench.table({"FSRS-5": "FSRS-5", "AVG": "AVG"}, weighted=True)
    if how == "another file fits":
        bench.model("FSRS-5-short", 0.3)
    elif how == "another weighting fits":
        bench.text = f"### Unweighted\n\n{weighted}"
    elif how == "swapped labels":
        bench.readme({"FSRS-5": "FSRS-5", "SM-2": "AVG", "AVG": "SM2"})
    elif how == "a blank in every file":
        for name in bench.columns:
            bench.edit_users(name, lambda users: [users[0] | {"metrics": {}}, *users[1:]])
    elif how == "an altered file":
        bench.model("SM2", 0.8, sizes=np.append(bench.sizes, 300))
    elif how == "stale, with no heading":
        bench.text = weighted
        bench.model("AVG", 0.45)
    else:
        bench.text = f"{how}\n\n{weighted}"


@pytest.mark.parametrize(
    ("how", "status", "said"),
    [
        (
            "Means are weighted by the number of reviews. Large collections count more.",
            0,
            "Passed.",
        ),
        ("Large collections count for more.", 1, "weighting is unclear"),
        ("### Without same-day reviews", 1, "weighting is unclear"),
        ("stale, with no heading", 1, "weighting is unclear"),
        ("another file fits", 1, "No correction for lines 13, 21"),
        ("another weighting fits", 1, "the table fits the weighted means"),
        ("swapped labels", 1, "the row fits SM2, not its own file"),
        ("a blank in every file", 1, "AVG has no LogLoss for 1 of its 60 users"),
        ("an altered file", 1, "its file departs from the cohort"),
    ],
)
def test_fix_writes_nothing_that_rests_on_a_guess(cli, bench, how, status, said):
    sure_of_nothing(bench, how)
    before = bench.text
    done = cli("check", "--source", bench.folder, "--fix")
    assert (done.status, bench.text) == (status, before)
    assert said in done.out


@pytest.mark.parametrize("slip", ["a bold label", "a ± of zero", "one weighted cell"])
def test_fix_mends_a_slip_beside_which_all_else_fits(cli, bench, slip):
    right, cell = bench.text, bench.cell("SM2", "LogLoss")
    old, new = {
        "a bold label": ("| AVG |", "| **AVG** |"),
        "a ± of zero": (cell, "0.7000±0"),
        "one weighted cell": (cell, bench.cell("SM2", "LogLoss", weighted=True)),
    }[slip]
    bench.edit(old, new)
    assert (cli("check", "--source", bench.folder, "--fix").status, bench.text) == (0, right)


def test_with_no_heading_a_wrong_cell_is_found_and_left(cli, bench):
    bench.text = before = bench.table({"AVG": "AVG", "SM-2": "SM2"}).replace("0.7000", "0.7100")
    done = cli("check", "--source", bench.folder, "--fix")
    assert (done.status, bench.text) == (1, before)
    assert "1 differing" in done.out
    assert "no heading says how" in done.out


def test_bold_goes_by_each_metrics_direction_and_an_unknown_one_keeps_its_mark(cli, bench):
    for name, bias, precision in [("A", 0.002, 0.93), ("B", -0.05, 0.86)]:
        bench.model(name, MBE=bias, seconds=precision, **{"precision@90": precision})
    table = "### Unweighted\n\n| Model | MBE | precision@90 | Seconds |\n|-|-|-|-|\n{}\n{}\n"
    right = table.format("| A | **0.002** | **0.93** | **0.93** |", "| B | -0.050 | 0.86 | 0.86 |")
    wrong = table.format("| A | 0.002 | 0.93 | **0.93** |", "| B | **-0.050** | **0.86** | 0.86 |")
    for text in (right, wrong):
        bench.text = text
        assert cli("check", "--source", bench.folder, "--fix", "--strict").status == 0
        assert bench.text == right


def test_fix_leaves_a_read_only_file_alone(cli, bench):
    bench.edit("0.7000", "0.7100")
    before = bench.text
    (bench.folder / "README.md").chmod(0o444)
    done = cli("check", "--source", bench.folder, "--fix")
    assert (done.status, bench.text) == (2, before)
    assert "README.md: the file is read-only" in done.err


def test_fix_needs_files_that_it_can_write(cli, bench):
    bench.commit()
    for words in [
        (),
        ("--source", bench.folder.as_uri()),
        ("--source", bench.folder, "--commit=main"),
    ]:
        done = cli("check", "--fix", *words)
        assert (done.status, "--fix needs a folder" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("old", "bold", "new"),
    [
        ("<sup>1</sup>0.31±0.02", False, "<sup>1</sup>0.35±0.04"),
        ("[0.31±0.02](#note-2)", True, "[**0.35±0.04**](#note-2)"),
        ("<b>0.31</b>±0.02", True, "<b>0.35</b>±0.04"),
        ("**0.31**±0.02[^1]", False, "0.35±0.04[^1]"),
        ("0.31&nbsp;±&nbsp;0.02", False, "0.35&nbsp;±&nbsp;0.04"),
        ("0.31±0.02**", False, "0.35±0.04**"),
        ("<!-- was > 0.3 -->0.31±0.02", False, "<!-- was > 0.3 -->0.35±0.04"),
        ("![1st](a.png) 0.31±0.02", False, "![1st](a.png) 0.35±0.04"),
        ("`0.31±0.02`", False, "`0.35±0.04`"),
        ("`0.31±0.02`", True, "**0.35±0.04**"),
        ("0.<u>31</u>±0.02", False, "0.35±0.04"),
        ("0.31\u200b±0.02", False, "0.35±0.04"),
        ("N/A", True, "**0.35±0.04**"),
    ],
)
def test_a_cell_keeps_its_markup_unless_that_would_garble_it(old, bold, new):
    assert rewrite(f"| a\\|b | {old} |", {1: ("0.35±0.04", bold)}) == f"| a\\|b | {new} |"
