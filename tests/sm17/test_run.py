import json

import pytest

from srslib import InputError, storage
from srslib.sm17 import run
from srslib.sources.snapshot import Source

README = """## Result

Total users: 3

### Universal Metric

| Algorithm | Average Universal Metric↓ |
|---|---|
| FSRS-6 | 0.0300 |
| SM17 | 0.9999 |

### Weighted by number of repetitions

| Algorithm | Log Loss↓ |
|---|---|
| FSRS-6 | 0.300 |
| SM-17 | 0.400 |
| SM-18 | 0.100 |
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Synthetic: three users, weighted 1, 1 and 2."""
    monkeypatch.setattr(run, "RESAMPLES", 999)
    (tmp_path / "result").mkdir()
    (tmp_path / "README.md").write_text(README, encoding="utf-8")
    for name, size, loss in (
        ("private-a", 10, 0.1),
        ("private-b", 10, 0.3),
        ("private-c", 20, 0.4),
    ):
        pairs = {"FSRS-6_evaluated_by_SM17": loss / 10, "SM17_evaluated_by_FSRS-6": 0.2}
        user = {"FSRS-6": {"LogLoss": loss}, "SM17": {"LogLoss": loss + 0.1}, "user": name}
        user |= {"size": size, "Universal_Metrics": pairs}
        (tmp_path / "result" / f"{name}.json").write_text(json.dumps(user))
    return tmp_path


def audit(folder):
    return run.audit(Source(str(folder), ".json").snapshot())


def test_every_kind_of_table_is_checked_and_no_name_is_kept(folder):
    record = audit(folder)
    statuses = [cell.status for cell in record.cells]
    assert statuses == ["reproduced", "differs", "reproduced", "reproduced", "unchecked"]
    assert b"private" not in storage.dumps(record)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"size": 1,\n', "line 2: not JSON"),
        ('{"FSRS-6": {"LogLoss": 1}}', "`size`"),
        ('{"size": 1, "A": {"LogLoss": "x"}}', "'LogLoss' of A is not a number"),
        ("[" * 1000, "nested deeper"),
    ],
    ids=["cut short", "no size", "text", "deep"],
)
def test_a_bad_file_is_named(folder, content, cause):
    (folder / "result" / "bad.json").write_text(content)
    with pytest.raises(InputError, match=rf"result/bad\.json.*{cause}"):
        audit(folder)


def test_check_reads_a_table_weighted_by_the_logarithm_and_no_unknown_one(cli, folder):
    table = "\n### Weighted by {}(number of repetitions)\n\n| Algorithm | Log Loss |\n|---|---|\n"
    # (0.1 ln 10 + 0.3 ln 10 + 0.4 ln 20) / (2 ln 10 + ln 20)
    tables = "".join(table.format(name) + "| FSRS-6 | 0.2788 |\n" for name in ("ln", "sqrt"))
    (folder / "README.md").write_text(tables)
    done = cli("check", "--sm17-source", folder, "--format", "json")
    assert (done.status, [cell["status"] for cell in done.json()["cells"]]) == (1, ["reproduced"])
    assert [warning["kind"] for warning in done.json()["warnings"]] == ["skipped"]
