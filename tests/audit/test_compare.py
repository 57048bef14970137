import numpy as np
import pytest
from scipy import stats

import srslib
from srslib.audit import errata


def rewrite(bench, name, change, *, to=None):
    """Pass a file's lines through ``change``, or those of a copy that is named ``to``."""
    bench.path(to or name).write_bytes(bench.path(name).read_bytes())
    bench.edit_users(to or name, change)


def shifted(metric, by):
    """A change that adds ``by(user)`` to one metric."""

    def change(lines):
        for line in lines:
            line["metrics"][metric] += by(line["user"])
        return lines

    return change


@pytest.fixture
def compare(cli, bench):
    return lambda *words: cli("compare", *words, "--source", bench.folder)


def test_every_figure_is_scipys_on_the_users_that_both_have(compare, bench):
    bench.model("Trial", 0.345)
    rewrite(bench, "Trial", lambda lines: lines[54::-1])
    report = compare("Trial", "FSRS-5", "--format", "json").json()
    assert [report[f"{whose}_users"] for whose in ("first", "second", "shared")] == [55, 60, 55]
    assert [row["metric"] for row in report["metrics"]] == ["LogLoss", "RMSE(bins)", "AUC"]
    for row in report["metrics"]:
        first, second = (bench.columns[name][0][row["metric"]][:55] for name in ("Trial", "FSRS-5"))
        gaps = first - second
        wins = gaps > 0 if row["metric"] == "AUC" else gaps < 0
        interval = stats.bootstrap((gaps,), np.mean, confidence_level=0.99, random_state=42)
        assert [row["first_mean"], row["second_mean"]] == pytest.approx(
            [first.mean(), second.mean()]
        )
        assert list(row["gap"].values()) == pytest.approx(
            [gaps.mean(), *interval.confidence_interval]
        )
        assert (row["wins"], row["ties"], row["losses"]) == (wins.sum(), 0, 55 - wins.sum())
        assert row["p"] == pytest.approx(stats.wilcoxon(gaps).pvalue)
        smallest = np.argsort(bench.sizes[:55], kind="stable")[:11]
        assert row["by_size"][0]["gap"] == pytest.approx(gaps[smallest].mean())
        assert row["by_size"][0]["wins"] == wins[smallest].sum()
        assert row["by_size"][0]["largest"] == bench.sizes[smallest].max()
    best = min(report["metrics"], key=lambda row: row["p"])
    assert best["p_holm"] == pytest.approx(min(3 * best["p"], 1))


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda lines: lines, "Trial and AVG have the same scores."),
        (shifted("LogLoss", lambda user: -0.01), "Trial is better than AVG in LogLoss (0.39000 a"),
        (shifted("LogLoss", lambda user: 0.01), "AVG is better than Trial in LogLoss (0.40000 a"),
        (shifted("LogLoss", lambda user: (-1) ** user / 100), "Trial cannot be told apart from"),
        (shifted("AUC", lambda user: 0.01), "worse for 0); Trial is better in AUC."),
        (
            shifted("LogLoss", lambda user: 0.2 if user == 1 else -0.001),
            "the user-by-user test favours Trial over AVG in LogLoss",
        ),
        (
            shifted("LogLoss", lambda user: -0.2 if user < 16 else 0.001),
            "better for 15 users, worse for 45), but the user-by-user test does not confirm it",
        ),
        (lambda lines: shifted("LogLoss", lambda user: -0.1)(lines[:1]), "cannot be told apart"),
    ],
)
def test_the_verdict_says_only_what_the_tests_show(compare, bench, change, verdict):
    rewrite(bench, "AVG", change, to="Trial")
    assert verdict in compare("Trial", "AVG").out.splitlines()[0]


def test_a_bias_is_better_nearer_zero_and_an_unknown_metric_has_no_winner(compare, bench):
    bench.model("A", MBE=-0.1, seconds=1)
    bench.model("B", MBE=0.01, seconds=2, ICI=0.1)
    report = compare("A", "B", "--format", "json").json()
    rows = {row["metric"]: row for row in report["metrics"]}
    assert (rows["MBE"]["wins"], rows["MBE"]["losses"], rows["seconds"]["wins"]) == (0, 60, None)
    assert report["verdict"].endswith("B is better in MBE.")
    assert report["unshared_metrics"] == ["ICI"]


def test_a_file_is_found_by_name_label_or_path(compare, cli, bench):
    by_name = compare("SM2", "AVG").out
    assert compare("SM-2", "result/AVG.jsonl").out == by_name
    assert cli("compare", bench.path("SM2"), bench.path("AVG")).out == by_name
    assert "Did you mean FSRS-5?" in compare("FSRS-55", "AVG").err
    assert "needs --source" in cli("compare", "SM2", "AVG").err


def test_other_cohorts_are_refused_but_a_label_follows_the_other_file(compare, bench):
    bench.model("Trial", sizes=2 * bench.sizes)
    done = compare("Trial", "AVG")
    assert (done.status, done.out) == (2, "")
    assert "different cohorts: 60 of the 60 users" in done.err
    bench.model("SM2-short-secs", sizes=2 * bench.sizes)
    assert compare("Trial", "SM-2", "--format", "json").json()["second"] == "SM2-short-secs"
    rewrite(bench, "AVG", lambda lines: [line | {"user": line["user"] + 99} for line in lines])
    assert "no user in common" in compare("AVG", "SM2").err


def test_a_few_users_of_another_size_are_pointed_out(compare, bench):
    bench.model("Trial", sizes=bench.sizes + (np.arange(60) < 2))
    assert "for 2 users, the two files scored a different number" in compare("Trial", "AVG").out


@pytest.mark.slow
def test_a_partial_run_that_looks_worse_is_better(cli, bundle, tables_2026, tmp_path):
    lines = (tables_2026 / "result/FSRS-5-recency.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "trial.jsonl").write_text("".join(lines[:2000]))
    report = cli("compare", tmp_path / "trial.jsonl", "FSRS-5", "--source", bundle).out
    assert report.startswith(
        "On the 2,000 users that both files have, trial is better than FSRS-5 in LogLoss "
        "(0.35984 against 0.36158 on average; better for 1,459 users"
    )


@pytest.mark.slow
def test_a_file_with_a_known_fault_carries_its_caveat(cli, tables_2026, tmp_path):
    anki, trial = tables_2026 / "result/Anki.jsonl", tmp_path / "trial.jsonl"
    trial.write_text("".join(anki.read_text().splitlines(keepends=True)[:20]))
    (caveat,) = cli("compare", anki, trial, "--format", "json").json()["caveats"]
    assert "Anki" in caveat


@pytest.mark.slow
def test_a_new_model_is_compared_however_many_files_there_are(bench):
    for number in range(40):
        bench.path(f"Copy-{number}").write_bytes(bench.path("AVG").read_bytes())
    bench.model("Zeta", 0.1)
    pairs = srslib.load(bench.folder).pairs()
    assert set(pairs.query("first == 'Zeta' and second == 'FSRS-5'").wins) == {60}


def test_diff_gives_before_and_after_over_the_same_users(cli, bench, monkeypatch):
    old = bench.commit()
    blob = bench.git("rev-parse", "HEAD:result/AVG.jsonl")
    monkeypatch.setattr(errata, "_all", lambda: [errata.Erratum("A fault.", "", frozenset([blob]))])
    rewrite(bench, "AVG", lambda lines: shifted("LogLoss", lambda user: -0.01)(lines[:20]))
    command = ("diff", old, bench.commit(), "--source", bench.folder)
    (move,) = [m for m in cli(*command, "--format", "json").json()["figures"] if m["changed_users"]]
    before = bench.columns["AVG"][0]["LogLoss"][:20].mean()
    assert (move["old"], move["old_users"], move["new_users"]) == (pytest.approx(0.4), 60, 20)
    assert [move["old_shared"], move["new_shared"]] == pytest.approx([before, before - 0.01])
    report = cli(*command).out
    assert "AVG had 60 users and has 20" in report
    assert "\nA fault.\n" in report
    assert f"{before:.6f}  {before - 0.01:.6f}  -0.010000" in report


@pytest.mark.parametrize(
    ("files", "metrics", "suspected"),
    [
        (["AVG", "SM2", "FSRS-5"], ["RMSE(bins)"], True),
        (["AVG", "SM2"], ["RMSE(bins)"], False),
        (["AVG", "SM2", "FSRS-5"], ["RMSE(bins)", "LogLoss"], False),
    ],
)
def test_diff_suspects_a_metric_that_alone_moves_everywhere(cli, bench, files, metrics, suspected):
    old = bench.commit()
    for name in files:
        for metric in metrics:
            rewrite(bench, name, shifted(metric, lambda user: 0.01))
    report = cli("diff", old, bench.commit(), "--source", bench.folder).out
    assert ("The definition of RMSE(bins) may have changed" in report) == suspected
