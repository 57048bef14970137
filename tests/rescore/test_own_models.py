"""A user's model, and a group's own reviews, through ``rescore``."""

import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from srslib import InputError
from srslib.rescore import rescore
from tests.user_models import CopyOfSM2, Direct

MINE = """
from srslib.schedulers import Model


class Mine(Model):
    def states(self, history):
        from helper import CHANCE

        print("thinking")
        return CHANCE + 0.0 * history.elapsed[history.spaced]

    def recall(self, state, elapsed):
        return state
"""


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """Write a module of the user's, and forget the imported ones, as a new process would."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(name, text):
        (tmp_path / f"{name}.py").write_text(text)
        for module in ("mine", "helper"):
            sys.modules.pop(module, None)

    write("mine", MINE)
    write("helper", "CHANCE = 0.8")
    yield write
    write("helper", "")


def test_a_users_copy_of_sm2_gives_the_lines_of_the_built_in_one(run, tmp_path):
    files = run(["SM2", CopyOfSM2(), "Again=tests.user_models:CopyOfSM2"], tmp_path / "out").files
    assert list(files) == ["SM2", "CopyOfSM2", "Again"]
    assert len({path.read_text() for path in files.values()}) == 1
    assert len(lines_of(files["Again"])) == 4


@pytest.mark.slow
def test_the_command_runs_a_model_of_the_current_folder_on_a_pool(dataset, mine):
    words = ["rescore", dataset, "--model", "mine:Mine", "--out", "out", "--format", "json"]
    for jobs, resumed in [("2", 0), ("1", 4)]:
        command = [sys.executable, "-P", "-m", "srslib", *words, "--jobs", jobs]
        path = {"PYTHONPATH": os.pathsep.join(sys.path)}
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | path)
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout)["resumed"] == resumed


def test_changed_code_scores_the_finished_users_again(cli, dataset, mine, tmp_path):
    def losses(*more):
        done = cli("rescore", dataset, "--model", "mine:Mine", "--out", "out", *more)
        assert (done.status, "thinking" in done.out) == (0, False)
        return done.out, {
            line["metrics"]["LogLoss"] for line in lines_of(tmp_path / "out/Mine.jsonl")
        }

    _, first = losses()
    mine("unrelated", "x = 1")
    assert "An earlier run had finished 4 users" in losses()[0]
    mine("helper", "CHANCE = 0.7")
    report, second = losses("--users", "2")
    assert "4 users: Scored again" in report
    mine("mine", MINE.replace("return state", "return state / 2"))
    assert len(first | second | losses()[1]) == 12


def test_values_read_at_import_and_helpers_left_in_memory_count_as_code(
    run, mine, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    helper = "import numpy\nSTART = numpy.loadtxt('start.txt')\ndef chance(): return START - 0.1"
    model = MINE.replace("from helper import CHANCE", "CHANCE = helper.chance()")
    (tmp_path / "start.txt").write_text("0.9")
    mine("helper", helper)
    mine("mine", f"import helper\n{model}")

    def loss():
        done = run("mine:Mine", tmp_path / "out", users="1")
        mine("unrelated", "")
        return done.resumed, lines_of(done.files["Mine"])[0]["metrics"]["LogLoss"]

    first = loss()[1]
    assert loss() == (1, first)
    (tmp_path / "start.txt").write_text("0.8")
    second = loss()[1]
    __import__("mine")
    (tmp_path / "helper.py").write_text(helper.replace("0.1", "0.2"))
    assert loss()[1] == second  # the edit has not been imported
    assert len({first, second, loss()[1]}) == 3


def test_changed_attributes_score_them_again_and_another_class_is_refused(run, tmp_path):
    model = CopyOfSM2()
    assert [run(model, tmp_path).resumed for _ in range(2)] == [0, 4]
    model.weights = np.ones(3)
    assert run(model, tmp_path).resumed == 0
    for other, options in [("SM2", {}), (model, {"filters": "none"})]:
        with pytest.raises(InputError, match=r"it was made by tests\.user_models:CopyOfSM2\."):
            run({"CopyOfSM2": other}, tmp_path, **options)


def test_a_model_that_peeks_gets_no_file(cli, dataset, mine, tmp_path):
    mine("mine", MINE.replace("0.0 * history.elapsed", "0.1 * history.recalled"))
    done = cli("rescore", dataset, "--model", "SM2", "mine:Mine", "--out", "out")
    assert done.status == 2
    assert "model Mine: it peeks" in done.err
    assert "Its forecast for review " in done.err
    assert not list(tmp_path.glob("out/*.jsonl"))


def peeks_at_one_user(history):
    return 0.8 + 0.1 * history.recalled * (history.day[0] == 1)


def fails_on_one_user(history):
    return 0.8 / int(history.day[0] != 1)


@pytest.mark.parametrize(
    ("chances", "cause", "kept"),
    [(peeks_at_one_user, "it peeks", 0), (fails_on_one_user, "ZeroDivisionError", 3)],
)
def test_a_fault_on_a_later_user(run, dataset, tmp_path, chances, cause, kept):
    path = dataset / "revlogs" / "user_id=4" / "data.parquet"
    pd.read_parquet(path)[:1500].assign(day_offset=1).to_parquet(path)
    with pytest.raises(InputError, match=f"user 4, model Direct: {cause}"):
        run(Direct(chances), tmp_path / "out")
    assert run(Direct(chances), tmp_path / "out", users="1-3").resumed == kept


def test_a_model_that_cannot_be_sent_runs_in_this_process(dataset, tmp_path, monkeypatch):
    monkeypatch.setattr("srslib.rescore.workers.cores", lambda: 2)
    done = rescore(dataset, Direct(lambda history: 0.8), tmp_path / "out", progress=False)
    assert done.scored == [1, 2, 3, 4]


@pytest.fixture
def group(tmp_path):
    """Three learners with 60 cards each, and one with a single review."""
    random, logs = np.random.default_rng(0), []
    for user in ("zoë", "ann, b", "12", "idle"):
        days = np.cumsum([0, 1, 3, 7, 15]) + random.integers(0, 30, (60, 1))
        log = {
            "user_id": user,
            "card_id": np.arange(60).repeat(5),
            "review_time": 1_704_110_400 + days.ravel() * 86_400 + np.arange(300),
            "review_rating": np.where(np.arange(300) % 5, random.choice([1, 3, 3, 3], 300), 3),
        }
        logs.append(pd.DataFrame(log)[: 1 if user == "idle" else None])
    pd.concat(logs).sort_values("review_time").to_csv(tmp_path / "group.csv", index=False)
    return tmp_path / "group.csv"


def test_a_csv_of_several_learners_gives_result_files(group, tmp_path):
    done = rescore(group, "SM2", tmp_path / "out", progress=False)
    assert (done.scored, done.too_few) == ([12, "ann, b", "zoë"], ["idle"])
    assert done.notes[0].startswith("4 users: Days start at 04:00, UTC.")
    before = lines_of(done.files["SM2"])
    assert [(line["user"], line["size"]) for line in before] == [(u, 200) for u in done.scored]

    table = pd.read_csv(group)
    table.loc[table.user_id == "zoë", "review_rating"] = 3
    table.to_csv(group, index=False)
    done = rescore(group, "SM2", tmp_path / "out", users=["ann, b", "zoë"])
    assert (done.resumed, done.notes[0][:22]) == (1, "User zoë: Scored again")
    after = lines_of(done.files["SM2"])
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False]
    with pytest.raises(InputError, match="no user bob"):
        rescore(group, "SM2", tmp_path / "out", users="zoë,bob")
    table.replace("idle", "x" * 201).to_csv(group, index=False)
    with pytest.raises(InputError, match="over 200 characters"):  # `table` could not read it
        rescore(group, "SM2", tmp_path / "out")


def test_a_groups_files_can_be_compared_and_tabled(cli, group, tmp_path):
    words = ["rescore", group, "--model", "SM2", "AVG", "--out"]
    assert cli(*words, tmp_path / "out").status == 0
    compared = cli("compare", "SM2", "AVG", "--source", tmp_path / "out")
    table = cli("table", "--source", tmp_path / "out")
    assert (compared.status, table.status) == (0, 0)
    assert "3 users" in compared.out
    assert "AVG" in table.out
    checked = cli(*words, tmp_path / "again", "--against", tmp_path / "out")
    assert (checked.status, checked.out.count("3 of 3 users agree")) == (0, 2)
