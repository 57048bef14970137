import pytest
from markdown_it import MarkdownIt


def test_check_gives_the_documented_json(cli, bench):
    commit = bench.commit()
    done = cli("check", "--source", bench.folder, "--format", "json")
    assert done.status == 0
    assert done.json()["commit"].startswith(commit)
    expected = {
        "table": "Unweighted",
        "model": "SM-2",
        "metric": "AUC",
        "file": "SM2",
        "published": "0.5800",
        "recomputed": pytest.approx(0.58),
        "status": "reproduced",
    }
    assert {name: done.json()["cells"][-1][name] for name in expected} == expected


def test_a_baseline_excuses_only_what_it_had(cli, bench):
    bench.edit("| 0.7000±", "| 0.7100±")
    bench.edit("users: 60", "users: 61")
    command = ("check", "--source", bench.folder, "--strict", "--baseline", bench.commit())
    bench.edit("| SM-2 |", "| SM2 |")
    assert cli(*command).status == 0
    bench.edit("| 0.4000±", "| 0.4100±")
    done = cli(*command, "--format", "json")
    assert done.status == 1
    assert [cell["model"] for cell in done.json()["cells"] if cell["new"]] == ["AVG"]
    bench.edit("| 0.4100±", "| 0.4000±")
    bench.edit("| 0.7100±", "| 0.7200±")
    assert cli(*command).status == 1


def test_markdown_has_rows_to_paste_and_keeps_a_label_as_text(cli, bench):
    right = bench.text.splitlines()[-1]
    bench.edit("| 0.7000±", "| 0.7100±")
    bench.edit("| AVG |", "| <script>[x](y) |")
    bench.path("AVG").unlink()
    report = cli("check", "--source", bench.folder, "--format", "markdown").out
    assert f"```markdown\n{right}\n```" in report
    page = MarkdownIt().enable("table").render(report)
    assert "<td>&lt;script&gt;x</td>" in page


def test_with_no_source_the_stored_record_is_shown_and_said_to_be(cli):
    for command in ("check", "history"):
        done = cli(command)
        assert "stored record" in done.err
        assert "Anki-SM-2 trainable" in done.out


@pytest.mark.parametrize("command", ["check", "history", "build"])
def test_bad_input_is_one_message_with_status_2(cli, bench, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)

    def refusal(*words):
        done = cli(command, *words)
        assert (done.status, done.out) == (2, "")
        return done.err.splitlines()[-1]

    assert "nowhere: no such file or folder" in refusal("--source", "nowhere")
    assert "not a whole git bundle" in refusal("--source", bench.path("AVG"))
    bench.commit()
    assert "there is no commit 'abcdef0'" in refusal(
        "--source", bench.folder, "--commit", "abcdef0"
    )
    bench.path("AVG").write_text("{\n")
    assert "result/AVG.jsonl, line 1" in refusal("--source", bench.folder)
    assert not (tmp_path / "_build").exists()


@pytest.mark.slow
@pytest.mark.slow
def test_diff_finds_rows_files_figures_and_verdicts(cli, bench):
    old = bench.commit()
    bench.model("FSRS-5", 0.34)
    bench.model("HLR", 0.5)
    bench.model("Anki", 0.6)
    bench.path("AVG").rename(bench.path("Mean"))
    bench.readme({"FSRS-5": "FSRS-5", "Mean": "AVG", "HLR": "HLR"})
    new = bench.commit()
    diff = cli("diff", old, new, "--source", bench.folder, "--format", "json").json()
    assert {(r["change"], r["model"], r["was"]) for r in diff["rows"]} == {
        ("added", "HLR", None),
        ("renamed", "Mean", "AVG"),
        ("removed", "SM-2", None),
    }
    assert {(f["change"], f["file"]) for f in diff["files"]} == {
        ("changed", "FSRS-5"),
        ("added", "HLR"),
        ("added", "Anki"),
        ("renamed", "Mean"),
    }
    (move,) = [move for move in diff["figures"] if move["metric"] == "LogLoss"]
    assert move["paired"]["low"] < move["paired"]["value"] == pytest.approx(-0.01)
    assert move["paired"]["high"] < 0
    assert (diff["claims"], diff["claims_compared"]) == ([], False)
    diff = cli("diff", old, new, "--source", bench.folder, "--format", "json", "--claims").json()
    assert {c["claim"]: c["new"] for c in diff["claims"]}["post.sm2-files"] == "supported"
    for form in ("text", "markdown"):
        assert "renamed" in cli("diff", old, new, "--source", bench.folder, "--format", form).out
    assert "No row, file" in cli("diff", new, new, "--source", bench.folder).out


def test_diff_pairs_no_users_of_another_dataset_and_names_a_damaged_file(cli, bench):
    bench.model("Spare")
    old = bench.commit()
    bench.path("Spare").write_text("{")
    bench.model("SM2", 0.8, sizes=bench.sizes + 1)
    done = cli("diff", old, bench.commit(), "--source", bench.folder, "--format", "json")
    assert [move["paired"] for move in done.json()["figures"]] == [None] * 3
    assert done.json()["files"][-1] == {"change": "unreadable", "file": "Spare", "was": None}


def test_cite_gives_a_figure_with_its_commit_and_inputs(cli, bench):
    commit = bench.commit()
    command = ("cite", "result.sm2.log-loss.mean", "--source", bench.folder)
    blob = bench.git("rev-parse", "HEAD:result/SM2.jsonl")
    figure = cli(*command, "--format", "json").json()
    assert figure["value"] == pytest.approx(0.7)
    assert figure["inputs"] == [{"path": "result/SM2.jsonl", "blob": blob}]
    assert all(part in cli(*command).out for part in ("0.70000", commit, blob))
    assert "http" not in cli(*command, "--format", "bibtex").out
    entry = cli(*command, "--format", "bibtex", "--site-url", "https://example.org/a/").out
    assert "url = {https://example.org/a/book/figures.html#result.sm2.log-loss.mean}" in entry


@pytest.mark.slow
def test_cite_suggests_near_ids_and_lists_them_all(cli):
    done = cli("cite", "result.sm2.logloss.mean")
    assert done.status == 2
    assert done.err.splitlines()[1].strip() == "result.sm2.log-loss.mean"
    assert "\nqueue.critical-arrival-rate\t" in cli("cite").out
