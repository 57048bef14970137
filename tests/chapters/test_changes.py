import srslib
from srslib import storage
from srslib.changes import changes
from srslib.citing.catalogue import Catalogue
from tests.conftest import Page


def two_commits(bench):
    first = bench.commit()
    bench.model("AVG", 0.45)
    return first, bench.commit(date="2025-01-02")


def test_a_baseline_is_compared_with_the_source_at_its_commit(bench, monkeypatch):
    monkeypatch.setattr(Catalogue, "claims", lambda _: [])  # which would run the whole book twice
    first, second = two_commits(bench)
    page = Page("changes", source=bench.folder, commit=second, baseline=first)
    assert f"the baseline, {first} (2025-01-01), with {second} (2025-01-02)" in page.text
    assert "1 result file was changed. 6 cells have another number or verdict. 3 means" in page.text
    assert "AVG LogLoss 0.400000 0.450000 +0.050000" in page.text
    assert "backwards" not in page.text


def test_a_stored_comparison_that_runs_backwards_says_so(bench, tmp_path):
    first, second = (srslib.load(bench.folder, commit) for commit in two_commits(bench))
    storage.save(changes(second, first, claims=False), tmp_path / "changes.json")
    page = Page("changes", changes_path=tmp_path / "changes.json")
    assert "backwards in time" in page.text
    assert "verdicts were not compared" in page.text


def test_with_no_baseline_it_says_how_to_give_one():
    assert "No baseline was given" in Page("changes").text
