"""A chapter's own calculation must catch a library that is wrong."""

import json
from pathlib import Path

import msgspec
import pytest

from srslib.errors import BuildError, InputError
from srslib.site import notebooks
from tests.synthetic import Synthetic

BOOK = Path(__file__).parents[2] / "book"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    bench = Synthetic.standard(tmp_path_factory.mktemp("small") / "bench")
    bench.model("FSRS-5-dry-run", 0.36)
    return str(bench.folder), msgspec.json.encode(bench.record())


@pytest.fixture
def doctored(small, tmp_path):
    """A small source, beside its record with 1% added to one number (or 1 to a count)."""

    def parameters(*path):
        source, text = small
        part = record = json.loads(text)
        for step in path[:-1]:
            part = part[step]
        number = part[path[-1]]
        part[path[-1]] = number + 1 if isinstance(number, int) else number * 1.01
        (tmp_path / "record.json").write_text(json.dumps(record))
        return {"source": source, "record_path": tmp_path / "record.json"}

    return parameters


def test_a_disagreement_fails_the_build(doctored, tmp_path):
    parameters = doctored("files", 0, "metrics", "AUC", "weighted", "value")
    with pytest.raises(BuildError, match=r"(?s)aggregation\.ipynb failed.*AUC of AVG"):
        notebooks.run([BOOK / "aggregation.ipynb"], parameters, tmp_path / "store")


@pytest.mark.parametrize(
    ("chapter", "path"),
    [
        ("aggregation", ("files", 1, "metrics", "RMSE(bins)", "plain", "value")),
        ("aggregation", ("files", -1, "metrics", "LogLoss", "plain", "high")),
        ("rows", ("cells", -1, "recomputed")),
        ("rows", ("files", 2, "metrics", "LogLoss", "plain", "low")),
        ("who-wins", ("duels", -1, "wins")),
        ("who-wins", ("duels", 0, "gap", "value")),
        ("who-wins", ("duels", 4, "gap", "low")),
        ("fitting", ("fitting", -1, "wins")),
    ],
)
def test_a_wrong_mean_count_or_interval_is_caught(run_chapter, doctored, chapter, path):
    with pytest.raises(AssertionError):
        run_chapter(chapter, **doctored(*path))


@pytest.mark.parametrize("chapter", ["rows", "fitting"])
def test_a_right_record_passes_on_its_real_rows(run_chapter, small, chapter):
    assert "runs on the real per-user rows" in run_chapter(chapter, source=small[0])


def test_each_table_leaves_its_own_average_standing(run_chapter, small):
    prose = run_chapter("aggregation", source=small[0])
    assert "runs on the real per-user rows" in prose
    assert "number of reviews”, the weighted mean fits best" in prose
    assert "“Unweighted”, the plain mean fits best" in prose


def test_a_spell_of_a_faulty_file_has_its_caveat(run_chapter):
    assert "† The Anki results come from a faulty model" in run_chapter("history")


def test_the_pair_is_a_parameter(run_chapter, small):
    prose = run_chapter("who-wins", source=small[0], first="AVG", second="SM2")
    assert "AVG has a lower [log loss](glossary.md) than SM-2" in prose
    assert "for AVG against SM-2" in prose
    with pytest.raises(InputError, match=r"no model is called 'GRU'\. There are: AVG, "):
        run_chapter("who-wins", source=small[0], first="GRU")


def test_the_changes_page_dates_its_commits_and_says_when_time_runs_backwards(run_chapter, bench):
    earlier = bench.commit(date="2025-01-01")
    bench.model("SM2", 0.8)
    later = bench.commit(date="2025-02-01")
    source = str(bench.folder)

    forwards = run_chapter("changes", source=source, baseline=earlier, commit=later)
    assert f"the baseline, <code>{earlier}</code> (2025-01-01)" in forwards
    assert "1 result file was changed" in forwards
    assert "backwards" not in forwards
    assert "run backwards in time" in run_chapter(
        "changes", source=source, baseline=later, commit=earlier
    )


def test_a_history_with_no_spell_says_so_and_where_it_begins(run_chapter, bench, capsys):
    first = bench.commit(date="2025-01-01")
    prose = run_chapter("history", source=str(bench.folder))
    assert "No cell that we could check differed from its file" in prose
    assert f"history begins at commit {first} of 2025-01-01" in prose
    assert "Drawing" not in capsys.readouterr().out
