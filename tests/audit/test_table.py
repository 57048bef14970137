import csv
import io
import re

import pytest

from srslib.sources.printed import CELL
from srslib.sources.snapshot import Source


@pytest.fixture
def table(cli, bench):
    return lambda *options: cli("table", "--source", bench.folder, *options)


def rows(markdown):
    """The cells of each table's rows."""
    tables = [part.splitlines()[2:] for part in markdown.split("\n\n") if part.startswith("|")]
    return [[[cell.strip() for cell in line[1:-1].split(" | ")] for line in t] for t in tables]


def paste(bench, tables):
    bench.text = bench.text.partition("###")[0] + tables


def test_the_tables_come_from_the_files_sorted_and_marked(table, cli, bench):
    bench.model("SM2", 0.3, AUC=0.6, **{"RMSE(bins)": 0.2})
    printed = table().out
    for body, weighted in zip(rows(printed), (True, False), strict=True):
        assert [row[0] for row in body] == ["**SM-2**", "**FSRS-5**", "AVG"]
        assert body[0][2] == f"**{bench.cell('SM2', 'LogLoss', weighted)}**"
        assert [["**" in cell for cell in row[2:]] for row in body] == [
            [True, False, False],
            [False, True, True],
            [False, False, False],
        ]
    paste(bench, printed)
    assert cli("check", "--source", bench.folder, "--strict").status == 0
    assert table().out == printed


def test_the_mean_has_one_decimal_fewer_where_the_readmes_have(table, bench):
    spread = bench.cell("AVG", "LogLoss").partition("±")[2]
    assert rows(table().out)[1][1][2] == f"0.4000±{spread}"
    bench.text = re.sub(r"\d±", "±", bench.text)
    assert rows(table().out)[1][1][2] == f"0.400±{spread}"


def test_other_columns_and_links_are_kept(table, bench):
    bench.edit("| AVG | 0 |", r"| [AVG](https://example.org) | [7](#a) \| 8 |")
    assert r"| [AVG](https://example.org) | [7](#a) \| 8 | 0.4000±" in table().out


def test_a_cell_that_is_missing_is_filled_in(table, bench):
    right = table().out
    bench.edit(bench.cell("AVG", "LogLoss"), "TBD")
    bench.edit(f" {bench.cell('SM2', 'AUC')} |", "")
    assert table().out == right


def test_an_added_row_passes_the_check(table, cli, bench):
    bench.model("Mine", 0.38)
    bench.model("HLR", 0.5)
    done = table("--add", "result/Mine.jsonl", "--add", "HLR=H-L-R", "--add", "AVG")
    for body in rows(done.out):
        assert [row[0] for row in body] == ["**FSRS-5**", "Mine", "AVG", "H-L-R", "SM-2"]
        assert body[1][1] == "?"
    assert "AVG has a row already" in done.err
    paste(bench, done.out)
    assert bench.check().counts == {"reproduced": 30}


def test_a_row_is_added_to_its_own_cohort_alone(table, bench):
    for name in ("AVG-short-secs", "Mine-short-secs"):
        bench.model(name, sizes=2 * bench.sizes)
    bench.text += f"\n### With same-day reviews\n\n{bench.table({'AVG': 'AVG-short-secs'})}\n"
    tables = rows(table("--add", "Mine-short-secs").out)
    assert [any(row[0].strip("*") == "Mine" for row in t) for t in tables] == [False, False, True]


def test_what_cannot_be_added_is_refused(table, cli, bench):
    bench.model("Part", sizes=bench.sizes[:20])
    bench.model("Other", sizes=3 * bench.sizes)
    for name, cause in [("Part", "its 20 users"), ("Other", "any table"), ("AVGG", "mean AVG?")]:
        done = table("--add", name)
        assert (done.status, done.out) == (2, "")
        assert cause in done.err
    assert "Give --source" in cli("table").err


def test_a_row_without_a_whole_file_is_said_to_be_copied(table, bench):
    bench.model("AVG", 0.1, sizes=bench.sizes[:20])
    done = table()
    assert rows(done.out)[1][1][2].startswith("0.4000±")
    assert (done.status, "for want of a whole file: AVG." in done.err) == (1, True)
    assert "not recomputed: AVG." in table("--format", "latex").out
    assert "Unweighted,AVG,,copied from the README,0.4000," in table("--format", "csv").out
    bench.text = re.sub(
        r"\| (FSRS-5|SM-2|AVG) \|(.*)", r"| No \1 | 0 | 9.1 | 9.2 | 9.3 |", bench.text
    )
    assert table().status == 1


def test_a_copied_row_is_never_bold_and_the_tables_still_pass(table, cli, bench):
    bench.text += "| **Lost** | 0 | **0.1000** | 0.0100 | 0.9900 |\n"
    assert table().status == 0
    printed = table().out
    lost, best, *_ = rows(printed)[1]
    assert (lost, best[0]) == (["Lost", "0", "0.1000", "0.0100", "0.9900"], "**FSRS-5**")
    paste(bench, printed)
    assert cli("check", "--source", bench.folder).status == 0


def test_a_path_is_added_as_itself_and_never_as_its_namesake(table, bench, monkeypatch):
    monkeypatch.chdir(bench.folder)
    bench.model("Mine", 0.2)
    (bench.folder / "other").mkdir()
    bench.path("Mine").rename("other/AVG.jsonl")
    body = rows(table("--add", "other/AVG.jsonl").out)[1]
    assert [(row[0], row[2][:8]) for row in body[:3:2]] == [
        (r"**other\/AVG**", "**0.2000"),
        ("AVG", "0.4000±0"),
    ]
    assert table("--add", "nowhere/AVG.jsonl").status == 2
    assert "AVG has a row already" in table("--add", "result/AVG.jsonl").err


@pytest.mark.parametrize(
    ("request_", "label"),
    [("lr=0.01.jsonl", "lr=0.01"), ("lr=0.01", "lr=0.01"), ("lr=0.01=a=b", "a=b")],
)
def test_a_name_may_hold_an_equals_sign(table, bench, request_, label):
    bench.model("lr=0.01", 0.9)
    assert f"Unweighted,{label},lr=0.01," in table("--add", request_, "--format", "csv").out


def test_a_name_stays_text_in_every_format(table, bench):
    name = "[a]_b&<i>"
    bench.model(name, 0.5)
    assert r"| \[a\]\_b\&\<i\> | ? |" in table("--add", name).out
    latex = table("--add", name, "--format", "latex").out
    assert "\n" + r"{}[a]\_b\&\ensuremath{<}i\ensuremath{>} & ? & 0.5000\ensuremath{\pm}" in latex
    assert r"\textbf{FSRS-5} & 0 & \textbf{0.3500\ensuremath{\pm}" in latex
    sheet = list(csv.DictReader(io.StringIO(table("--add", f"{name}==1+1", "--format", "csv").out)))
    assert [row["model"] for row in sheet[4:]] == ["FSRS-5", "AVG", "'=1+1", "SM-2"]
    assert "{LogLoss}±{LogLoss half-width}".format_map(sheet[5]) == bench.cell("AVG", "LogLoss")
    assert sheet[4]["best in"] == "LogLoss; RMSE(bins); AUC"


@pytest.mark.slow
def test_the_pinned_tables_come_out_as_upstream_printed_them(cli, bundle):
    upstream = Source(bundle).snapshot().readme().decode()
    ours = cli("table", "--source", bundle).out

    def without_spread(markdown):
        return {CELL.sub(r"\1", " | ".join(row)) for body in rows(markdown) for row in body}

    changed = without_spread(ours) - without_spread(upstream)
    assert sorted(row.partition(" |")[0] for row in changed) == ["Anki-SM-2 trainable", "FSRS-5"]
