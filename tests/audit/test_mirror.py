"""The real files, against figures that were recomputed independently."""

from collections import Counter

import pytest

from srslib.audit.check import check, check_means, read_tables
from srslib.audit.files import load_files
from srslib.audit.gate import reasons_to_fail
from srslib.audit.history import trace
from srslib.audit.naming import Names
from srslib.audit.parts import AuditParts
from srslib.sources.readme import parse_readme
from srslib.sources.snapshot import Source

pytestmark = pytest.mark.slow


def checked(location, revision=None):
    return check(Source(str(location)).snapshot(revision), Names())


@pytest.fixture(scope="module")
def pinned(bundle):
    return AuditParts(Source(bundle).snapshot("3993541")).record


def test_the_pinned_commit(pinned):
    assert pinned.provenance.commit == "399354168d2924898b49babdc6104a33948c76b0"
    assert pinned.counts == {"reproduced": 183, "unchecked": 12, "differs": 3}
    assert [
        (c.model, c.metric, c.published, round(c.recomputed, 5)) for c in pinned.having("differs")
    ] == [
        ("Anki-SM-2 trainable", "AUC", "0.616", 0.61693),
        ("FSRS-5", "LogLoss", "0.357", 0.35583),
        ("FSRS-5", "AUC", "0.699", 0.70165),
    ]
    assert [warning.subject for warning in pinned.warnings] == ["weighted AUC of Anki"]


def test_sm2s_figures(pinned):
    sm2 = pinned.file("SM2").metrics
    means = [round(sm2[m].plain.value, 5) for m in ("LogLoss", "RMSE(bins)", "AUC", "ICI")]
    assert means == [0.72204, 0.20314, 0.60257, 0.15412]
    assert round(sm2["LogLoss"].median, 3) == 0.577
    assert round(sm2["LogLoss"].weighted.half_width, 7) == 0.0166757


def test_who_wins(pinned):
    both_ways = (duel for stored in pinned.duels for duel in (stored, stored.reversed()))
    duels = {(duel.first, duel.second): duel for duel in both_ways if duel.metric == "LogLoss"}
    wins = [duels["FSRS-5", rival].wins for rival in ("SM2", "Anki-dry-run", "Anki")]
    assert wins == [9961, 9928, 9879]
    assert duels["AVG", "SM2"].wins == 9482
    recency = duels["FSRS-5-recency", "FSRS-5"]
    assert (recency.wins, recency.ties) == (7295, 7)


def test_the_history(bundle):
    past = trace(Source(bundle).snapshot("3993541"), Names())
    differing = {step.commit: step.differing for step in past.steps}
    expected = {"ece603a": 4, "9467938": 17, "bb2aa38": 0, "3e09651": 5, "033a76e": 8, "f8a8aac": 3}
    assert {commit: differing[commit] for commit in expected} == expected
    assert not any(step.differing for step in past.steps[: list(differing).index("1b183e7") + 1])
    assert len(past.spells) == 25
    anki, loss, auc = (spell for spell in past.spells if spell.ended is None)
    assert (anki.began, len(anki.earlier_labels)) == ("00c9e8e", 2)
    assert (loss.began, auc.began, auc.matches) == ("3e09651", "3e09651", "0dea78e")


@pytest.mark.parametrize(("commit", "differs"), [("6f97fdf", 1), ("ece603a", 4)])
def test_other_commits(bundle, commit, differs):
    snapshot = Source(bundle).snapshot(commit)
    cells = check_means(read_tables(snapshot), load_files(snapshot), Names()).cells
    assert sum(cell.status == "differs" for cell in cells) == differs


@pytest.mark.parametrize(("commit", "failures"), [("9e8ae19", []), ("9b9a7e3", ["1 fault"])])
def test_a_column_with_no_bold_mark_fails_once_its_best_no_longer_tie(bundle, commit, failures):
    result = checked(bundle, commit)
    assert [warning.kind for warning in result.warnings] == ["bold"]
    assert reasons_to_fail(result, None) == failures


def test_the_first_commit(bundle):
    assert checked(bundle, "c4a0ba7").counts == {"reproduced": 144}


def test_the_tables_of_2026(tables_2026):
    main = [c for c in checked(tables_2026).cells if not c.same_day and c.status != "unchecked"]
    assert Counter(cell.status for cell in main) == {"reproduced": 54, "differs": 6}
    assert {cell.model for cell in main if cell.status == "differs"} == {"FSRS-5", "FSRS-rs"}


def test_no_readme_of_the_mirror_raises_an_alarm(bundle):
    source = Source(bundle)
    versions = {past.blobs["README.md"]: past for past in source.history(source.snapshot())}
    readmes = [parse_readme("README.md", past.readme()) for past in versions.values()]
    assert len(readmes) > 10
    assert all(table.weighting for readme in readmes for table in readme.tables)
    assert [passage for readme in readmes for passage in readme.unread] == []
