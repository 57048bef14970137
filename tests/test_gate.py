"""The GitHub action, the pre-commit hook and the publishing workflow."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml

from srslib import records
from tests.conftest import ROOT


def read(name):
    return yaml.safe_load((ROOT / name).read_text(encoding="utf-8"))


ACTION, (HOOK,) = read("action.yml"), read(".pre-commit-hooks.yaml")
_, INSTALL, CHECK = ACTION["runs"]["steps"]


def run_step(step, folder, temp, **inputs):
    """Run a step as GitHub's runner does."""
    values = {f"inputs.{name}": one["default"] for name, one in ACTION["inputs"].items()}
    values |= {f"inputs.{name}": value for name, value in inputs.items()}
    values["steps.python.outputs.python-path"] = sys.executable
    own = {name: values[expression.strip("${} ")] for name, expression in step["env"].items()}
    runner = {"RUNNER_TEMP": str(temp), "GITHUB_STEP_SUMMARY": str(temp / "summary.md")}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(
        command, cwd=folder, env=os.environ | runner | own, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def temp(tmp_path_factory):
    """The runner's folder, with the light install in it."""
    folder = tmp_path_factory.mktemp("runner")
    done = run_step(INSTALL, ROOT, folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.slow
def test_the_install_is_light_and_is_the_hooks_too(temp):
    assert 20e6 < sum(file.stat().st_size for file in temp.rglob("*")) < 100e6
    words = shlex.split(INSTALL["run"])
    assert words[words.index(".") + 1 :] == HOOK["additional_dependencies"]


@pytest.mark.slow
def test_the_action_fails_only_a_change_that_makes_a_table_stale(temp, bench):
    bench.edit("| 0.7000±", "| 0.7100±")
    bench.commit()
    (bench.folder / "numpy.py").write_text("raise SystemExit('imported from the checkout')")
    bench.commit()
    done = run_step(CHECK, bench.folder, temp, options="--strict")
    assert (done.returncode, done.stderr) == (0, "")
    assert run_step(CHECK, bench.folder, temp, baseline="").returncode == 1
    bench.model("AVG", 0.45)
    bench.commit()
    done = run_step(CHECK, bench.folder, temp)
    assert (done.returncode, done.stderr) == (1, "")
    assert "| AVG | 0 | 0.4500±" in (temp / "summary.md").read_text(encoding="utf-8")


def test_the_hook_fails_an_edit_that_makes_a_table_stale(cli, bench, monkeypatch):
    monkeypatch.chdir(bench.folder)
    _, *command = *shlex.split(HOOK["entry"]), *HOOK["args"]
    bench.edit("| 0.7000±", "| 0.7100±")
    bench.commit()
    assert cli(*command).status == 0
    bench.model("AVG", 0.45)
    assert cli(*command).status == 1


def test_every_action_is_pinned_by_its_commit():
    steps = (
        ACTION["runs"]["steps"] + read(".github/workflows/publish.yml")["jobs"]["publish"]["steps"]
    )
    used = [step["uses"] for step in steps if "uses" in step]
    assert used
    assert all(re.fullmatch(r"[\w/-]+@[0-9a-f]{40}", action) for action in used)


def test_the_workflow_builds_the_stored_records_commits_from_their_sources():
    job = read(".github/workflows/publish.yml")["jobs"]["publish"]
    assert job["env"]["PINNED"] == records.stored("record").provenance.commit
    assert job["env"]["PINNED_SM17"] == records.stored("sm17").commit
    (command,) = [step["run"] for step in job["steps"] if "srslib publish" in step.get("run", "")]
    assert {"source", "commit", "sm17-source", "sm17-commit"} <= set(
        re.findall(r" --(\S+)=", command)
    )
