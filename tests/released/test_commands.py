"""The options, JSON fields and parameters of release fdf93db, whose code wrote commands.json."""

import json
import re
from pathlib import Path

import papermill
import pytest

from tests.conftest import ROOT
from tests.synthetic import Synthetic

RELEASED = json.loads(Path(__file__).with_name("commands.json").read_text(encoding="utf-8"))


def make_inputs(folder):
    """Two commits between which something of every kind changes, and a review log."""
    bench = Synthetic.standard(folder / "bench")
    bench.commit()
    bench.model("SM2", 0.3)
    bench.model("DASH", 0.38)
    bench.edit("users: 60", "users: 61")
    bench.edit("| AVG |", "| Unknown |")
    bench.commit()
    days = ((card, day) for card in range(30) for day in (1, 2, 4, 8, 15, 25))
    rows = (f"{c},2024-01-{d:02}T12:{c:02}Z,{1 if (c + d) % 5 == 0 else 3}\n" for c, d in days)
    (folder / "log.csv").write_text("card_id,review_time,review_rating\n" + "".join(rows))


def fields(value, path=""):
    """Each field that has a value, as "path: type"."""
    if isinstance(value, dict):
        return {field for key, part in value.items() for field in fields(part, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for part in value for field in fields(part, f"{path}[]")} | {f"{path}: list"}
    kind = {str: "text", bool: "flag", int: "number", float: "number"}.get(type(value))
    return {path, f"{path}: {kind}"} if kind else {path}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    make_inputs(folder)
    return folder


@pytest.mark.parametrize("command", RELEASED["json"])
def test_the_json_has_every_released_field(command, inputs, cli, monkeypatch):
    monkeypatch.chdir(inputs)
    upgrade = ["--claims"] * command.startswith("diff")  # the changelog's step
    printed = cli(*command.split(), *upgrade, "--format", "json").json()
    assert set(RELEASED["json"][command]) - fields(printed) == set()


@pytest.mark.parametrize("command", RELEASED["options"])
def test_every_released_option_is_still_taken(command, cli):
    offered = re.findall(r"--[\w-]+", cli(command, "--help").out)
    assert set(RELEASED["options"][command]) - set(offered) == set()


@pytest.mark.parametrize("name", RELEASED["parameters"])
def test_a_notebook_takes_its_released_parameters(name):
    heir = {"data": "aggregation", "gap": "fitting"}.get(name, name)
    declared = papermill.inspect_notebook(str(ROOT / f"book/{heir}.ipynb"))
    assert set(RELEASED["parameters"][name]) - set(declared) == set()
