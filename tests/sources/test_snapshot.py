import json
import socket
import subprocess

import pytest

from srslib import InputError
from srslib.audit.check import check
from srslib.audit.naming import Names
from srslib.sources.snapshot import Source


def checked(location, revision=None):
    return check(Source(str(location)).snapshot(revision), Names())


def test_every_kind_of_source_gives_the_same_cells(bench, tmp_path):
    folder = bench.check()
    commit = bench.commit()
    bench.git("bundle", "create", tmp_path / "b.bundle", "--all")
    others = [
        checked(bench.folder, commit),
        checked(tmp_path / "b.bundle"),
        checked(bench.folder.as_uri(), "main"),
    ]
    assert [c.provenance.kind for c in [folder, *others]] == ["folder", "clone", "bundle", "url"]
    assert all(other.cells == folder.cells and other.files == folder.files for other in others)
    assert not any(str(tmp_path) in repr(other.provenance) for other in others)


def test_a_clone_is_read_as_its_files_stand(bench):
    commit = bench.commit()
    assert not bench.check().provenance.edited
    bench.model("SM2", 0.8)
    assert bench.check().provenance.edited
    assert bench.check().counts["differs"] == 6
    assert checked(bench.folder, commit).counts["differs"] == 0


def test_a_mirror_reports_and_answers_to_the_upstream_id(bench):
    upstream = "ab12" * 10
    own = bench.commit(f"Copy\n\nGitOrigin-RevId: {upstream}")
    place = checked(bench.folder, upstream[:7]).provenance
    assert place.commit == upstream
    assert place.mirror_commit.startswith(own)
    assert place.time == "2025-01-01T12:00:00Z"
    assert place.url == f"https://github.com/open-spaced-repetition/srs-benchmark/commit/{upstream}"
    assert "not upstream's" in place.locate("Unweighted", 7)


def test_a_remote_sends_only_the_needed_blobs_in_one_batch(bench, tmp_path, monkeypatch):
    (bench.folder / "plot.png").write_text("never needed")
    bench.commit()
    bench.git("config", "uploadpack.allowFilter", "true")
    monkeypatch.setenv("SRSLIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GIT_TRACE2_EVENT", str(tmp_path / "trace"))
    assert checked(bench.folder.as_uri()).counts["reproduced"] == 18
    events = map(json.loads, (tmp_path / "trace").read_text().splitlines())
    assert (
        sum(
            e["event"] == "start" and "--stdin" in e["argv"] and "fetch" in e["argv"]
            for e in events
        )
        == 1
    )
    (clone,) = (tmp_path / "cache" / "repositories").glob("*.git")
    listing = subprocess.check_output(
        ["git", "--git-dir", clone, "rev-list", "--objects", "--missing=print", "HEAD"], text=True
    )
    absent = [line[1:] for line in listing.split() if line.startswith("?")]
    assert absent == [bench.git("rev-parse", "HEAD:plot.png")]


def test_a_branch_of_a_remote_is_fetched_again(bench):
    bench.commit()
    checked(bench.folder.as_uri(), "main")
    newer = bench.commit()
    assert checked(bench.folder.as_uri(), "main").provenance.short == newer


def test_an_unreachable_remote_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        with pytest.raises(InputError, match="cannot be cloned") as error:
            Source(f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}/a.git")
    assert "secret" not in str(error.value)


def test_a_dash_never_makes_an_option(bench, tmp_path, monkeypatch):
    bench.commit()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="there is no commit"):
        checked(bench.folder, f"--output={tmp_path / 'written'}")
    assert not list(tmp_path.glob("written*"))
    bench.git("bundle", "create", tmp_path / "--help", "--all")
    assert checked("--help").counts["reproduced"] == 18


def test_an_oversized_readme_is_refused_unread(bench):
    bench.text += "\n" * 2_000_000
    with pytest.raises(InputError, match=r"README\.md: .* over the limit"):
        bench.check()
