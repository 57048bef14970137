import pytest

from srslib import InputError
from srslib.audit.history import trace
from srslib.audit.naming import Names
from srslib.sources.snapshot import Source

ROWS = {"FSRS-5": "FSRS-5", "AVG": "AVG", "SM-2": "SM2"}


def history(bench, since=None):
    return trace(Source(str(bench.folder)).snapshot(), Names(), since)


def story(past):
    return {(s.began, s.cause, s.ended, s.ending, s.matches) for s in past.spells}


def test_a_rerun_begins_a_spell_and_the_readme_ends_it(bench):
    first = bench.commit()
    bench.model("SM2", 0.8)
    rerun = bench.commit()
    (bench.folder / "script.py").touch()
    bench.commit()
    bench.readme(ROWS)
    mended = bench.commit()
    past = history(bench)
    assert [step.differing for step in past.steps] == [0, 6, 0]
    assert story(past) == {(rerun, "file", mended, "readme", first)}
    assert story(history(bench, rerun)) == {(rerun, "start", mended, "readme", None)}


def test_a_typo_never_matched(bench):
    bench.commit()
    bench.edit("| 0.7000±", "| 0.7100±")
    typo = bench.commit()
    past = history(bench)
    assert story(past) == {(typo, "readme", None, None, None)}
    assert next(spell for spell in past.spells if spell.ended is None).matches is None


def test_a_readme_ahead_of_its_file_is_ended_by_the_file(bench):
    bench.commit()
    old = bench.path("SM2").read_bytes()
    bench.model("SM2", 0.8)
    bench.readme(ROWS)
    bench.path("SM2").write_bytes(old)
    early = bench.commit()
    bench.model("SM2", 0.8)
    caught_up = bench.commit()
    assert story(history(bench)) == {(early, "readme", caught_up, "file", None)}


def test_a_spell_outlasts_renames_and_ends_with_its_row(bench):
    first = bench.commit()
    bench.model("SM2", 0.8)
    rerun = bench.commit()
    bench.edit("| SM-2 |", "| Classic |")
    bench.path("SM2").rename(bench.path("Classic"))
    bench.commit()
    assert {(s.model, *s.earlier_labels) for s in history(bench).spells} == {("Classic", "SM-2")}
    bench.readme({"AVG": "AVG"})
    removed = bench.commit()
    assert story(history(bench)) == {(rerun, "file", removed, "removed", first)}


def test_an_unreadable_old_commit_is_noted_and_passed(bench):
    good = bench.path("AVG").read_bytes()
    bench.path("AVG").write_bytes(good[:-20])
    bench.commit()
    bench.path("AVG").write_bytes(good)
    bench.commit()
    broken, fine = history(bench).steps
    assert "result/AVG.jsonl, line 60" in broken.unreadable
    assert fine.cells == 18


def test_a_plain_folder_has_no_history(bench):
    with pytest.raises(InputError, match="a plain folder has no commits"):
        history(bench)


def test_the_history_says_where_the_source_begins(bench):
    bench.commit(f"Copy\n\nGitOrigin-RevId: {'ab12' * 10}", date="2024-11-06")
    bench.model("SM2", 0.8)
    later = bench.commit(date="2024-12-01")
    past = trace(Source(str(bench.folder)).snapshot(), Names(), since=later)
    assert past.beginning == (
        "The source's history begins at commit ab12ab1 of 2024-11-06. It is a mirror, so upstream "
        "may have older commits, which were not checked. "
        f"This check starts at commit {later} of 2024-12-01."
    )
