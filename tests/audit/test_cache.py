import subprocess
import sys
import time

import pytest

import srslib
from srslib.audit import files


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SRSLIB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_file_is_parsed_and_resampled_once(bench, monkeypatch):
    cold = bench.check()
    parsed, resampled = [], []
    read, resample = files.read_results, files.resample
    monkeypatch.setattr(files, "read_results", lambda p, c: parsed.append(p) or read(p, c))
    monkeypatch.setattr(files, "resample", lambda s: resampled.extend(s) or resample(s))
    assert bench.check() == cold
    assert parsed == resampled == []
    bench.model("SM2", 0.8)
    bench.check()
    assert (parsed, len(resampled)) == (["result/SM2.jsonl"], 6)


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:-3] + bytes([b[-3] ^ 1]) + b[-2:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_entry_changes_no_result(bench, cache, damage):
    cold = bench.check()
    entries = list(cache.glob("method-*/*/*"))
    assert len(entries) == 6
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert bench.check() == cold


def test_only_the_printed_means_are_resampled(bench, monkeypatch):
    bench.model("SM2", 0.7, ICI=0.1, MBE=0.01)
    bench.model("No-row")
    resampled, resample = [], files.resample
    monkeypatch.setattr(files, "resample", lambda s: resampled.extend(s) or resample(s))
    audit = srslib.load(bench.folder)
    assert (audit.find("SM-2"), resampled) == ("SM2", [])
    assert len(bench.check().cells) == len(resampled)
    assert len(audit.means().query("average != 'median'")) == len(resampled) == 28
    assert (len(audit.pairs()), len(resampled)) == (24, 28 + 6)  # the check's were not the audit's


def test_a_cache_that_cannot_be_written_only_costs_time(bench, cache):
    cache.touch()
    assert bench.check().counts == {"reproduced": 18}


def test_a_run_that_was_killed_changes_no_result(bench, cache, tmp_path, monkeypatch):
    with subprocess.Popen(
        [sys.executable, "-m", "srslib", "check", "--source", bench.folder]
    ) as run:
        while run.poll() is None and not any(cache.glob("method-*/*/*")):
            time.sleep(0.001)
        run.kill()
    after = bench.check()
    monkeypatch.setenv("SRSLIB_CACHE", str(tmp_path / "fresh"))
    assert after == bench.check()


@pytest.mark.slow
def test_runs_at_once_agree(bench, tmp_path):
    bench.commit()
    bench.git("bundle", "create", tmp_path / "b.bundle", "--all")
    command = [sys.executable, "-m", "srslib", "check", "--format=json"]
    command += ["--source", tmp_path / "b.bundle"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert len({run.communicate()[0] for run in runs}) == 1
    assert [run.returncode for run in runs] == [0, 0, 0]
