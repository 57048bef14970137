import pickle
import subprocess
import sys

import fsrs_rs_python as rs
import numpy as np
import pytest

from srslib.metrics import log_loss
from srslib.reviews.log import filter_log
from srslib.reviews.read import read_log
from srslib.schedulers.base import History, Training
from srslib.schedulers.fsrs import FSRS6, FSRS6_DEFAULTS
from srslib.schedulers.fsrs_fitted import BenchmarkFSRSrs, FittedFSRS
from srslib.schedulers.split import forecast

RECIPES = [FittedFSRS, BenchmarkFSRSrs]


def known(changes):
    return FSRS6(parameters=tuple(changes.get(n, w) for n, w in enumerate(FSRS6_DEFAULTS)))


FORGETFUL = known({0: 0.1, 1: 0.3, 2: 0.6, 3: 2.0, 8: 1.1, 20: 0.35})
RETENTIVE = known({0: 3.0, 1: 8.0, 2: 20.0, 3: 40.0, 8: 2.3})


def invented(truth, cards, turns=7, seed=0):
    """A learner whose memory is ``truth``, and who repeats each failed card on the same day."""
    random = np.random.default_rng(seed)
    card, day = np.arange(cards), random.integers(0, 300, cards)
    rating = random.choice([1, 2, 3, 4], cards, p=[0.3, 0.1, 0.5, 0.1])
    state, rows = truth.start(rating), [(card, day, rating)]
    for turn in range(turns):
        gap = np.where(rating == 1, 0, random.integers(1, 4, cards) * (turn + 1))
        recalled = (random.random(cards) < truth.recall(state, gap)) | (gap == 0)
        rating = np.where(recalled, random.choice([2, 3, 4], cards, p=[0.1, 0.8, 0.1]), 1)
        state, day = truth.step(state, gap, rating), day + gap
        rows.append((card, day, rating))
    columns = np.concatenate(rows, axis=1)
    return History(*columns[:, np.argsort(columns[1], kind="stable")])


def fit(model, history, skip=0):
    return model.fit(Training(model, history, np.flatnonzero(history.spaced)[skip:]))


def loss(model, history):
    chances = forecast(model, history)[0]
    return log_loss(history.recalled[history.spaced][-len(chances) :], chances)


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("truth", [FORGETFUL, RETENTIVE])
def test_a_fit_comes_near_the_true_log_loss_and_nearer_than_the_defaults(recipe, truth):
    history = invented(truth, 3000)
    true, fitted, default = (loss(model, history) for model in (truth, recipe(), FSRS6()))
    assert abs(fitted - true) < 0.01
    assert abs(fitted - true) < (default - true) / 3


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_fit_is_the_same_on_each_run(recipe):
    history = invented(FORGETFUL, 400)
    first = fit(recipe(), history)
    assert (len(first.fitted), first.extent) == (21, "all")
    assert fit(recipe(), history).fitted == first.fitted


def test_the_benchmarks_recipe_gives_the_optimiser_each_cards_whole_history():
    history, seen, items = invented(FORGETFUL, 300), {}, []
    for card, day, rating in zip(history.card, history.day, history.rating, strict=True):
        last, reviews = seen.get(card, (day, []))
        seen[card] = day, [*reviews, rs.FSRSReview(rating=int(rating), delta_t=int(day - last))]
        if day > last:
            items.append(rs.FSRSItem(seen[card][1]))
    expected = [round(weight, 4) for weight in rs.FSRS([]).benchmark(items)]
    assert list(fit(BenchmarkFSRSrs(), history).fitted) == expected


def test_a_fit_does_not_depend_on_what_the_model_was_fitted_to_before():
    history, model = invented(FORGETFUL, 200), BenchmarkFSRSrs()
    changed = History(
        history.card, history.day, np.r_[history.rating[0] % 4 + 1, history.rating[1:]]
    )
    pasts = [history.before(500), history, changed, history.before(900), invented(RETENTIVE, 200)]
    for past, skip in [*((past, 0) for past in pasts), (pasts[-1], 5)]:
        assert fit(model, past, skip).fitted == fit(BenchmarkFSRSrs(), past, skip).fitted
    assert pickle.dumps(model) == pickle.dumps(BenchmarkFSRSrs())


@pytest.mark.parametrize("cards", [3, 100, 600])
def test_the_parameters_are_those_of_ankis_optimize(cards, tmp_path):
    collection = pytest.importorskip("anki.collection", reason="needs the anki package")
    history, anki = invented(FORGETFUL, cards), collection.Collection(str(tmp_path / "c.anki2"))
    start = anki.sched.day_cutoff - 1000 * 86_400 + 40_000
    times = (start + history.day * 86_400) * 1000 + np.arange(len(history))
    rows = np.column_stack([times, history.card + 1, history.rating, ~history.first])
    anki.db.executemany("insert into revlog values (?,?,0,?,1,1,2500,1000,?)", rows.tolist())
    optimised = anki._backend.compute_fsrs_params(
        search="",
        current_params=[],
        ignore_revlogs_before_ms=0,
        num_of_relearning_steps=1,
        health_check=False,
    )
    anki.close()
    expected = list(optimised.params) or FSRS6_DEFAULTS
    assert fit(FittedFSRS(), history).parameters == pytest.approx(expected, abs=1e-3)


def test_a_short_past_says_how_little_was_fitted():
    few = fit(FittedFSRS(), invented(FORGETFUL, 1))
    assert (few.extent, few.fitted, few.parameters) == ("nothing", (), FSRS6_DEFAULTS)
    some = fit(FittedFSRS(), invented(FORGETFUL, 300, turns=1))
    assert some.extent == "first stabilities"
    assert some.fitted[2] < FSRS6_DEFAULTS[2]


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("rating", [1, 3])
def test_one_card_with_one_answer_for_ever_gets_forecasts(recipe, rating):
    history = History(np.zeros(400, int), np.arange(400), np.full(400, rating))
    chances = forecast(recipe(), history)[0]
    assert ((chances > 0) & (chances <= 1)).all()
    assert fit(recipe(), history, skip=1).fitted == ()


def test_on_a_real_log_the_fit_beats_the_defaults(shared):
    history = filter_log(read_log(shared / "data/reviews/py-fsrs-review-log.csv")).history
    assert loss(FittedFSRS(), history) == pytest.approx(0.4384, abs=0.001)
    assert loss(FSRS6(), history) == pytest.approx(0.4422, abs=0.0001)


def test_the_optimiser_is_imported_only_to_fit():
    code = "import sys, srslib.schedulers.fsrs_fitted; sys.exit('fsrs_rs_python' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
