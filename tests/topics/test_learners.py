"""The workload of real users' memories."""

import json

import numpy as np
import pandas as pd
import pytest

from srslib import storage
from srslib.audit.check import check
from srslib.audit.naming import Names
from srslib.records import Context
from srslib.schedulers import FSRS5, SM2
from srslib.schedulers.fsrs import FSRS5_DEFAULTS, FSRS6_DEFAULTS
from srslib.sources.snapshot import Source
from srslib.topics.workload import figures, learners, population, record
from srslib.topics.workload.matching import fewest_reviews
from srslib.topics.workload.record import Scenario, Settings

SMALL = Settings(users=10, cards=8, years=(1,))


def varied(defaults, users):
    weights = np.tile(defaults, (users, 1))
    weights[:, 8] += np.linspace(-0.5, 0.8, users)
    return weights


def give_parameters(bench, name, defaults):
    results = [json.loads(line) for line in bench.path(name).read_text().splitlines()]
    weights = varied(defaults, len(results)).tolist()
    lines = (r | {"parameters": {"0": w}} for r, w in zip(results, weights, strict=True))
    bench.path(name).write_text("\n".join(map(json.dumps, lines)))


def simulate(bench, commit=None, settings=SMALL):
    snapshot = Source(str(bench.folder)).snapshot(commit)
    return learners.record_of(check(snapshot, Names())[0], snapshot, settings)


@pytest.mark.parametrize("line_end", ["\r\n\r\n", "\r"])
def test_parameters_are_read_in_either_form_and_unusable_ones_are_left_out(line_end):
    good, other = list(FSRS5_DEFAULTS), [1, *FSRS5_DEFAULTS[1:]]
    unusable = [None, "x", {}, good[1:], {"1": good, "2": good}]
    unusable += [[wild, *good[1:]] for wild in (float("nan"), -1, 1e300, "1", None, [1])]
    lines = [{"user": 99, "parameters": {"0": other}}, {"user": 98, "parameters": good}]
    lines += [{"user": user, "parameters": value} for user, value in enumerate(unusable)]
    content = line_end.join(map(json.dumps, [*lines, {"user": 50}])).encode("utf-8-sig")
    assert learners.read_parameters(content, FSRS5).tolist() == [good, other]


@pytest.mark.parametrize("fitted", [True, False])
def test_a_users_saving_is_that_of_their_own_whole_curve(fitted):
    """The batch runs only the retentions that it needs, for all users and scenarios at once."""
    memories, settings = FSRS5(parameters=varied(FSRS5_DEFAULTS, 3).T), Settings(cards=40)
    batch = {scenario: saved for scenario, saved, _ in population.savings(memories, settings, 1)}
    rows = pd.DataFrame({"user": range(3), "buttons": 4, "take_steps": True})
    rival = population.run(SM2(), memories, rows, settings, 1)
    parameters = memories.parameters if fitted else FSRS5_DEFAULTS
    reviews, steps, at_review, over_time = np.stack(
        [
            population.run(FSRS5(r, parameters), memories, rows, settings, 1)
            for r in population.DESIRED
        ],
        axis=1,
    )
    for way, cost, rivals_cost in (
        ("counted", reviews + steps, rival.reviews + rival.steps),
        ("uncounted", reviews, rival.reviews),
    ):
        needed = {
            "at_review": fewest_reviews(rival.at_review, at_review, cost),
            "over_time": fewest_reviews(rival.over_time, over_time, cost),
            "switch": cost[np.isclose(population.DESIRED, 0.9)][0],
        }
        for match, fewest in needed.items():
            saved = batch[Scenario(match, "sm-2", fitted, 4, way, 1)]
            np.testing.assert_allclose(saved, 1 - fewest / rivals_cost)


def test_the_shared_draws_press_the_buttons_as_often_as_stated():
    class Recorder(SM2):
        def start(self, rating):
            shares.extend(np.bincount(row, minlength=5)[1:] / 400 for row in rating.reshape(2, -1))
            return super().start(rating)

    shares, rows = [], pd.DataFrame({"user": 0, "buttons": [2, 4], "take_steps": False})
    population.run(Recorder(), FSRS5(), rows, Settings(cards=400), 1)
    expected = [[0.25, 0, 0.75, 0], [0.25, 0.1125, 0.5625, 0.075]]
    np.testing.assert_allclose(shares, expected, atol=1 / 400)


def test_a_summary_ranks_an_unmatched_user_lowest_and_keeps_second_runs_apart():
    saved = np.array([0.05, -np.inf, -0.1, 0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.08])
    summary = learners.summary(Scenario("switch"), saved, np.full(12, -0.02), users=11)
    assert (summary.median.value, summary.median.low, summary.median.high) == (0.15, -0.1, 0.4)
    assert (summary.percentile(10), summary.percentile(90)) == (-0.1, 0.35)
    assert (summary.unmatched, summary.as_claimed) == (1, 5 / 11)
    assert (summary.noise, summary.retention_change) == (0.03, -0.02)


def test_a_source_without_parameters_has_no_record(bench):
    assert simulate(bench) is None


@pytest.mark.slow
def test_a_record_is_simulated_once_for_each_file_and_settings(bench, tmp_path, monkeypatch):
    give_parameters(bench, "FSRS-5", FSRS5_DEFAULTS)
    first = simulate(bench)
    assert (first.version, first.population, first.users) == ("FSRS-5", 60, 10)
    storage.save(first, tmp_path / "learners.json")
    assert record.load(tmp_path / "learners.json") == first

    monkeypatch.setattr(learners, "simulate_sample", lambda *_: [])
    commit = bench.commit()
    again = simulate(bench, commit)
    assert (again.savings, again.provenance.short) == (first.savings, commit)
    assert simulate(bench, settings=Settings(users=11)).savings == []
    give_parameters(bench, "FSRS-5", (1, *FSRS5_DEFAULTS[1:]))
    assert simulate(bench).savings == []


@pytest.mark.slow
def test_fsrs_6_stands_in_and_its_figures_say_so(bench):
    bench.model("FSRS-6-short")
    give_parameters(bench, "FSRS-6-short", FSRS6_DEFAULTS)
    bench.readme({"FSRS-6": "FSRS-6-short", "FSRS-5": "FSRS-5"})
    simulated = simulate(bench)
    figure = figures.headline(Context(learners=simulated))["over_time"]
    assert "fitted FSRS-6" in figure.title
    assert "fitted FSRS-6" in figure.caveats[0]
    assert figure.inputs[0].path == "result/FSRS-6-short.jsonl"


@pytest.mark.parametrize(
    ("scenario", "statistic", "independent"),
    [
        (Scenario("at_review"), "median", 0.01),
        (Scenario(), "median", 0.09),
        (Scenario(), "p10", -0.06),
        (Scenario(buttons=4, steps="uncounted"), "median", 0.18),
        (Scenario("switch", buttons=4, steps="uncounted"), "median", 0.20),
    ],
)
def test_the_stored_record_is_near_an_independent_simulation(scenario, statistic, independent):
    """That one had another sample, of 300 users, and its own rules for buttons and steps."""
    figure = figures.on_users(Context.of())[figures.users_id(scenario, statistic)]
    assert figure.value == pytest.approx(independent, abs=0.03)
