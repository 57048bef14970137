import pytest

MEAN, WINS = "result.sm2.log-loss.mean", "wins.fsrs-5.over.sm2.log-loss"


@pytest.fixture
def verify(cli, bench, tmp_path):
    """Cite two figures of a benchmark; then call this to verify them."""
    paper = tmp_path / "paper.bib"
    paper.write_text(cli("cite", MEAN, WINS, "--format", "bibtex", "--source", bench.folder).out)

    def run(*files):
        done = cli("verify", paper, *files, "--source", bench.folder, "--format", "json")
        return done.status, done.json()["figures"]

    return run


def test_figures_hold_then_move_then_go(verify, bench):
    status, figures = verify()
    assert (status, [figure["status"] for figure in figures]) == (0, ["holds", "holds"])
    bench.model("SM2", 0.8)
    status, (mean, wins) = verify()
    assert (status, mean["status"], wins["status"]) == (1, "moved", "holds")
    assert (mean["cited"], mean["now"]) == ("0.70000", "0.80000")
    bench.path("SM2").unlink()
    status, figures = verify()
    assert (status, [figure["status"] for figure in figures]) == (1, ["gone", "gone"])


def test_an_interval_that_moved_alone_does_not_hold(verify, bench):
    bench.model("SM2", 0.7, spread=0.1)
    assert verify()[1][0]["status"] == "moved"


def test_cite_and_verify_follow_a_renamed_file(verify, bench, cli):
    bench.path("FSRS-5").rename(bench.path("FSRS-5-short"))
    status, (_, wins) = verify()
    assert (status, wins["renamed_to"]) == (0, "wins.fsrs-5-short.over.sm2.log-loss")
    done = cli("cite", WINS, "--source", bench.folder)
    assert (done.status, "is now wins.fsrs-5-short.over" in done.err) == (0, True)


def test_a_bare_key_is_looked_up_at_its_commit_and_never_passes_unseen(cli, bench, tmp_path):
    first, paper = bench.commit(), tmp_path / "paper.tex"
    bench.model("SM2", 0.8)
    bench.commit()
    paper.write_text(rf"\cite{{srslib:{MEAN}:{first}}} \cite{{srslib:{WINS}:0000000}}")
    done = cli("verify", paper, "--source", bench.folder)
    assert (done.status, "moved from 0.70000 to 0.80000" in done.out) == (1, True)
    assert "the cited value is not known" in done.out


def test_a_file_that_cites_nothing_does_not_pass(cli, tmp_path):
    (tmp_path / "paper.md").write_text("No figure.")
    assert cli("verify", tmp_path / "paper.md").status == 1


@pytest.mark.parametrize(("name", "content"), [("a.pdf", b"%PDF\xff\x00"), ("a.tex", b"{" * 5000)])
def test_an_unreadable_paper_is_named(cli, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    done = cli("verify", tmp_path / name)
    assert (done.status, name in done.err) == (2, True)


@pytest.mark.parametrize(("form", "name"), [("text", "a.txt"), ("bibtex", "a.bib")])
def test_many_inputs_are_counted_and_the_citation_is_read_back(cli, tmp_path, form, name):
    counted = {
        "audit.cells.reproduced": "README.md and 31 result files, whose blobs",
        "aggregation.widening": "Inputs: 33 result files, whose blobs",
        "sm17.fsrs-6.against.sm17.log-loss.better": "README.md and 19 result files, whose blobs",
    }
    citations = cli("cite", *counted, "--format", form).out
    assert [words for words in counted.values() if words not in citations] == []
    assert "(blob" not in citations
    assert len(cli("cite", "audit.cells.reproduced", "--format", "json").json()["inputs"]) == 32
    (tmp_path / name).write_text(citations, encoding="utf-8")
    report = cli("verify", tmp_path / name, "--format", "json").json()
    assert [figure["status"] for figure in report["figures"]] == ["holds"] * 3


def test_what_the_preamble_inputs_does_not_touch_the_first_number(cli, tmp_path):
    figure = "result.sm2.log-loss.mean"
    (tmp_path / "figures.tex").write_text(cli("cite", figure, "--format", "latex").out)
    body = rf"\input{{figures}} \begin{{document}} \srsfig{{{figure}}} \end{{document}}"
    (tmp_path / "paper.tex").write_text(body)
    assert cli("verify", tmp_path / "paper.tex", tmp_path / "figures.tex").status == 0
