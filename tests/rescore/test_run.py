import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor

import pandas as pd
import pytest

from benchmarks.rescore import write_users
from srslib import InputError
from srslib.rescore import dataset as dataset_module
from srslib.rescore import rescore
from srslib.rescore.dataset import choose
from srslib.rescore.journal import open_journal
from tests.user_models import CopyOfSM2

MODELS = ["SM2", "FSRS-6-default"]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def users_in(path):
    return [json.loads(line)["user"] for line in path.read_text().splitlines()]


def file_of(dataset, user):
    return dataset / "revlogs" / f"user_id={user}" / "data.parquet"


def edit(path, change):
    change(pd.read_parquet(path)).to_parquet(path)


@pytest.fixture
def whole(run, tmp_path):
    run(MODELS, tmp_path / "whole")
    return contents(tmp_path / "whole")


@pytest.fixture
def reads(monkeypatch):
    paths, read = [], dataset_module.read_user
    monkeypatch.setattr(dataset_module, "read_user", lambda path: paths.append(path) or read(path))
    return paths


def test_the_bytes_do_not_depend_on_how_the_work_was_split(run, whole, tmp_path):
    run(MODELS[1], tmp_path / "parts", users=[4, 2])
    with ThreadPoolExecutor(3) as threads:
        run(MODELS[0], tmp_path / "parts", executor=threads)
    run(MODELS[1], tmp_path / "parts", users="1,3")
    assert contents(tmp_path / "parts") == whole


@pytest.mark.slow
def test_a_dask_cluster_writes_the_same_bytes(run, whole, tmp_path):
    from distributed import Client, LocalCluster

    settings = {"n_workers": 2, "threads_per_worker": 1, "local_directory": tmp_path / "scratch"}
    # Even with no dashboard the scheduler would take port 8787, for its health checks.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    quiet = {"dashboard_address": None, "scheduler_kwargs": scheduler}
    with LocalCluster(host="127.0.0.1", **settings, **quiet) as cluster, Client(cluster) as client:
        run(MODELS, tmp_path / "dask", executor=client.get_executor())
        own = run(CopyOfSM2(), tmp_path / "own", executor=client.get_executor()).files["CopyOfSM2"]
    assert own.read_bytes() == (tmp_path / "whole" / "SM2.jsonl").read_bytes()
    assert contents(tmp_path / "dask") == whole


def test_each_user_is_read_once_and_again_only_if_their_file_changes(run, dataset, reads, tmp_path):
    path = run(MODELS, tmp_path / "out").files["SM2"]
    assert reads == [file_of(dataset, user) for user in (1, 2, 3, 4)]
    before = path.read_text().splitlines()
    edit(file_of(dataset, 3), lambda rows: rows[:2500])
    assert run(MODELS, tmp_path / "out").resumed == 3
    assert reads[4:] == [file_of(dataset, 3)]
    after = path.read_text().splitlines()
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, True]


def test_a_copy_that_was_cut_short_does_not_shrink_the_file(run, dataset, tmp_path):
    path = run("SM2", tmp_path / "out").files["SM2"]
    before = path.read_bytes()
    edit(file_of(dataset, 3), lambda rows: rows[:30])
    assert list(run("SM2", tmp_path / "out").damaged) == [3]
    assert path.read_bytes() == before


def test_a_journal_that_is_cut_anywhere_resumes(run, whole, tmp_path):
    journal = (tmp_path / "whole" / ".rescore" / "journal").read_bytes()
    for cut in (0, 17, journal.index(b"\n"), len(journal) // 2, len(journal) - 2):
        out = tmp_path / str(cut)
        (out / ".rescore").mkdir(parents=True)
        (out / ".rescore" / "journal").write_bytes(journal[:cut])
        run(MODELS, out)
        assert contents(out) == whole


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="kills with a POSIX signal")
def test_a_killed_run_leaves_no_worker_and_resumes(tmp_path):
    dataset, out = tmp_path / "many", tmp_path / "out"
    write_users(dataset, 80, 3000)
    words = ["rescore", dataset, "--model", "SM2", "--out", out, "--jobs", "2"]
    child = subprocess.Popen([sys.executable, "-m", "srslib", *words], stderr=subprocess.PIPE)
    journal = out / ".rescore" / "journal"
    while child.poll() is None and not (journal.exists() and journal.read_bytes()):
        time.sleep(0.005)
    child.kill()
    # The workers share the pipe, so it closes only when they have ended too.
    assert b"left" in child.communicate(timeout=60)[1]
    assert 0 < rescore(dataset, "SM2", out, progress=False).resumed < 80
    rescore(dataset, "SM2", tmp_path / "whole", progress=False)
    assert contents(out) == contents(tmp_path / "whole")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:900]), "cannot be read as Parquet"),
        (lambda path: path.write_bytes(b""), "cannot be read as Parquet"),
        (lambda path: path.unlink(), "no such file"),
        (lambda path: edit(path, lambda r: r.drop(columns="rating")), "lacks the column rating"),
        (lambda path: edit(path, lambda r: r.assign(rating="Good")), "rating must hold whole"),
        (lambda path: edit(path, lambda r: r.assign(elapsed_days=0.5)), "elapsed_days must hold"),
        (lambda path: edit(path, lambda r: r.assign(card_id=r.card_id[1:])), "missing in 1 of"),
    ],
)
def test_a_damaged_user_is_named_and_the_rest_goes_on(cli, dataset, tmp_path, damage, cause):
    damage(file_of(dataset, 2))
    done = cli("rescore", dataset, "--model", "AVG", "--out", tmp_path / "out")
    assert done.status == 2
    assert f"{file_of(dataset, 2)}: " in done.err
    assert cause in done.err
    assert users_in(tmp_path / "out" / "AVG.jsonl") == [1, 3, 4]


def test_a_user_with_too_few_reviews_is_counted(cli, dataset, tmp_path):
    edit(file_of(dataset, 1), lambda rows: rows[:0])
    edit(file_of(dataset, 4), lambda rows: rows[:30])
    for _ in ("fresh", "resumed"):
        done = cli("rescore", dataset / "revlogs", "--model", "SM2", "--out", tmp_path / "out")
        assert done.status == 0
        assert "Scored 2 users. 2 more have too few reviews" in done.out
    assert users_in(tmp_path / "out" / "SM2.jsonl") == [2, 3]


def test_other_ways_of_saving_a_user_give_the_same_line(run, dataset, whole, tmp_path):
    edit(file_of(dataset, 1), lambda rows: rows.astype("int16").iloc[:, ::-1].assign(deck="x"))
    edit(file_of(dataset, 2), lambda rows: rows.astype(float))
    edit(file_of(dataset, 3), lambda rows: rows.assign(card_id=1_700_000_000_000 - rows.card_id))
    pd.read_parquet(file_of(dataset, 4)).to_parquet(file_of(dataset, 4), row_group_size=100)
    for name, path in run(MODELS, tmp_path / "out").files.items():
        assert path.read_bytes() == (tmp_path / "whole" / f"{name}.jsonl").read_bytes()


def test_a_run_that_fails_keeps_the_last_files(run, dataset, whole, tmp_path):
    class Broken(Executor):
        def submit(self, *task):
            raise BrokenExecutor

    file_of(dataset, 1).write_bytes(b"")
    with pytest.raises(InputError, match="run again to resume"):
        run(MODELS, tmp_path / "whole", executor=Broken())
    assert run(MODELS, tmp_path / "whole", users="1").files == {}
    assert contents(tmp_path / "whole") == whole


def test_a_file_that_is_not_ours_and_a_folder_in_use_are_left_alone(run, tmp_path):
    (tmp_path / "SM2.jsonl").write_text("upstream's")
    with pytest.raises(InputError, match="did not write this file"):
        run("SM2", tmp_path)
    assert (tmp_path / "SM2.jsonl").read_text() == "upstream's"
    with open_journal(tmp_path), pytest.raises(InputError, match="another run"):
        run("AVG", tmp_path)


@pytest.mark.parametrize("mine", [lambda text: "my own", lambda text: text[: text.index("\n") + 1]])
def test_a_file_put_in_place_of_ours_is_left_alone(cli, dataset, tmp_path, mine):
    words = ["rescore", dataset, "--model", "SM2", "--out", tmp_path / "out"]
    cli(*words)
    path = tmp_path / "out" / "SM2.jsonl"
    path.write_text(text := mine(path.read_text()))
    done = cli(*words)
    assert (done.status, path.read_text()) == (2, text)
    assert "will not be replaced" in done.err


def test_a_file_that_appears_during_the_run_is_left_alone(run, tmp_path):
    class Meddling(ThreadPoolExecutor):
        def submit(self, *task):
            (tmp_path / "SM2.jsonl").write_text("my own")
            return super().submit(*task)

    with Meddling(1) as executor, pytest.raises(InputError, match="did not write this file"):
        run("SM2", tmp_path, executor=executor)
    assert (tmp_path / "SM2.jsonl").read_text() == "my own"


def test_a_copy_of_the_dataset_resumes_and_loses_nobody(dataset, whole, reads, tmp_path):
    copy = shutil.copytree(dataset, tmp_path / "copy", copy_function=shutil.copy)
    shutil.rmtree(file_of(copy, 4).parent)
    file_of(copy, 3).write_bytes(b"")
    done = rescore(copy, MODELS, tmp_path / "whole", users="2", progress=False)
    assert (done.resumed, list(done.damaged)) == (1, [3])
    assert reads == [file_of(copy, 3)]
    assert done.notes[0].startswith("2 users: Kept from an earlier run")
    assert contents(tmp_path / "whole") == whole


def test_a_finished_user_whose_file_changed_is_scored_again_unasked(run, dataset, whole, tmp_path):
    edit(file_of(dataset, 3), lambda rows: rows[:2500])
    done = run(MODELS, tmp_path / "whole", users="1")
    assert done.files["SM2"].read_text() == run("SM2", tmp_path / "new").files["SM2"].read_text()


def test_a_sample_is_seeded_and_grows_by_adding():
    users = list(range(1, 1001))
    small = choose(users, "sample:10")
    assert len(small) == 10
    assert small == choose(users, "sample:10:42") != choose(users, "sample:10:1")
    assert set(small) < set(choose(users, "sample:100"))
    assert choose(users, "sample:5000") == users


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--model", "FSRS-5"], "there is no model FSRS-5. The models"),
        (["--users", "9-12"], "no user 9-12. Its users run from 1 to 4"),
        (["--users", "sample:0"], "neither numbers and ranges"),
        (["--commit", "main"], "--commit needs --against"),
        (["--jobs", "0"], "at least 1"),
        (["--against", "no-such-source"], "no such file or folder"),
    ],
)
def test_bad_options_stop_the_run_before_it_starts(cli, dataset, tmp_path, words, cause):
    done = cli("rescore", dataset, "--model", "SM2", "--out", tmp_path / "out", *words)
    assert (done.status, (tmp_path / "out").exists()) == (2, False)
    assert cause in done.err
