"""No name in an input can start a line of the output, or a command in GitHub's log."""

import re
import sys

import pytest

NAMES = ["A\n::error::x", "A\r::error::x", "A\u2028Passed.", "::error::x", "##[error]x", "A\x1b[2J"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_inside_its_line(cli, bench, name):
    source = ("--source", bench.folder)
    bench.model(name)
    bench.model(f"{name}2", sizes=bench.sizes[:9])
    bench.edit("| AVG |", "| ::warning::y |")
    bench.path("AVG").unlink()
    runs = [cli("check", *source, "--format", form) for form in ("text", "markdown", "json")]
    assert f"{name}2" in runs[-1].json()["unpublished"]
    runs += [cli("table", *source, "--add", name, "--format", f) for f in ("markdown", "csv")]
    runs += [cli("compare", name, "SM2", *source), cli("check", *source, name)]
    bench.path(name).write_text("{")
    runs += [cli("check", *source), cli("compare", name, "SM2", *source)]
    assert [run.status for run in runs] == [0, 0, 0, 0, 0, 0, 2, 0, 2]
    for run in runs:
        assert not re.search(r"(?m)^\s*::|##\[|[\r\x1b\u2028]|A\n", run.out + run.err)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf_8_is_still_json(cli, bench):
    bench.path("caf\udce9").write_bytes(bench.path("AVG").read_bytes())
    bench.path("th\udce9").write_text("{")
    done = cli("check", "--source", bench.folder, "--format", "json")
    assert (done.status, done.json()["unpublished"]) == (0, ["caf?"])
