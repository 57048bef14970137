import json
import shutil

import numpy as np
import pandas as pd
import pytest

from srslib.schedulers.fsrs import FSRS5_DEFAULTS, FSRS5_PUBLISHED_DEFAULTS
from srslib.sources.snapshot import Source


@pytest.fixture
def source(run, tmp_path):
    """A benchmark whose SM2 file is what the dataset gives, and whose table is right."""
    path = run("SM2", tmp_path / "source" / "result").files["SM2"]
    mean = np.mean([line["metrics"]["LogLoss"] for line in lines_of(path)])
    table = f"| Model | Log Loss |\n| --- | --- |\n| SM-2 | {mean:.2f} |\n"
    (tmp_path / "source" / "README.md").write_text(f"### Unweighted\n\n{table}")
    return path


@pytest.fixture
def against(cli, dataset, source, tmp_path):
    words = ["rescore", dataset, "--out", tmp_path / "out", "--against", source.parents[1]]
    return lambda *more, model="SM2": cli(*words, "--model", model, *more)


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def save(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def nudge(path, metric, by):
    lines = lines_of(path)
    lines[1]["metrics"][metric] += by
    save(path, lines[::-1])


def test_equal_files_agree(against):
    done = against()
    assert done.status == 0
    assert "SM2 agrees: 4 of 4 users agree. The largest difference is 0. No table cell" in done.out


@pytest.mark.parametrize(
    ("metric", "by", "status", "changes"),
    [
        ("LogLoss", 1e-6, 0, False),
        ("LogLoss", 2e-6, 1, False),
        ("LogLoss", 0.4, 1, True),
        ("AUC", 1e-4, 0, False),
        ("AUC", -2e-4, 1, False),
    ],
)
def test_a_difference_is_measured_and_followed_to_the_table(
    against, source, metric, by, status, changes
):
    nudge(source, metric, by)
    done = against()
    assert done.status == status
    assert f"{4 - status} of 4 users agree" in done.out
    assert f"largest difference is {abs(by):.6f}, in {metric}" in done.out
    assert ("1 table cell would change" in done.out) == changes
    (cell,) = against("--format", "json").json()["verdict"]["files"][0]["cells"]
    assert cell["with_rescored"] == cell["published"]
    assert float(cell["from_file"]) == pytest.approx(float(cell["published"]) + 0.1 * changes)


def test_users_outside_the_selection_are_not_passed(against, source):
    nudge(source, "LogLoss", 0.4)
    against()
    done = against("--users", "3-4")
    assert done.status == 0
    assert "2 of 2 users agree" in done.out
    assert "No table cell would change. Not looked at: 2 other users." in done.out


def test_sizes_gaps_and_missing_lines_all_count(against, dataset, source):
    first, second, _, fourth = lines_of(source)
    first["size"] += 5
    second["metrics"] |= {"AUC": None, "MBE": 0.1}
    save(source, [first, second, fourth])
    path = dataset / "revlogs" / "user_id=4" / "data.parquet"
    pd.read_parquet(path)[:9].to_parquet(path)
    done = against("--format", "json")
    (file,) = done.json()["verdict"]["files"]
    assert (done.status, file["compared"], file["agreeing"]) == (1, 4, 0)
    assert (file["other_size"], file["only_ours"], file["only_theirs"]) == (1, 1, 1)
    assert file["unchecked_metrics"] == ["MBE"]


def test_nothing_to_compare_is_no_pass(against):
    done = against(model="AVG")
    assert done.status == 1
    assert "nothing could be compared" in done.out
    assert "no such file: AVG" in done.out


def test_a_model_with_no_file_there_is_no_pass(against):
    done = against("--model", "AVG")
    assert (done.status, "SM2 agrees" in done.out, "no such file: AVG" in done.out) == (1, 1, 1)


@pytest.mark.parametrize(
    ("users", "status"), [(None, 1), ("1-4", 1), ("sample:4", 1), ("1-3", 0), ("sample:2", 0)]
)
def test_users_who_were_asked_for_must_be_compared(against, dataset, users, status):
    shutil.rmtree(dataset / "revlogs" / "user_id=4")
    done = against(*(["--users", users] if users else []))
    assert (done.status, "so not compared: 1." in done.out) == (status, bool(status))


def test_the_files_under_audit_are_never_written(cli, dataset, source):
    nudge(source, "LogLoss", 0.4)
    before = source.read_bytes()
    words = ["--model", "SM2", "--out", source.parent, "--against", source.parents[1]]
    done = cli("rescore", dataset, *words)
    assert (done.status, source.read_bytes()) == (2, before)
    assert "the files that --against is to check" in done.err


@pytest.mark.parametrize(
    ("name", "made_by", "rule"),
    [
        ("FSRS-5-dry-run", "FSRS-5-dry-run", "four decimals"),
        ("FSRS-5-dry-run", "FSRS-5-dry-run-published", "five decimals"),
        ("FSRS-6-default-short", "FSRS-6-default-early", "can lower stability"),
        ("Anki-dry-run", "Anki-default", "their own formula"),
    ],
)
def test_the_verdict_says_which_of_upstreams_rules_fits(run, against, source, name, made_by, rule):
    path = run({name: made_by}, source.parent).files[name]
    done = against(model=name)
    assert done.status == 0
    assert rule in done.out.partition("The rule that fits")[2]
    assert (f"--model {name}={made_by}" in done.out) == (name != made_by)
    nudge(path, "LogLoss", 0.01)
    assert against(model=name).status == 1


def test_the_published_defaults_are_those_of_the_published_file(bundle):
    ((_, text),) = Source(str(bundle)).snapshot("3993541").read(["result/FSRS-5-dry-run.jsonl"])
    published = json.loads(text[: text.index(b"\n")])["parameters"]
    assert published == [round(w, 4) for w in FSRS5_PUBLISHED_DEFAULTS] != list(FSRS5_DEFAULTS)


def test_a_fitted_file_is_allowed_what_the_optimiser_can_move(run, against, source):
    path = run("FSRS-rs-short", source.parent).files["FSRS-rs-short"]
    lines = lines_of(path)
    assert len(lines[0]["parameters"]["0"]) == 21
    assert "allows for" not in against(model="FSRS-rs-short").out
    for shifts, status in [([0.03, -0.02, 0, 0], 0), ([0.03] * 4, 1), ([0.06, -0.06, 0, 0], 1)]:
        moved = [
            line | {"metrics": line["metrics"] | {"LogLoss": line["metrics"]["LogLoss"] + shift}}
            for line, shift in zip(lines, shifts, strict=True)
        ]
        save(path, moved)
        done = against(model="FSRS-rs-short")
        assert (done.status, "allows for an optimiser" in done.out) == (status, True)
    save(path, [lines[0] | {"size": 5}, *lines[1:]])
    assert against(model="FSRS-rs-short").status == 1


def test_a_readme_without_tables_still_lets_the_files_be_compared(against, source):
    (source.parents[1] / "README.md").write_text("No tables.")
    done = against()
    assert done.status == 0
    assert "No table cell was looked at" in done.out
    assert "would change" not in done.out


def test_a_damaged_file_is_not_taken_for_an_absent_one(against, source, tmp_path):
    source.with_name("AVG.jsonl").write_text("{")
    done = against("--model", "AVG")
    assert (done.status, "result/AVG.jsonl, line 1" in done.err) == (2, True)
    assert not (tmp_path / "out").exists()
