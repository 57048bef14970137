import json

import numpy as np
import pytest

import srslib
from srslib import InputError
from srslib.schedulers import FSRS5, FSRS6
from tests.conftest import ROOT, Page

SMALL_DECKS = {"cards": 20, "days": 120, "seeds": 3}
FEW_USERS = {"users": 10, "cards_per_user": 8, "years": [1]}
RELEASED = ROOT / "tests/released/e86fb9a/real-learners.json"


def saving(match="over-time", choices="buttons-2.steps-none", years=3, statistic="median"):
    return f"saving.users.sm-2.{match}.fitted.{choices}.years-{years}.{statistic}"


def give_parameters(bench, name, sets):
    results = [json.loads(line) for line in bench.path(name).read_text().splitlines()]
    lines = (row | {"parameters": values} for row, values in zip(results, sets, strict=False))
    bench.path(name).write_text("\n".join(map(json.dumps, [*lines, *results[len(sets) :]])))


def varied(version, users):
    weights = np.tile(version().parameters, (users, 1))
    weights[:, 8] += np.linspace(-0.5, 0.8, users)
    return weights.tolist()


@pytest.fixture(scope="module")
def stored():
    return Page("workload", **SMALL_DECKS)


def test_the_answer_gives_the_range_and_what_it_leaves_out(stored):
    assert "needs 5% to 19% fewer reviews with FSRS-5" in stored.text
    assert "to pass as often, the saving is −4% to 4%" in stored.text
    assert "leaves out same-day steps, gives 11%" in stored.text
    assert "recall more than real ones seem to" in stored.text
    assert stored.figures["workload.version"].value == 5
    assert "saves 20% in 0 of 144 comparisons" in stored.claims["popular.fewer-reviews"].note
    assert stored.figures["workload.retention.real"].origin == "estimated"
    assert stored.figures["workload.retention.real"].text == "87%"
    assert stored.verdict("popular.fewer-reviews") == "not measured by the benchmark"


@pytest.mark.slow
def test_the_answer_says_what_the_version_and_the_real_pass_rate_do_to_the_saving():
    answer = Page("workload").text[:900]
    assert "FSRS-5 saves 2% to 13% and FSRS-6 −6% to 4%, so the version matters" in answer
    assert "a saving of 11% becomes 2%" in answer
    assert "runs from −19% to 38%" in answer


@pytest.mark.parametrize("rival", ["sm-2", "anki-sm-2"])
def test_a_ranges_ends_are_those_of_its_scenarios(stored, rival):
    medians = [
        figure.value
        for name, figure in stored.figures.items()
        if name.startswith(f"saving.users.{rival}.over-time.") and name.endswith(".median")
    ]
    ends = (stored.figures[f"workload.range.{rival}.over-time.{end}"] for end in ("least", "most"))
    assert len(medians) == 36
    assert [end.value for end in ends] == [min(medians), max(medians)]


@pytest.mark.parametrize(
    ("figure", "independent"),
    [
        (saving("at-review"), 0.01),
        (saving(), 0.09),
        (saving(statistic="p10"), -0.06),
        (saving(choices="buttons-4.steps-uncounted"), 0.18),
        (saving("switch", "buttons-4.steps-uncounted"), 0.20),
    ],
)
def test_the_stored_table_is_near_an_independent_simulation(stored, figure, independent):
    """That one had another sample, of 300 users, and its own rules for buttons and steps."""
    assert stored.figures[figure].value == pytest.approx(independent, abs=0.03)


def test_a_record_of_version_1_gives_the_same_figures(stored):
    page = Page("workload", learners_path=RELEASED, **SMALL_DECKS)
    names = [name for name in stored.figures if name.startswith("saving.")]
    assert len(names) == 456
    for name in names:
        ours, theirs = stored.figures[name], page.figures[name]
        assert (theirs.title, theirs.inputs, theirs.commit) == (
            ours.title,
            ours.inputs,
            ours.commit,
        )
        assert theirs.value == pytest.approx(ours.value, abs=1e-9)
    assert "workload.retention.simulated" not in page.figures


def test_a_record_of_version_1_keeps_its_own_commit_and_settings(tmp_path):
    record = json.loads(RELEASED.read_bytes())
    record["provenance"]["commit"], record["settings"]["users"] = "c0ffee1" + "0" * 33, 40
    record["savings"] = [row for row in record["savings"] if row["scenario"]["years"] == 5]
    (path := tmp_path / "old.json").write_text(json.dumps(record))
    page = Page("workload", learners_path=path, **SMALL_DECKS)
    figure = page.figures[saving(years=5, statistic="p90")]
    assert figure.commit.startswith("c0ffee1")
    assert "40 of 9,999 users" in figure.method
    assert "by the record given, of c0ffee1" in page.text

    path.write_text(json.dumps(record | {"savings": record["savings"][1:]}))
    with pytest.raises(InputError, match=r"old\.json: .* one median for each scenario"):
        Page("workload", learners_path=path, **SMALL_DECKS)


def test_other_users_need_a_source():
    page = Page("workload", users=100, **SMALL_DECKS)
    assert "made with another value of users" in page.text
    assert saving() not in page.figures


def test_a_source_without_parameters_says_so_and_useless_schedulers_fail_the_survey(bench):
    edit = {"1 - scheduled.over_time": "1 + 0 * scheduled.over_time"}
    page = Page("workload", edit, source=bench.folder, **SMALL_DECKS)
    assert "no memories fitted to real users" in page.text
    assert not any(name.startswith("saving.") for name in page.figures)
    assert page.verdict("survey.beats-random-review") == "contradicted"


@pytest.mark.slow
def test_fsrs_6_stands_in_and_impossible_parameters_are_left_out(bench):
    bench.model("FSRS-6-short")
    sets = varied(FSRS6, 30)
    sets[0][0], sets[1][5] = -1, 1e300
    give_parameters(bench, "FSRS-6-short", [{"0": values} for values in sets])
    bench.readme({"FSRS-6": "FSRS-6-short", "FSRS-5": "FSRS-5"})
    page = Page("workload", source=bench.folder, **FEW_USERS, **SMALL_DECKS)
    figure = page.figures[saving(years=1)]
    assert "fewer reviews with FSRS-6" in page.text
    assert page.figures["workload.version"].value == 6
    assert "fitted FSRS-6" in figure.title
    assert "fitted FSRS-6" in figure.caveats[0]
    assert "10 of 28 users" in figure.method
    assert figure.inputs[0].path == "result/FSRS-6-short.jsonl"


@pytest.mark.slow
def test_an_unmatched_user_ranks_lowest_and_second_runs_are_kept_apart(bench):
    give_parameters(bench, "FSRS-5", varied(FSRS5, 11))
    saved = "np.array([0.05, -np.inf, -0.1, 0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.08])"
    edit = {"(1 - rows.fsrs_work / rows.rival_work).to_numpy()": saved}
    page = Page("workload", edit, source=bench.folder, **FEW_USERS | {"users": 99}, **SMALL_DECKS)
    median, p10, p90, share = (
        page.figures[saving(years=1, statistic=statistic)]
        for statistic in ("median", "p10", "p90", "share-saving-a-fifth")
    )
    assert (median.value, median.low, median.high) == (0.15, -0.1, 0.4)
    assert (p10.value, p90.value, share.text) == (-0.1, 0.35, "45%")
    assert "moved the typical user by 3 percentage points" in page.text
    assert "rank lowest: 1." in median.method


@pytest.mark.parametrize("line_end", ["\r\n\r\n", "\r"])
def test_parameters_are_read_in_either_form_and_broken_sets_are_left_out(bench, line_end):
    good, other = varied(FSRS5, 2)
    broken = [None, "x", {}, good[1:], {"1": good, "2": good}]
    broken += [[wild, *good[1:]] for wild in (float("nan"), "1", None, [1])]
    give_parameters(bench, "FSRS-5", [good, {"0": other}, *broken])
    lines = bench.path("FSRS-5").read_text().splitlines()
    users = [json.loads(line)["user"] for line in lines[:2]]
    bench.path("FSRS-5").write_bytes(line_end.join(reversed(lines)).encode("utf-8-sig"))
    parameters = srslib.load(bench.folder).parameters("FSRS-5")
    assert parameters.loc[users].to_numpy().tolist() == [good, other]
    assert parameters.index.tolist() == sorted(users)


def test_parameters_need_a_source_and_a_file(bench):
    assert srslib.load(bench.folder).parameters("FSRS-5").empty
    with pytest.raises(InputError, match=r"has no result/Nothing\.jsonl"):
        srslib.load(bench.folder).parameters("Nothing")
    with pytest.raises(InputError, match="needs a source"):
        srslib.load().parameters("FSRS-5")


@pytest.mark.parametrize("setting", [{"seeds": 1}, {"users": 9}, {"years": []}])
def test_settings_that_give_no_interval_are_refused(setting):
    with pytest.raises(InputError, match="needs at least"):
        Page("workload", **setting)
