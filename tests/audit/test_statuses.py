"""What fails a check with no option, and what only --strict minds."""

import json

import pytest


def bold(bench, name, metric):
    bench.edit(bench.cell(name, metric), f"**{bench.cell(name, metric)}**")


def only_one_column_is_marked(bench):
    bold(bench, "FSRS-5", "LogLoss")


def the_best_tie_and_none_is_marked(bench):
    bench.model("AVG", 0.4, AUC=0.755)
    bench.readme({"FSRS-5": "FSRS-5", "AVG": "AVG"}, {"Unweighted": False})
    bold(bench, "FSRS-5", "LogLoss")
    bold(bench, "FSRS-5", "RMSE(bins)")


def add(text):
    return lambda bench: setattr(bench, "text", bench.text + text)


FAULTS = {
    "a ±": lambda b: b.edit(b.cell("SM2", "LogLoss"), "0.7000±0.0004"),
    "a bold mark": lambda b: bold(b, "AVG", "LogLoss"),
    "a missing bold mark": only_one_column_is_marked,
    "a total": lambda b: b.edit("users: 60", "users: 6,000"),
    "a total in words": lambda b: b.edit("users: 60", "users: six thousand"),
    "a second total": add("\nTotal number of users: 6,000.\n"),
    "a raised ±": lambda b: b.edit(b.cell("SM2", "LogLoss"), "0.7000<sup>±0.0004</sup>"),
    "a ± of zero": lambda b: b.edit(b.cell("SM2", "LogLoss"), "0.7000±0.0"),
    "a bold label": lambda b: b.edit("| AVG |", "| **AVG** |"),
    "an arrow": lambda b: b.edit("AUC↑", "AUC↓"),
    "too few digits": lambda b: b.edit(b.cell("AVG", "LogLoss"), "0±0"),
    "an HTML table": add("\n<table><tr><td>AVG</td><td>0.1111±0.0010</td></tr></table>\n"),
    "a skipped table": add("\n### Median\n\n| Model | AUC |\n|-|-|\n| AVG | 0.9 |\n"),
    "a partial file": lambda b: b.edit_users("AVG", lambda users: users[:20]),
    "an empty file": lambda b: b.path("AVG").write_text(""),
    "another cohort's file": lambda b: b.model("AVG", sizes=2 * b.sizes),
    "a user swapped": lambda b: b.edit_users("AVG", lambda us: [us[0] | {"user": 99}, *us[1:]]),
    "a metric missing": lambda b: b.edit_users("AVG", lambda us: [u | {"metrics": {}} for u in us]),
}
WARNINGS = {
    "an unused partial file": lambda b: b.model("Trial", sizes=b.sizes[:20]),
    "an unused damaged file": lambda b: b.path("Trial").write_text("{"),
    "unsorted rows": lambda b: b.readme({"FSRS-5": "FSRS-5", "SM-2": "SM2", "AVG": "AVG"}),
    "a row twice": lambda b: add(b.text.splitlines()[-1])(b),
    "no mark on a tie": the_best_tie_and_none_is_marked,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_with_no_option_and_against_a_baseline_while_it_is_new(cli, bench, fault):
    command = ("check", "--source", bench.folder)
    bench.commit()
    FAULTS[fault](bench)
    assert (cli(*command).status, cli(*command, "--baseline", "HEAD").status) == (1, 1)
    bench.commit()
    assert (cli(*command).status, cli(*command, "--baseline", "HEAD").status) == (1, 0)


@pytest.mark.parametrize("warning", WARNINGS)
def test_a_warning_fails_only_a_strict_check(cli, bench, warning):
    WARNINGS[warning](bench)
    command = ("check", "--source", bench.folder)
    assert (cli(*command).status, cli(*command, "--strict").status) == (0, 1)


RIGHT = {
    "a total said twice": add("\nNumber of users: 60.\n"),
    "a total of something else": add("\nTotal reviews before filtering: 3 million.\n"),
    "a footnote": lambda b: b.edit(" | 0.7000", " | <sup>1, 2</sup>0.7000"),
    "the best row's label": lambda b: b.edit("| FSRS-5 |", "| **FSRS-5** |"),
    "every label": lambda b: [
        b.edit(f"| {n} |", f"| **{n}** |") for n in ("FSRS-5", "AVG", "SM-2")
    ],
    "two digits": lambda b: b.edit(b.cell("SM2", "LogLoss"), "0.70"),
    "one digit that is exact": lambda b: b.edit(b.cell("SM2", "LogLoss"), "0.7"),
}


@pytest.mark.parametrize("edit", RIGHT)
def test_what_only_resembles_a_fault_passes(cli, bench, edit):
    RIGHT[edit](bench)
    done = cli("check", "--source", bench.folder, "--strict", "--complete")
    assert done.status == 0, done.out


@pytest.mark.parametrize(("heading", "kinds"), [("MBE↓", []), ("MBE↑", ["arrow"])])
def test_an_arrow_may_point_down_where_nearer_zero_is_better(bench, heading, kinds):
    bench.model("A", MBE=-0.05)
    bench.text = f"### Unweighted\n\n| Model | {heading} |\n|-|-|\n| A | -0.050 |\n"
    assert [warning.kind for warning in bench.check().warnings] == kinds


def test_a_known_warning_is_new_once_it_is_a_fault(cli, bench):
    bench.model("HLR", sizes=bench.sizes[:20])
    bench.commit()
    bench.text += "| HLR | 0 | 0.9 | 0.3 | 0.5 |\n"
    done = cli("check", "--source", bench.folder, "--baseline", "HEAD")
    assert "New: HLR holds part of a cohort" in done.out


def test_the_report_ends_with_what_it_did_not_look_at(cli, bench):
    assert cli("check", "--source", bench.folder).out.endswith("\nPassed.\n")
    bench.path("AVG").unlink()
    assert cli("check", "--source", bench.folder).out.endswith(
        "Columns that are never judged: Parameters.\n\n"
        "Passed, but 6 of the 18 cells were not checked.\n"
    )


def test_a_file_may_spell_a_metric_its_own_way(cli, bench):
    bench.path("AVG").write_text(bench.path("AVG").read_text().replace("LogLoss", "Log Loss"))
    assert bench.check().counts == {"reproduced": 18}
    assert "AVG" in {duel.first for duel in bench.record().duels if duel.metric == "LogLoss"}


@pytest.fixture
def sm17(bench, monkeypatch):
    """A committed repository in the layout of fsrs-vs-sm17, whose table is right."""
    monkeypatch.setattr("srslib.sm17.run.RESAMPLES", 999)
    for user in range(6):
        scores = {"FSRS-6": {"LogLoss": 0.3 + user / 50}, "SM17": {"LogLoss": 0.4 + user / 50}}
        (bench.folder / f"result/{user}.json").write_text(json.dumps(scores | {"size": 99 + user}))
    bench.text = (
        "Total users: 6\n\n### Unweighted\n\n| Algorithm | Log Loss |\n|-|-|\n"
        "| FSRS-6 | **0.35** |\n| SM17 | 0.45 |\n"
    )
    bench.commit()
    return bench


def test_the_other_repository_has_the_same_rules_at_any_commit(cli, sm17):
    command = ("check", "--sm17-source", sm17.folder)
    sm17.edit("users: 6", "users: 7")
    assert (cli(*command).status, cli(*command, "--sm17-commit", "HEAD").status) == (1, 0)
    sm17.edit("users: 7", "users: 6")
    (sm17.folder / "result/5.json").write_text('{"FSRS-6": {"LogLoss": 0.4}, "size": 104}')
    sm17.edit("0.45", "0.44")
    done = cli(*command)
    assert (done.status, "SM17 has no LogLoss for 1 user" in done.out) == (1, True)


def test_there_too_no_user_may_be_left_out_of_the_universal_metric(cli, sm17):
    sm17.text += "\n### UM\n\n| Algorithm | Universal Metric |\n|-|-|\n| SM17 | 0.05 |\n"
    for path in sorted(sm17.folder.glob("result/*.json")):
        matches = {"FSRS-6_evaluated_by_SM17": 0.04, "SM17_evaluated_by_FSRS-6": 0.05}
        path.write_text(json.dumps(json.loads(path.read_text()) | {"Universal_Metrics": matches}))
    assert cli("check", "--sm17-source", sm17.folder).status == 0
    path.write_text(path.read_text().replace("0.05}", "null}"))
    done = cli("check", "--sm17-source", sm17.folder)
    assert (done.status, "SM17 has no UM for 1 user" in done.out) == (1, True)
