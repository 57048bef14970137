"""A file must not win by leaving users out."""

import pytest

import srslib
from srslib.book import Chapter


def blank(bench, name, metric, who):
    def change(lines):
        return [
            line | {"metrics": line["metrics"] | {metric: None}} if line["user"] in who else line
            for line in lines
        ]

    bench.edit_users(name, change)


@pytest.fixture
def worst(bench):
    """The users whom AVG leaves out of log loss, and without whom it would be first."""
    bench.model("AVG", 0.36, spread=0.2)
    losses = bench.columns["AVG"][0]["LogLoss"]
    users = sorted((losses.argsort()[-12:] + 1).tolist())
    bench.readme({"AVG": "AVG", "FSRS-5": "FSRS-5"}, {"Unweighted": False})
    rest = sorted(losses)[:-12]
    assert sum(rest) / 48 < 0.35
    bench.edit(bench.cell("AVG", "LogLoss"), f"{sum(rest) / 48:.4f}")
    blank(bench, "AVG", "LogLoss", users)
    return users


def test_the_check_fails_names_them_and_corrects_nothing(cli, bench, worst):
    before = bench.text
    done = cli("check", "--source", bench.folder, "--fix")
    assert (done.status, bench.text) == (1, before)
    assert f"12 users for whom other files have one: {', '.join(map(str, worst))}." in done.out


def test_the_table_gives_it_no_number_and_no_place(cli, bench, worst):
    done = cli("table", "--source", bench.folder)
    assert done.status == 1
    assert done.out.splitlines()[-1].startswith("| AVG | 0 | N/A | 0.0900±")
    assert "AVG has no LogLoss for 12 users" in done.err


def test_compare_gives_no_verdict(cli, bench, worst):
    done = cli("compare", "FSRS-5", "AVG", "--source", bench.folder, "--format", "json")
    assert (done.status, done.json()["metrics"][0]["users"]) == (1, 48)
    assert done.json()["verdict"].startswith("There is no verdict")
    assert done.json()["left_out"] == [{"file": "AVG", "metric": "LogLoss", "users": worst}]
    rows = srslib.load(bench.folder).compare("FSRS-5", "AVG")
    assert (rows.left_out.tolist(), rows.gap.isna().tolist()) == ([12, 0, 0], [True, False, False])


def test_the_book_neither_ranks_nor_pairs_it(bench, worst):
    audit = srslib.load(bench.folder)
    assert audit.files().left_out.to_dict() == {"AVG": {"LogLoss": 12}, "FSRS-5": {}, "SM2": {}}
    for rows in (audit.means(), audit.ranks(), audit.pairs().rename(columns={"first": "file"})):
        assert "LogLoss" not in set(rows.query("file == 'AVG'").metric) != set()
    assert (audit.find("AVG"), audit.label("AVG", dagger=True)) == (None, "AVG †")
    assert audit.record.file("AVG").left_out == {"LogLoss": 12}


def test_a_step_does_not_get_the_metric(bench, worst):
    chapter = Chapter("example", {"source": bench.folder, "commit": None, "record_path": None})

    @chapter.step
    def scored(results):
        return results.groupby("file")[["LogLoss"]].count()

    assert scored.LogLoss.to_dict() == {"AVG": 0, "FSRS-5": 60, "SM2": 60}


def test_users_whom_every_file_lacks_are_normal_for_auc_alone_and_are_not_counted(cli, bench):
    for name in ("FSRS-5", "AVG", "SM2"):
        blank(bench, name, "AUC", {1, 2})
        blank(bench, name, "LogLoss", {3})
    problems = {
        warning.subject for warning in bench.check().warnings if warning.kind == "undefined"
    }
    assert problems == {"LogLoss of FSRS-5", "LogLoss of AVG", "LogLoss of SM2"}
    done = cli("compare", "FSRS-5", "AVG", "--source", bench.folder)
    assert (done.status, done.out.startswith("On the 59 users who have LogLoss,")) == (0, True)


@pytest.mark.parametrize(
    ("metric", "accused"), [("LogLoss", ["AVG", "FSRS-5", "SM2"]), ("AUC", ["HLR"])]
)
def test_where_most_files_lack_a_user_it_depends_on_the_metric(bench, metric, accused):
    """Everyone has a log loss. But one invented AUC must not put all its rivals out."""
    bench.model("HLR")
    for name in ("FSRS-5", "AVG", "SM2"):
        blank(bench, name, metric, {1})
    problems = [warning for warning in bench.check().warnings if warning.kind == "undefined"]
    assert [problem.subject for problem in problems] == [f"{metric} of {n}" for n in accused]


def test_a_metric_that_is_not_printed_is_a_warning(bench):
    for name, level in {"AVG": 0.4, "SM2": 0.7}.items():
        bench.model(name, level, ICI=0.1)
    blank(bench, "AVG", "ICI", {1})
    assert [(w.subject, w.fault) for w in bench.check().warnings] == [("ICI of AVG", False)]
