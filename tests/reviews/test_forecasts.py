import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from srslib import InputError, forecasts, metrics, read_reviews, review_roles, scores
from srslib.rescore import rescore
from srslib.reviews import forecasting
from srslib.reviews.forecasting import FEATURES
from srslib.reviews.models import MODELS as SCORED
from srslib.schedulers import SM2, Calibrated, History, Model, Training
from srslib.schedulers.named import MODELS
from tests.conftest import ROOT
from tests.user_models import CopyOfSM2, Direct, Learning


@pytest.fixture
def reviews():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "card_id": random.integers(0, 60, 700),
            "day_offset": np.arange(700) // 10,
            "rating": random.choice([1, 2, 3, 4], 700, p=[0.2, 0.1, 0.6, 0.1]),
        }
    )


def next_of_card(history, values):
    return pd.Series(values).groupby(history.card).shift(-1).fillna(1).to_numpy(float)


def test_the_columns_give_the_numbers_of_score(score, log):
    rows = forecasts(log, SCORED)
    table = scores(rows, referees=SCORED)
    for model in score(log)["models"]:
        for metric, interval in model["metrics"].items():
            assert table.loc[model["model"], metric].to_dict() == pytest.approx(interval, abs=1e-8)
    assert table.value["SM-2", "log_loss"] == metrics.log_loss(rows.recalled, rows["SM-2"])
    assert rows.fold.value_counts().to_dict() == dict.fromkeys(range(1, 6), 33)


def test_the_columns_give_the_numbers_of_upstreams_file(shared):
    sample = shared / "data" / "revlogs-sample"
    line = json.loads((sample / "result" / "SM2.jsonl").read_text().splitlines()[1])
    rows = forecasts(sample / "revlogs" / "user_id=2", "SM2", filters="benchmark")
    assert len(rows) == line["size"]
    binned = metrics.rmse_bins(rows.recalled, rows.SM2, **rows[FEATURES])
    assert binned == pytest.approx(line["metrics"]["RMSE(bins)"], abs=1e-6)


def test_the_outliers_make_the_difference_on_the_real_log(shared):
    reviews = read_reviews(shared / "data" / "reviews" / "py-fsrs-review-log.csv")
    for filters, size, loss in [("cap", 5230, 0.5122), ("outliers", 4940, 0.5080)]:
        rows, roles = (
            forecasts(reviews, "SM2", filters=filters),
            review_roles(reviews, filters=filters),
        )
        assert metrics.log_loss(rows.recalled, rows.SM2) == pytest.approx(loss, abs=5e-5)
        assert (len(rows), rows.index.tolist()) == (size, roles.index[roles == "scored"].tolist())


def test_each_filter_can_be_switched_and_names_its_rows():
    card = [("usual", n, gap, 3) for n in range(20) for gap in (-1, 0, 1)]
    more = [("usual", 0, 2, 0), *[("usual", 0, 2, 3)] * 127, ("rare", 0, -1, 1), ("rare", 0, 9, 4)]
    rows = [(f"{kind} {n}", gap, rating) for kind, n, gap, rating in card + more]
    reviews = pd.DataFrame(rows, columns=["card_id", "elapsed_days", "rating"])
    removed = {
        filters: review_roles(reviews, filters=filters).value_counts(sort=False).tolist()[:3]
        for filters in ("none", "cap", "outliers", "benchmark")
    }
    assert list(removed.values()) == [[1, 0, 0], [1, 2, 0], [1, 0, 2], [1, 2, 2]]
    assert review_roles(reviews)[:3].tolist() == ["first review", "same day", "training only"]


def test_every_form_of_a_log_gives_the_same_rows(log, tmp_path):
    log["review_state"] = np.where(np.arange(240) % 50 == 49, 0, 2)
    log.to_csv(tmp_path / "log.csv", index=False)
    table = read_reviews(str(tmp_path / "log.csv"), timezone="Asia/Tokyo")
    assert table.resets.any()
    expected = forecasts(table, "SM2")
    for form in (tmp_path / "log.csv", log):
        pd.testing.assert_frame_equal(forecasts(form, "SM2", timezone="Asia/Tokyo"), expected)
    pd.testing.assert_frame_equal(forecasts(table.drop(columns="elapsed_days"), "SM2"), expected)
    assert (table.loc[expected.index].rating > 1).equals(expected.recalled)
    assert set(expected.card_id) <= set(log.card_id.astype(str))


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda r: r.sort_values("card_id"), {}, "oldest first"),
        (lambda r: r.assign(user_id=r.card_id % 2), {}, "several learners"),
        (lambda r: r.assign(rating=r.rating.mask(r.index == 3)), {}, "rating is missing in 1"),
        (lambda r: r.assign(learner=r.card_id % 2).set_index("learner"), {}, "several learners"),
        (lambda r: r.assign(rating=r.rating + 1), {}, "above 4"),
        (lambda r: pd.concat([r, r.rating], axis=1), {}, "the same name"),
        (lambda r: read_reviews(r).drop(columns="day_offset")[::-1], {}, "oldest first"),
        (lambda r: r.assign(rating=r.rating - 1), {}, "count from 0"),
        (lambda r: r.assign(rating=r.rating > 1), {}, "rating must hold whole numbers"),
        (lambda r: r.drop(columns="day_offset"), {}, "elapsed_days or day_offset"),
        (lambda r: r[:12], {}, "too short to score"),
        (lambda r: r[:0], {}, "too short to score"),
        (lambda r: r[:100], {"filters": "benchmark"}, "the filters remove"),
        (lambda r: r, {"filters": "outlier"}, "there is no filter outlier"),
        (lambda r: r, {"timezone": "UTC"}, "are for a log"),
    ],
)
def test_bad_reviews_are_refused(reviews, change, options, cause):
    with pytest.raises(InputError, match=cause):
        forecasts(change(reviews), "SM2", **options)


def test_a_parquet_file_of_ones_own_is_checked_like_a_dataframe(reviews, tmp_path):
    path = tmp_path / "mine.parquet"
    reviews.astype({"card_id": str}).to_parquet(path)
    assert forecasts(path, "SM2").SM2.tolist() == forecasts(reviews, "SM2").SM2.tolist()
    reviews.assign(user_id=reviews.card_id % 2).to_parquet(path)
    with pytest.raises(InputError, match=r"mine\.parquet: user_id names several learners"):
        forecasts(path, "SM2")


@pytest.mark.parametrize(
    ("models", "cause"),
    [
        ("FSRS-6", "there is no model FSRS-6. The models are"),
        ("mine.py:Mine", "such as mine:Mine"),
        ("no_such_module:Mine", "No module named 'no_such_module'"),
        ("tests.user_models:Absent", "no attribute 'Absent'"),
        ("tests.user_models:Direct", "missing 1 required positional argument"),
        ("json:JSONDecoder", "is not a srslib.schedulers.Model"),
        ([Direct(len), Direct(len)], "two models are called Direct"),
        ({"fold": "SM2"}, "the name of a column"),
        ([], "no model was named"),
    ],
)
def test_bad_models_are_refused(reviews, models, cause):
    with pytest.raises(InputError, match=cause):
        forecasts(reviews, models)


PEEKS = {
    "its own answer": lambda h: np.where(h.recalled, 0.9, 0.1),
    "a trace of it": lambda h: 0.8 + 1e-8 * h.recalled,
    "one button": lambda h: np.where(h.rating == 4, 0.99, 0.8),
    "rare reviews": lambda h: np.where(h.card % 25, 0.8, 0.5 + 0.4 * h.recalled),
    "the next answer": lambda h: 0.5 + 0.4 * np.append(h.recalled[1:], True),
    "the card's next answer": lambda h: 0.5 + 0.4 * next_of_card(h, h.recalled),
    "the card's next gap": lambda h: 1 - 0.5 / (1 + next_of_card(h, h.elapsed)),
    "the mean of the log": lambda h: h.recalled.mean(),
    "the card's mean": lambda h: pd.Series(h.recalled).groupby(h.card).transform("mean"),
}


@pytest.mark.parametrize("kind", [Direct, Learning])
@pytest.mark.parametrize("peek", PEEKS)
def test_a_model_that_peeks_is_refused(reviews, kind, peek):
    with pytest.raises(InputError, match="it peeks") as caught:
        forecasts(reviews, kind(PEEKS[peek]))
    row, card = map(int, re.search(r"for review (\d+) \(card (\d+)\)", str(caught.value)).groups())
    assert reviews.card_id[row] == card


def test_a_peek_inside_one_of_our_models_is_refused(reviews):
    class Knowing(SM2):
        def states(self, history):
            return super().states(history) * (1 + history.recalled[history.spaced, None])

    with pytest.raises(InputError, match="it peeks"):
        forecasts(reviews, Calibrated(Knowing()))


def test_our_models_pass_the_trial_that_they_are_spared(reviews, monkeypatch):
    monkeypatch.setattr(forecasting, "is_ours", lambda model: False)
    assert len(forecasts(reviews, MODELS | SCORED)) > 400


def test_an_honest_model_passes_though_it_rounds_or_scribbles(reviews):
    class Scribbler(CopyOfSM2):
        def states(self, history):
            states = super().states(history)
            history.rating[:], history.elapsed[:] = 1, 99
            return states

    earlier = Direct(lambda h: (np.cumsum(h.recalled) - h.recalled + 1) / (np.arange(len(h)) + 2))
    before = reviews.copy()
    rows = forecasts(reviews, [Scribbler(), earlier, "SM2"])
    assert rows.Scribbler.tolist() == pytest.approx(rows.SM2.tolist())
    pd.testing.assert_frame_equal(reviews, before)


def test_each_fold_fits_a_fresh_copy_to_the_past_alone(reviews):
    model = Learning(lambda history: 0.8)
    rows = forecasts(reviews, model)
    first, size = (review_roles(reviews) == "training only").sum(), len(rows) // 5
    assert rows.attrs["fitted"] == {"Learning": [[1, first + size * n] for n in range(5)]}
    assert model.fits == 0


def broken(**methods):
    return type("Broken", (CopyOfSM2,), methods)()


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (Direct(lambda h: 1.5), r"forecast for review \d+ \(card \d+\) is 1.5"),
        (Direct(lambda h: np.where(h.card == 7, np.nan, 0.5)), r"review \d+ .* is nan"),
        (Direct(lambda h: 1 // 0), r"ZeroDivisionError.*\.py, line \d+"),
        (Direct(lambda h: np.random.default_rng().random(len(h))), "Seed its random numbers"),
        (broken(states=lambda self, h: h.rating), r"`states` gave an array of shape \(700,\)"),
        (broken(recall=lambda self, s, e: e[1:] * 0), "`recall` gave an array of shape"),
        (broken(recall=lambda self, s, e: None), r"`recall` gave an array of shape \(\)"),
        (broken(fit=lambda self, past: None), "`fit` returned None"),
        (broken(fit=lambda self, past: exit(3)), "SystemExit: 3"),
    ],
)
def test_a_models_fault_is_named(reviews, model, cause):
    with pytest.raises(InputError, match=f"model {type(model).__name__}: .*{cause}"):
        forecasts(reviews, model)


def whole_past(model, reviews):
    history = History(*(reviews[name].to_numpy() for name in reviews))
    return Training(model, history, np.flatnonzero(history.spaced))


def test_the_calibrated_converter_is_a_ridge_logistic_regression(reviews):
    model = Calibrated(SM2(), intercept=0, slope=0)
    past = whole_past(model, reviews)
    features = np.column_stack([np.ones(len(past.rows)), np.log(past.elapsed / past.state[:, 0])])
    theirs = LogisticRegression(C=1, fit_intercept=False, tol=1e-10).fit(features, past.recalled)
    assert model.fit(past).fitted == pytest.approx(theirs.coef_[0], abs=1e-5)


@pytest.mark.parametrize("ratings", [[3], [1], [1, 3], [3] * 9 + [1]])
@pytest.mark.parametrize("size", [20, 700])
def test_the_calibrated_converter_never_loses_to_its_start(reviews, ratings, size):
    model = MODELS["SM2-calibrated"]
    past = whole_past(model, reviews[:size].assign(rating=np.resize(ratings, size)))
    start, fitted = (one.recall(past.state, past.elapsed) for one in (model, model.fit(past)))
    assert metrics.log_loss(past.recalled, fitted) <= metrics.log_loss(past.recalled, start)
    assert 0 < fitted.min() <= fitted.max() < 1


def test_the_example_on_the_librarys_page_runs(log, tmp_path, monkeypatch, cli, capsys):
    page = (ROOT / "book" / "api.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (model,), (use,) = ([b for b in blocks if word in b] for word in ("(Model)", "forecasts("))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(model)
    log.assign(user_id="ann").to_csv("log.csv", index=False)
    exec(use, names := {})
    assert "Interval(value=" in capsys.readouterr().out
    assert isinstance(names["Streak"](), Model)
    loss = metrics.log_loss(names["rows"].recalled, names["rows"].Streak)
    record = cli("score", "log.csv", "--model", "mine:Streak", "--format", "json").json()
    assert record["models"][-1]["metrics"]["log_loss"]["value"] == pytest.approx(loss)
    file = rescore("log.csv", "mine:Streak", "out", filters="none").files["Streak"]
    assert json.loads(file.read_text())["metrics"]["LogLoss"] == pytest.approx(loss, abs=1e-6)
