import subprocess
import sys

import pytest

import srslib
from srslib import storage


def test_results_are_the_files_rows(bench):
    results = srslib.load(bench.folder).results()
    assert list(results) == ["file", "user", "size", "LogLoss", "RMSE(bins)", "AUC"]
    sm2, (columns, sizes) = results.query("file == 'SM2'"), bench.columns["SM2"]
    assert (sm2.LogLoss.tolist(), sm2["size"].tolist()) == (list(columns["LogLoss"]), list(sizes))


def test_results_leave_out_a_damaged_file_only_if_told_to(bench):
    bench.path("Spare").write_text("{")
    with pytest.raises(srslib.InputError, match=r"result/Spare\.jsonl, line 1"):
        srslib.load(bench.folder).results()
    assert srslib.load(bench.folder).results(skip_unreadable=True).file.nunique() == 3


def test_cells_and_compare_say_what_the_commands_do(bench, cli):
    audit, source = srslib.load(bench.folder), ("--source", bench.folder, "--format", "json")
    cells = cli("check", *source).json()["cells"]
    assert list(audit.cells()) == list(cells[0])
    assert audit.cells().recomputed.tolist() == [cell["recomputed"] for cell in cells]
    row = audit.compare("FSRS-5", "SM-2").set_index("metric").loc["LogLoss"]
    assert (row.users, row.wins, row.losses) == (60, 60, 0)
    assert row.low < row.gap == pytest.approx(0.35 - 0.70)


@pytest.mark.slow
def test_figures_are_those_that_cite_lists(cli):
    figures = srslib.load().figures().set_index("id")
    cited = cli("cite", "result.sm2.log-loss.mean", "--format", "json").json()
    assert ["id", *figures] == list(cited)
    assert figures.value[cited["id"]] == cited["value"]


@pytest.mark.parametrize("need", [lambda a: a.results(), lambda a: a.compare("AVG", "SM2")])
def test_a_stored_record_says_that_rows_need_a_source(need):
    with pytest.raises(srslib.InputError, match="needs a source"):
        need(srslib.load())


def test_a_record_of_other_files_is_refused_beside_a_source(bench, tmp_path):
    storage.save(bench.record(), tmp_path / "record.json")
    assert srslib.load(bench.folder, record=tmp_path / "record.json").has_results
    bench.model("SM2", 0.8)
    with pytest.raises(srslib.InputError, match="of other files"):
        srslib.load(bench.folder, record=tmp_path / "record.json")


def test_an_id_that_papermill_took_for_a_number(bench):
    bench.commit()
    bench.git("tag", "0123456")
    assert len(srslib.load(bench.folder, 123456).cells()) == 18
    with pytest.raises(srslib.InputError, match="with -r"):
        srslib.load(bench.folder, float("3e09651"))


def test_importing_the_package_loads_no_library():
    script = "import sys, srslib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pandas"} & set(loaded)
