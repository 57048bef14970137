"""The chapter on SM-17, its control, and the post's claims about it."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from srslib import InputError, storage
from srslib.citing import Verdict
from srslib.records import Context
from srslib.sm17 import run
from srslib.sources.snapshot import Source
from srslib.topics.sm17 import claims, figures

INVENTED = storage.bundled("data") / "invented-sm17"
RELEASED = Path(__file__).parents[1] / "released/records/fsrs-vs-sm17.json"


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(run, "RESAMPLES", 1999)


def audit(folder):
    return run.audit(Source(str(folder), ".json").snapshot())


def edited(folder, change):
    """A copy of the invented users, each changed in place by a function."""
    shutil.copytree(INVENTED, folder)
    for path in folder.glob("result/*.json"):
        user = json.loads(path.read_bytes())
        change(user)
        path.write_text(json.dumps(user))
    return folder


def test_the_invented_users_counted_by_eye():
    record = audit(INVENTED)
    assert {cell.status for cell in record.cells} == {"reproduced"}
    wins = [
        figures.wins_over_sm17(record, first, metric).value
        for metric in ("LogLoss", "head-to-head")
        for first in ("FSRS-6", "AVG")
    ]
    assert wins == [4, 2, 3, 1]
    assert record.users_with_cycle == 1
    assert not figures.control_caveat(record)


@pytest.mark.parametrize(
    ("third", "last_score", "cycle"), [("C", 1, True), ("C", 2, False), ("ADVERSARIAL", 1, False)]
)
def test_a_cycle_needs_three_strict_wins_and_no_adversary(third, last_score, cycle):
    wins = {("A", "B"): 1, ("B", third): 1, (third, "A"): last_score}
    assert run._has_cycle(wins | {(b, a): 2 for a, b in wins}) == cycle


@pytest.mark.parametrize(("path", "words"), [(None, "19 of 19"), (RELEASED, "lower mean log loss")])
def test_the_control_goes_wherever_the_lead_in_log_loss_goes(path, words):
    context = Context(sm17=path)
    with_caveat = {f.id: f.caveats[0] for f in figures.results(context).values() if f.caveats}
    assert {name.rpartition(".")[0] for name in with_caveat} == {
        "sm17.fsrs-6.against.sm17.log-loss"
    }
    assert all(words in caveat for caveat in with_caveat.values())
    assert words in claims.cannot_tell(context).note


def test_the_posts_claims_turn_with_the_data():
    record = Context.of().sm17

    def narrowed(score):
        """The same ±, but wholly above the mean for SM-17 and below it for FSRS-6."""
        mean, width = score.weighted.value, 2 * score.weighted.half_width
        low = mean if score.algorithm == "SM17" else mean - width
        return replace(score, weighted=replace(score.weighted, low=low, high=low + width))

    apart = replace(record, scores=list(map(narrowed, record.scores)))
    claim = claims.few_users(Context(sm17=apart))
    assert claim.verdict == Verdict.CONTRADICTED
    assert [condition.held for condition in claim.conditions] == [True, True, True, False]
    unclear = [replace(c, duel=replace(c.duel, p_holm=0.5)) for c in record.contests]
    verdict = claims.cannot_tell(Context(sm17=replace(record, contests=unclear))).verdict
    assert verdict == Verdict.SUPPORTED


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        ("scores", -1, "weighted", "value"),
        ("um", -1, "value"),
        ("contests", 0, "duel", "wins"),
        ("controls", -1, "duel", "losses"),
        ("head_to_head", 0, "duel", "wins"),
        ("users_with_cycle",),
    ],
)
def test_the_chapter_catches_a_wrong_library(run_chapter, tmp_path, path):
    part = record = json.loads(storage.dumps(audit(INVENTED)))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] += 1 if isinstance(part[path[-1]], int) else 0.001
    (tmp_path / "record.json").write_text(json.dumps(record))
    with pytest.raises(AssertionError):
        run_chapter("sm17", sm17_source=INVENTED, sm17_path=tmp_path / "record.json")


@pytest.mark.slow
def test_the_chapter_on_the_real_rows(run_chapter, shared):
    prose = run_chapter("sm17", sm17_source=shared / "data/fsrs-vs-sm17")
    assert "For the 19 real users, this code counts 16 wins" in prose
    assert "invented" not in prose


@pytest.mark.slow
def test_the_released_record_builds_and_the_page_says_what_it_lacks(run_chapter):
    prose = run_chapter("sm17", sm17_path=RELEASED)
    assert "runs on five invented users" in prose
    assert "has a lower mean log loss than SM-17" in prose
    assert prose.count("Not in this run") == 3


@pytest.mark.slow
@pytest.mark.parametrize("lacking", ["SM17", "FSRS-6", "AVG", "Universal_Metrics"])
def test_the_chapter_builds_from_a_source_that_lacks_something(run_chapter, tmp_path, lacking):
    source = edited(tmp_path / "source", lambda user: user.pop(lacking))
    assert "Not in this run" in run_chapter("sm17", sm17_source=source)


@pytest.mark.slow
def test_a_missing_score_and_a_table_weighted_by_the_logarithm(run_chapter, tmp_path):
    def lose_one_auc(user):
        user["SM17"]["AUC"] = None if user["size"] == 400 else user["SM17"]["AUC"]

    source = edited(tmp_path / "source", lose_one_auc)
    readme = (source / "README.md").read_text(encoding="utf-8")
    ln_table = readme[readme.index("## ") :].replace("number of repetitions", "ln(repetitions)")
    (source / "README.md").write_text(f"{readme}\n{ln_table}", encoding="utf-8")
    run_chapter("sm17", sm17_source=source)
    by_id = figures.results(Context(sm17=audit(source)))
    # (0.49 ln 400 + 0.36 ln 1200 + 0.45 ln 3000 + 0.30 ln 9000 + 0.41 ln 25000) / their sum of ln
    assert by_id["sm17.sm17.log-loss.log-weighted-mean"].text == "0.3962"
    assert by_id["sm17.fsrs-6.against.sm17.auc.better"].value == 3


def test_a_record_of_other_files_is_refused(run_chapter):
    with pytest.raises(InputError, match=r"fsrs-vs-sm17\.json: the record is of other files"):
        run_chapter("sm17", sm17_source=INVENTED, sm17_path=RELEASED)
