import json

import numpy as np
import pandas as pd
import pytest

from benchmarks.rescore import write_users
from srslib import InputError, records, storage
from srslib.audit.naming import Names
from srslib.rescore import workers
from srslib.rescore.against import verdict_on
from srslib.sources.snapshot import Source
from tests.conftest import ROOT, Page

RELEASED = ROOT / "tests/released"
FIGURES = dict(
    line.split("\t") for line in (RELEASED / "e86fb9a/figures.tsv").read_text("utf-8").splitlines()
)


@pytest.fixture(scope="module")
def stored():
    return Page("schedulers")


def write_log(path, cards):
    """From each card's pairs of day and rating."""
    rows = [
        (card, 1_700_000_000_000 + day * 86_400_000 + 1000 * card + turn, rating)
        for card, history in enumerate(cards)
        for turn, (day, rating) in enumerate(history)
    ]
    pd.DataFrame(rows, columns=["card_id", "review_time", "review_rating"]).to_csv(
        path, index=False
    )
    return path


def random_cards():
    random = np.random.default_rng(0)
    days = random.choice([0, 1, 1, 2, 5, 30, 150], (200, 6)).cumsum(axis=1)
    return np.stack([days, random.integers(1, 5, days.shape)], axis=2).tolist()


def texts(page, prefix=""):
    return {name: f.text for name, f in page.figures.items() if name.startswith(prefix)}


def edited_protocol(tmp_path, edit):
    record = json.loads((RELEASED / "e86fb9a/protocol.json").read_bytes())
    edit(record)
    (tmp_path / "protocol.json").write_text(json.dumps(record))
    return tmp_path / "protocol.json"


def test_the_example_leads_with_fitted_fsrs_and_says_which_fit_each_figure_is(stored):
    assert stored.text.startswith(
        "**Answer.** On this log, fitted FSRS-6, with a log loss of 0.438"
    )
    assert "The log is an example" in stored.text
    assert "needs a source" not in stored.text
    for name, figure in stored.figures.items():
        if "FSRS" in figure.title:
            assert "default" in figure.title.lower() or "fitted" in figure.title, name
    assert "Duolingo" in stored.figures["schedulers.hlr.log-loss"].title
    assert stored.figures["schedulers.hlr-by-log-loss.log-loss"].text == "0.480"
    assert stored.verdict("survey.hlr-order") == "true by definition"
    assert stored.verdict("survey.hlr-error") == "outside the data"


def test_the_rows_that_differ_account_for_the_two_log_losses(stored):
    rows, losses = (
        [
            stored.figures[f"protocol.difference.{role}.{word}"].value
            for role in ("scored", "outliers", "training-only")
        ]
        for word in ("rows", "log-loss")
    )
    assert rows == [4940, 178, 112]
    assert losses[0] == pytest.approx(stored.figures["protocol.sm2.log-loss"].value)
    unfiltered = stored.figures["schedulers.sm-2.log-loss"].value
    assert np.average(losses, weights=rows) == pytest.approx(unfiltered)


def test_sm2s_intervals_are_paired_with_elapsed_days_alone(stored):
    days, sm2 = (stored.figures[f"protocol.curve.calibrated-{n}.log-loss"] for n in ("days", "sm2"))
    worth = stored.figures["protocol.curve.sm2-over-days"]
    assert worth.value == pytest.approx(days.value - sm2.value)
    assert worth.low > 0
    assert "so they do know something" in stored.text


def test_the_real_log_gives_upstreams_lines_and_the_stored_tables(shared, stored):
    page = Page("schedulers", reviews=shared / "data/reviews/py-fsrs-review-log.csv")
    for model in ("SM2", "SM2-short", "AVG", "Anki-dry-run"):
        path = shared / "data/revlogs-sample/result" / f"{model}.jsonl"
        line = json.loads(path.read_text().splitlines()[0])
        loss = page.figures[f"protocol.{model.lower()}.log-loss"].value
        assert loss == pytest.approx(line["metrics"]["LogLoss"], abs=2e-6)
        assert page.figures["protocol.split.rows"].value == line["size"]
    assert texts(page, "protocol") == texts(stored, "protocol")


def test_a_readers_log_is_theirs_and_its_differing_rows_add_up(tmp_path):
    log = write_log(tmp_path / "mine.csv", random_cards())
    page = Page("schedulers", reviews=log, timezone="Asia/Tokyo", day_start="0")
    assert "**your own log**, mine.csv" in page.text
    assert "Its days start at 00:00, Asia/Tokyo" in page.text
    assert not any(words in page.text for words in ("example", "py-fsrs", "this log"))
    assert page.figures["protocol.ratings.rows"].value == 1200

    def rows(*roles):
        counts = (page.figures.get(f"protocol.difference.{role}.rows") for role in roles)
        return sum(figure.value for figure in counts if figure)

    assert rows("scored", "gained") == page.figures["protocol.split.rows"].value
    assert rows("scored", "outliers", "training-only") == page.figures["schedulers.scored"].value
    with pytest.raises(InputError, match="the page has another log"):
        Page("schedulers", reviews=log, protocol_path=RELEASED / "e86fb9a/protocol.json")


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ([[(day, 1 if day == 4 else 3) for day in range(8)]], "would give your log no score"),
        ([[(0, 3), (2, 3), (9, 3)]] * 24, "cannot say. Every scored review was recalled"),
        ([[(0, 1), (1, 1)]] * 24, "Every scored review was forgotten"),
    ],
    ids=["tiny", "no lapse", "no recall"],
)
def test_an_odd_log_builds_and_claims_no_fit(tmp_path, cards, words):
    page = Page("schedulers", reviews=write_log(tmp_path / "log.csv", cards))
    assert words in page.text
    assert "fitted FSRS-6" not in page.text.partition("**Limit")[0]
    assert "kept some or all" in page.figures["schedulers.fsrs-6-fitted.log-loss"].caveats[0]
    for chart in page.charts:
        json.dumps(chart.spec, allow_nan=False)


def test_with_no_log_an_edited_step_says_that_it_needs_one():
    page = Page("schedulers", {'filters="benchmark"):': 'filters="none"):'})
    assert "The step *stages* needs a source" in page.text
    assert not texts(page, "protocol.sm2")


def test_the_released_records_give_all_their_figures(tmp_path):
    log = json.loads((RELEASED / "e86fb9a/review-log.json").read_bytes())
    log["blob"] = "0" * 40  # so that no stored table can stand in
    (tmp_path / "log.json").write_text(json.dumps(log))
    protocol = edited_protocol(tmp_path, lambda record: record.update(blob=log["blob"]))
    page = Page("schedulers", reviews_path=tmp_path / "log.json", protocol_path=protocol)
    ours = ("schedulers.", "protocol.")
    assert texts(page) == {name: text for name, text in FIGURES.items() if name.startswith(ours)}
    assert "FSRS-6 with its default parameters, with a log loss of 0.442" in page.text
    assert "stored without fitted FSRS" in page.text
    assert "SM-2, with a grid's curve" in json.dumps(page.charts[-2].spec)


def test_the_oldest_record_says_what_it_lacks():
    page = Page("schedulers", reviews_path=RELEASED / "records/review-log.json")
    assert "stored without the fit by log loss" in page.text
    assert "no interval here" in page.text


def test_half_life_regression_is_ranked_once():
    for path, fit in ((None, "HLR by log loss"), (RELEASED / "records/review-log.json", "HLR")):
        assert [s.model for s in records.load("reviews", path).ranked if "HLR" in s.model] == [fit]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda record: record.update(day_start="00:00"), "another log or other days"),
        (lambda record: record["walk"]["steps"].pop(), "contradicts itself"),
        (lambda record: record.pop("walk"), "not a record of the expected kind"),
    ],
)
def test_a_wrong_protocol_record_is_refused(tmp_path, edit, words):
    with pytest.raises(InputError, match=f"protocol.json: .*{words}"):
        Page("schedulers", protocol_path=edited_protocol(tmp_path, edit))


def test_a_learners_place_is_the_share_of_users_below(bench, tmp_path):
    loss = np.quantile(bench.columns["SM2"][0]["LogLoss"], 0.3)
    protocol = edited_protocol(tmp_path, lambda r: r["walk"]["scores"]["SM2"].update(LogLoss=loss))
    page = Page("schedulers", source=bench.folder, protocol_path=protocol)
    assert texts(page, "protocol.place") == {
        "protocol.place.avg.log-loss": "100%",
        "protocol.place.sm2.log-loss": "30%",
        "protocol.place.size": "100%",
    }


@pytest.mark.slow
def test_a_dataset_puts_its_verdict_in_the_book(cli, bench, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 1)
    write_users(dataset := tmp_path / "dataset", 4, 3000)
    assert cli("rescore", dataset, "--model", "SM2", "--out", tmp_path / "ours").status == 0
    ours = (tmp_path / "ours/SM2.jsonl").read_text().splitlines(keepends=True)
    theirs = bench.path("SM2").read_text().splitlines(keepends=True)
    bench.path("SM2").write_text("".join(ours + theirs[4:]))
    options = ["--source", bench.folder, "--dataset", dataset, "--users", "1-3"]
    assert cli("cite", "rescored.users", *options).out.count("Users rescored from raw") == 1

    snapshot = Source(str(bench.folder)).snapshot(None)
    storage.save(verdict_on(snapshot, Names(None), dataset, "1-3"), verdict := tmp_path / "v.json")
    page = Page("schedulers", source=bench.folder, rescored_path=verdict)
    assert texts(page, "rescored") == {
        **{"rescored.users": "3", "rescored.files": "2", "rescored.files-differing": "1"},
        **{"rescored.sm2.compared": "3", "rescored.sm2.agreeing": "3"},
        **{"rescored.avg.compared": "3", "rescored.avg.agreeing": "0"},
    }
    assert "**Users differ in AVG.** We rescored 3 users, and compared 2 files" in page.text
    with pytest.raises(InputError, match="the audit has others"):
        Page("schedulers", rescored_path=verdict)

    (dataset / "revlogs/user_id=2/data.parquet").write_bytes(b"")
    failed = cli("cite", "rescored.users", *options)
    assert (failed.status, "user_id=2" in failed.err) == (2, True)
    assert "--dataset needs --source" in cli("cite", "--dataset", dataset).err
