import json

import numpy as np
import pandas as pd
import pytest
from msgspec import structs

from srslib import storage
from srslib.records import Context
from srslib.rescore import record
from srslib.rescore.protocol import Reviews
from srslib.rescore.refit import Refitted
from srslib.rescore.walk import record_of
from srslib.schedulers import SM2
from srslib.schedulers.split import forecast
from srslib.topics import protocol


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


def test_the_real_log_gives_upstreams_lines_and_the_stored_record(shared):
    fresh = record_of(shared / "data" / "reviews" / "py-fsrs-review-log.csv")
    stored = Context.of().protocol
    for model in ("SM2", "SM2-short", "AVG", "Anki-dry-run"):
        path = shared / "data" / "revlogs-sample" / "result" / f"{model}.jsonl"
        line = json.loads(path.read_text().splitlines()[0])
        assert fresh.walk.scores[model] == pytest.approx(line["metrics"], abs=2e-6)
        assert fresh.walk.size == line["size"]
    for model, metrics in stored.walk.scores.items():
        assert fresh.walk.scores[model] == pytest.approx(metrics, abs=1e-5)
    assert (
        structs.replace(fresh, walk=structs.replace(fresh.walk, scores=stored.walk.scores))
        == stored
    )


def test_the_refit_recovers_a_curve_and_sees_no_later_outcome():
    random = np.random.default_rng(0)
    elapsed = random.integers(1, 20, 60_000)
    recalled = random.random(60_000) < 0.8 ** (elapsed**0.5)
    assert Refitted(None).fit(np.ones((60_000, 1)), elapsed, recalled).fitted == (0.8, 0.5)

    def forecasts(outcomes):
        gaps = np.column_stack([np.full(600, -1), elapsed[:600]]).ravel()
        ratings = np.column_stack([np.full(600, 3), np.where(outcomes, 3, 1)]).ravel()
        return forecast(Refitted(SM2()), Reviews(np.arange(600).repeat(2), gaps, ratings))[0]

    changed = np.append(recalled[:400], np.zeros(200, dtype=bool))
    same = forecasts(recalled[:600]) == forecasts(changed)
    assert same.tolist() == [True] * 400 + [False] * 100


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (random_cards(), "runs on the log's 1,200 answers"),
        ([[(day, 3) for day in range(8)]], "would give this log no score"),
        ([[(0, 3), (2, 3), (9, 3)]] * 24, "runs on the log's 72 answers"),
        ([[(0, 1), (1, 1)]] * 24 + [[(5, 0)]], "1 entry of the log was left out"),
    ],
    ids=["random", "tiny", "no lapse", "no recall"],
)
def test_the_chapter_works_any_log_through(run_chapter, tmp_path, cards, words):
    assert words in run_chapter(
        "protocol", reviews=write_log(tmp_path / "log.csv", cards), day_start="0"
    )


def test_the_chapter_fails_if_the_record_disagrees_with_its_cells(run_chapter, tmp_path):
    log = write_log(tmp_path / "log.csv", random_cards())
    wrong = record_of(log)
    wrong.walk.scores["SM2"]["LogLoss"] += 1e-5
    with pytest.raises(AssertionError):
        run_chapter("protocol", reviews=log, protocol_path=wrong)


def test_a_learners_place_is_the_share_of_users_below(bench):
    losses = bench.columns["SM2"][0]["LogLoss"]
    learner = record.load(storage.bundled("data") / "protocol.json")
    learner.walk.scores["SM2"]["LogLoss"] = np.quantile(losses, 0.3)
    places = protocol.places(Context(record=bench.record(), protocol=learner))
    assert {name: figure.text for name, figure in places.items()} == {
        "protocol.place.avg.log-loss": "100%",
        "protocol.place.sm2.log-loss": "30%",
        "protocol.place.size": "100%",
    }


def test_a_dataset_puts_its_verdict_in_the_book(cli, run_chapter, bench, dataset, run, tmp_path):
    ours = run("SM2", tmp_path / "ours").files["SM2"].read_text().splitlines(keepends=True)
    theirs = bench.path("SM2").read_text().splitlines(keepends=True)
    bench.path("SM2").write_text("".join(ours + theirs[4:]))
    options = ["--source", bench.folder, "--dataset", dataset, "--users", "1-3"]
    assert cli("record", "--out", tmp_path, *options).status == 0
    paths = {"record": tmp_path / "srs-benchmark.json", "rescored": tmp_path / "rescored.json"}
    agreeing = {name: f.value for name, f in protocol.rescored(Context(**paths)).items()}
    assert (agreeing["rescored.sm2.agreeing"], agreeing["rescored.avg.agreeing"]) == (3, 0)
    prose = run_chapter("protocol", **{f"{kind}_path": path for kind, path in paths.items()})
    assert "**Users differ in AVG.** We rescored 3 users" in prose

    (dataset / "revlogs" / "user_id=2" / "data.parquet").write_bytes(b"")
    failed = cli("record", "--out", tmp_path, *options)
    assert (failed.status, "user_id=2" in failed.err) == (2, True)
    assert "--dataset needs --source" in cli("cite", "--dataset", dataset).err
