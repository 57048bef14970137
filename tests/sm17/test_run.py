import json

import pytest

from srslib import InputError, storage
from srslib.citing import Verdict
from srslib.records import Context
from srslib.sm17 import run
from srslib.sources.snapshot import Source
from srslib.topics.sm17 import claims, figures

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


def figures_of(record):
    return figures.totals(Context(sm17=record)) | figures.results(Context(sm17=record))


def verdicts(record):
    return [judge(Context(sm17=record)).verdict for judge in (claims.few_users, claims.cannot_tell)]


def test_every_kind_of_table_is_checked_and_no_name_is_kept(folder):
    record = audit(folder)
    statuses = [cell.status for cell in record.cells]
    assert statuses == ["reproduced", "differs", "reproduced", "reproduced", "unchecked"]
    assert record.effective_users == pytest.approx(16 / 6)
    assert record.contest("FSRS-6", "SM-17", "LogLoss").first_better == 3
    assert b"private" not in storage.dumps(record) + storage.dumps(figures_of(record))
    assert verdicts(record) == [Verdict.DIFFERENT, Verdict.NOT_CHECKABLE]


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


def test_the_stored_record_has_the_independently_recomputed_figures():
    record = Context.of().sm17
    assert {cell.status for cell in record.cells} == {"reproduced"}
    found = figures_of(record)
    expected = {
        "fsrs-6.log-loss.weighted-mean": "0.3665",
        "sm17.log-loss.weighted-mean": "0.4318",
        "fsrs-6.against.sm17.log-loss.better": "16",
        "fsrs-6.against.sm17.log-loss.p": "0.00021",
        "fsrs-6.against.sm17.rmse-bins.p": "0.26",
        "fsrs-6.against.sm17.auc.p": "0.087",
        "fsrs-6.against.moving-avg.log-loss.p": "0.98",
        "avg.against.sm17.log-loss.better": "19",
        "avg.against.sm17.auc.better": "2",
        "fsrs-6.against.sm17.head-to-head.better": "14",
        "avg.against.sm17.head-to-head.better": "2",
        "users-with-cycle": "9",
        "effective-users": "5.4",
        "fsrs-6.um": "0.0287",
    }
    assert {name: found[f"sm17.{name}"].text for name in expected} == expected
    assert verdicts(record) == [Verdict.SUPPORTED, Verdict.CONTRADICTED]


def test_check_reads_a_table_weighted_by_the_logarithm_and_no_unknown_one(cli, folder):
    table = "\n### Weighted by {}(number of repetitions)\n\n| Algorithm | Log Loss |\n|---|---|\n"
    # (0.1 ln 10 + 0.3 ln 10 + 0.4 ln 20) / (2 ln 10 + ln 20)
    tables = "".join(table.format(name) + "| FSRS-6 | 0.2788 |\n" for name in ("ln", "sqrt"))
    (folder / "README.md").write_text(tables)
    done = cli("check", "--sm17-source", folder, "--format", "json")
    assert (done.status, [cell["status"] for cell in done.json()["cells"]]) == (0, ["reproduced"])
    assert [warning["kind"] for warning in done.json()["warnings"]] == ["skipped"]
