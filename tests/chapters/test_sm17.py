import json
import subprocess

import numpy as np
import pytest
from scipy import stats

from srslib import InputError, records, storage
from srslib.sm17 import columns, run
from tests.conftest import ROOT, Page

LEAD = "sm17.fsrs-6.against.sm17.log-loss"
QUICK = {"resamples=300_000": "resamples=999"}
USERS = 12
SIZES = 100 * np.arange(1, USERS + 1)
FSRS = np.linspace(0.2, 0.53, USERS)
SM17 = FSRS + np.r_[-0.005, -0.015, 0.01 * np.arange(1, USERS - 1)]
README = """### Weighted by ln(repetitions)

| Algorithm | Log Loss↓ |
|---|---|
| FSRS-6 | 0.9999 |
| SM-17 | N/A |
| SM-18 | 0.100 |
"""


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(run, "RESAMPLES", 999)


@pytest.fixture(scope="module")
def stored():
    return Page("sm17")


def source(folder, change=lambda user: None):
    """Twelve synthetic users. SM-17 wins for two. Three have a circle, and a fourth a tie in it."""
    (folder / "result").mkdir(parents=True)
    (folder / "README.md").write_text(README, encoding="utf-8")
    for n, size in enumerate(SIZES.tolist()):
        losses = {"FSRS-6": FSRS[n], "SM17": SM17[n], "AVG": 0.9}
        user = {name: {"LogLoss": loss, "AUC": 1 - loss} for name, loss in losses.items()}
        margins = {
            ("FSRS-6", "SM17"): 0.01,
            ("SM17", "AVG"): 0.01,
            ("AVG", "FSRS-6"): 0.01 * np.sign(3 - n),
            ("AVG", "ADVERSARIAL"): 0.01,
            ("ADVERSARIAL", "SM17"): 0.01,
        }
        user["Universal_Metrics"] = {}
        for (winner, loser), margin in margins.items():
            user["Universal_Metrics"][f"{winner}_evaluated_by_{loser}"] = 0.05 - margin
            user["Universal_Metrics"][f"{loser}_evaluated_by_{winner}"] = 0.05
        user |= {"size": size, "user": f"private-{n}"}
        change(user)
        (folder / "result" / f"private-{n}.json").write_text(json.dumps(user))
    return folder


def texts(page, names):
    return {name: page.figures[f"sm17.{name}"].text for name in names}


def test_the_stored_tables_give_the_independently_recomputed_figures(stored):
    expected = {
        "cells.reproduced": "110",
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
        "column.exp.sm17.log-loss.mean": "0.4659",
        "column.plain.sm17.log-loss.mean": "0.4969",
        "column.exp.fsrs-6.log-loss.mean": "0.4087",
        "column.plain.fsrs-6.log-loss.mean": "0.4087",
        "column.exp.fsrs-6.against.sm17.log-loss.better": "12",
        "column.plain.fsrs-6.against.sm17.log-loss.better": "14",
        "column.exp.fsrs-6.against.sm17.log-loss.p": "0.025",
        "column.plain.fsrs-6.against.sm17.log-loss.p": "0.00031",
        "column.exp.avg.against.sm17.log-loss.better": "13",
        "column.plain.avg.against.sm17.log-loss.better": "16",
    }
    assert texts(stored, expected) == expected
    assert "Not in this run" not in stored.text


def test_the_lead_travels_with_its_control_and_its_column(stored):
    claim = stored.claims["post.sm17-separates-nothing"]
    assert claim.verdict == "inconclusive"
    assert [stored.figures[name].value < 0.01 for name in claim.figures] == [True, False]
    assert stored.verdict("post.sm17-figures") == "supported"
    assert "no clear lead if SuperMemo's other forecast column is read" in stored.text
    assert "no evidence for a model of memory" in stored.text
    caveats = " ".join(stored.figures[f"{LEAD}.better"].caveats)
    assert "19 of 19" in caveats
    assert "columns" in caveats
    for name, commit in columns.COMMITS.items():
        assert stored.figures[f"sm17.column.{name}.sm17.log-loss.mean"].commit == commit


def test_a_clear_lead_under_both_columns_contradicts_the_post():
    page = Page("sm17", {"CLEAR = 0.01": "CLEAR = 0.99"})
    assert page.verdict("post.sm17-separates-nothing") == "contradicted"
    assert page.text.startswith("**Answer.** On these users, yes.")


def test_the_real_columns_give_the_stored_table(shared):
    folder = shared / "data/fsrs-vs-sm17-columns"
    page = Page("sm17", exp_source=folder / "exp", plain_source=folder / "plain")
    fresh, kept = page.steps["columns"], records.stored("columns").steps
    assert fresh.keys() == kept.keys() == {"sm17.by_column"}
    for row, stored_row in zip(*(s["sm17.by_column"].rows for s in (fresh, kept)), strict=True):
        assert row == pytest.approx(stored_row)


def test_a_source_is_counted_tested_and_checked_on_the_page(tmp_path):
    page = Page("sm17", QUICK, sm17_source=source(tmp_path))
    value = {name.removeprefix("sm17."): figure.value for name, figure in page.figures.items()}
    assert value["fsrs-6.against.sm17.log-loss.better"] == 10
    assert value["fsrs-6.against.sm17.auc.better"] == 10
    assert value["fsrs-6.against.sm17.head-to-head.better"] == USERS
    assert value["users-with-cycle"] == 3
    assert value["effective-users"] == pytest.approx(SIZES.sum() ** 2 / (SIZES**2).sum())
    assert value["fsrs-6.against.sm17.log-loss.p"] == pytest.approx(stats.wilcoxon(FSRS, SM17)[1])
    assert value["fsrs-6.against.sm17.log-loss.weighted-gap"] == pytest.approx(
        np.average(FSRS - SM17, weights=SIZES)
    )
    by_logarithm = np.average(FSRS, weights=np.log(SIZES))
    assert value["fsrs-6.log-loss.log-weighted-mean"] == pytest.approx(by_logarithm)
    assert f"0.9999 {by_logarithm:.4f} differs" in page.text
    assert "0.100 unchecked" in page.text
    assert "no evidence for a model of memory" not in page.text
    assert page.verdict("post.sm17-figures") == "different at this commit"
    assert b"private" not in storage.dumps([page.steps, page.figures, page.markup])


@pytest.mark.parametrize("lacking", ["SM17", "FSRS-6", "AVG", "Universal_Metrics"])
def test_a_source_that_lacks_something_says_so(tmp_path, lacking):
    folder = source(tmp_path, lambda user: user.pop(lacking))
    assert "Not in this run" in Page("sm17", QUICK, sm17_source=folder).text


def test_an_algorithm_that_leaves_a_user_out_wins_nothing(tmp_path):
    def lose_a_defeat(user):
        if user["size"] == SIZES[0]:
            user["FSRS-6"]["LogLoss"] = None

    page = Page("sm17", QUICK, sm17_source=source(tmp_path, lose_a_defeat))
    assert not [name for name in page.figures if name.startswith((LEAD, "sm17.fsrs-6.log-loss"))]
    assert "sm17.fsrs-6.against.sm17.auc.better" in page.figures
    assert "FSRS-6 has no LogLoss for 1 user" in page.text


def test_one_clone_serves_for_both_columns(tmp_path, monkeypatch):
    def commit():
        git = ["git", "-C", tmp_path, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Results"]):
            subprocess.run([*git, *words], check=True)
        return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()

    source(tmp_path)
    monkeypatch.setitem(columns.COMMITS, "exp", commit())
    for path in tmp_path.glob("result/*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"SM17": {"LogLoss": 0.8}}))
    monkeypatch.setitem(columns.COMMITS, "plain", commit())
    page = Page("sm17", QUICK, exp_source=tmp_path, plain_source=tmp_path)
    for name, wins in {"exp": 10, "plain": USERS}.items():
        figure = page.figures[f"sm17.column.{name}.fsrs-6.against.sm17.log-loss.better"]
        assert (figure.value, figure.commit) == (wins, columns.COMMITS[name])


def test_an_edited_test_with_no_source_shows_no_stored_result():
    page = Page("sm17", QUICK)
    for step in ("rivals", "control", "by_column", "head_to_head"):
        assert f"The step *{step}* needs a source" in page.text
    assert not [name for name in page.figures if ".against." in name]
    assert page.verdict("post.sm17-separates-nothing") == "not checkable at this commit"


def test_the_claims_turn_with_the_evidence(tmp_path):
    record = json.loads(records.stored_path("sm17").read_bytes())
    for score in record[
        "scores"
    ]:  # the same ±, but wholly above SM-17's mean and below the others'
        mean = score["weighted"]
        width = mean["high"] - mean["low"]
        mean["low"] = mean["value"] - width * (score["algorithm"] != "SM17")
        mean["high"] = mean["low"] + width
    (tmp_path / "apart.json").write_text(json.dumps(record))
    page = Page("sm17", {"CLEAR = 0.01": "CLEAR = 0.0001"}, sm17_path=tmp_path / "apart.json")
    assert page.verdict("post.sm17-figures") == "contradicted"
    assert page.verdict("post.sm17-separates-nothing") == "supported"
    assert "other forecast column" not in page.text


@pytest.mark.parametrize(("release", "contests"), [("records", 12), ("e86fb9a", 18)])
def test_a_record_of_version_1_gives_all_that_it_held(stored, tmp_path, release, contests):
    record = json.loads((ROOT / "tests/released" / release / "fsrs-vs-sm17.json").read_bytes())
    record["readme_blob"] = "0" * 40  # so that no stored table can stand in
    (tmp_path / "old.json").write_text(json.dumps(record))
    page = Page("sm17", sm17_path=tmp_path / "old.json")
    for name, figure in page.figures.items():
        today = stored.figures[name]
        assert (figure.text, figure.interval_text) == (today.text, today.interval_text), name
    assert sum(n.endswith(".better") and ".column." not in n for n in page.figures) == contests
    assert "AVG 13 unclear 14 unclear 17 FSRS-6 leads" in page.text
    assert "and 2 have half" in page.text
    is_whole = release == "e86fb9a"
    assert (page.figures.keys() == stored.figures.keys()) == is_whole
    assert ("has a lower mean log loss than SM-17" in page.text) != is_whole


def test_sources_that_do_not_fit_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"fsrs-vs-sm17\.json: the record is of other files"):
        Page("sm17", sm17_source=source(tmp_path), sm17_path=records.stored_path("sm17"))
    with pytest.raises(InputError, match="exp_source and plain_source need each other"):
        Page("sm17", exp_source=tmp_path)
