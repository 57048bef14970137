import os
import shutil
import subprocess

import pytest

from srslib import InputError
from srslib.sources.snapshot import Source
from tests.sources.test_snapshot import checked


@pytest.fixture(autouse=True)
def clones(tmp_path, monkeypatch):
    monkeypatch.setenv("SRSLIB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "repositories"


@pytest.fixture(params=["url", "bundle"])
def location(request, bench, tmp_path):
    bench.commit()
    bench.git("config", "uploadpack.allowFilter", "true")
    bench.git("config", "uploadpack.allowAnySHA1InWant", "true")
    bench.git("bundle", "create", tmp_path / "b.bundle", "--all")
    return bench.folder.as_uri() if request.param == "url" else tmp_path / "b.bundle"


def spoil_the_largest_pack(clone, change):
    pack = max(clone.glob("objects/pack/*.pack"), key=lambda path: path.stat().st_size)
    pack.chmod(0o644)
    pack.write_bytes(change(pack.read_bytes()))


DAMAGE = {
    "no HEAD": lambda clone: (clone / "HEAD").unlink(),
    "no objects": lambda clone: shutil.rmtree(clone / "objects" / "pack"),
    "bad config": lambda clone: (clone / "config").write_text("["),
    "no refs": lambda clone: (clone / "packed-refs").write_text(""),
    "cut pack": lambda clone: spoil_the_largest_pack(clone, lambda b: b[:100]),
    "bad blob": lambda clone: spoil_the_largest_pack(
        clone, lambda b: b[:-900] + b"?" * 9 + b[-891:]
    ),
}


def test_a_damaged_clone_heals_itself(location, clones):
    def read():
        snapshot = Source(str(location)).snapshot()
        return dict(snapshot.read(snapshot.blobs))

    whole = read()
    for name, damage in DAMAGE.items():
        damage(*clones.glob("*.git"))
        assert read() == whole, name


def test_a_wrong_commit_costs_no_new_clone(location, clones):
    assert checked(location, "origin/main").counts == {"reproduced": 18}
    (mark := next(clones.glob("*.git")) / "mark").touch()
    with pytest.raises(InputError, match="there is no commit 'pull/9/head'"):
        checked(location, "pull/9/head")
    assert mark.exists()


def test_a_pull_request_is_a_commit_of_a_url_and_follows_its_pushes(bench):
    first = bench.commit()
    for level in (0.8, 0.9):
        bench.git("checkout", "-q", "--detach", "main")
        bench.model("SM2", level)
        proposed = bench.commit()
        bench.git("update-ref", "refs/pull/7/head", "HEAD")
        bench.git("checkout", "-q", "main")
        assert checked(bench.folder.as_uri(), "pull/7/head").provenance.short == proposed
    assert checked(bench.folder.as_uri(), "origin/main").provenance.short == first


def test_an_old_git_reads_urls_and_bundles(location, monkeypatch):
    if "SRSLIB_OLD_GIT" not in os.environ:
        pytest.skip("needs git 2.34: set SRSLIB_OLD_GIT to its folder (see docs/testing.md)")
    monkeypatch.setenv("PATH", os.environ["SRSLIB_OLD_GIT"], prepend=os.pathsep)
    assert "version 2.34" in subprocess.check_output(["git", "--version"], text=True)
    assert checked(location, "origin/main").counts == {"reproduced": 18}


def test_a_clean_clone_on_windows_is_not_edited(bench, tmp_path):
    commit, clone = bench.commit(), tmp_path / "windows"
    bench.git("clone", "-q", "-c", "core.autocrlf=true", ".", clone)
    assert b"\r\n" in (clone / "README.md").read_bytes()
    check = checked(clone)
    assert (check.provenance.short, check.files) == (commit, checked(bench.folder, commit).files)
    (clone / "README.md").write_bytes((clone / "README.md").read_bytes() + b"More\r\n")
    assert checked(clone).provenance.edited


def test_the_layout_before_march_2024_is_named(bench):
    for path in list(bench.folder.glob("result/*")):
        path.with_suffix("").mkdir()
        path.rename(path.with_suffix("") / "1.json")
    for revision in (None, bench.commit()):
        with pytest.raises(InputError, match=r"result/NAME/USER\.json\) is not supported"):
            checked(bench.folder, revision)
