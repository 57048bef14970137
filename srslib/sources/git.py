"""Git itself, asked for commits, trees and blobs."""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from srslib.errors import InputError
from srslib.sources.limits import check_size
from srslib.storage import cache_folder

_HEX = re.compile(r"[0-9a-f]{7,40}")
_FORMAT = "--format=%H%x00%cs%x00%ct%x00%(trailers:key=GitOrigin-RevId,valueonly,separator=%x20)"
# A git hook sets these, and they would point every command at the hook's repository.
_FOREIGN = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")


@dataclass(frozen=True)
class Commit:
    id: str
    date: str
    time: str
    """In UTC, so that times sort as text."""
    upstream: str | None
    """The commit that this one mirrors, from its ``GitOrigin-RevId`` trailer."""


def blob_id(content: bytes) -> str:
    digest = hashlib.sha1(b"blob %d\0" % len(content), usedforsecurity=False)
    digest.update(content)
    return digest.hexdigest()


def without_credentials(text: str) -> str:
    """
    >>> without_credentials("https://me:secret@example.org/a.git")
    'https://example.org/a.git'
    """
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def _in_utc(seconds: str) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in _FOREIGN}
    return kept | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}


def _git(arguments: Sequence[str], failure: str, stdin: str = "") -> str:
    try:
        result = subprocess.run(
            ["git", *arguments], input=stdin.encode(), capture_output=True, env=_environment()
        )
    except FileNotFoundError as error:
        raise InputError(f"{failure}: git is not installed") from error
    if result.returncode:
        lines = result.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in lines if line.startswith(("fatal:", "error:"))), "")
        raise InputError(without_credentials(f"{failure}: {cause.partition(': ')[2] or lines}"))
    return result.stdout.decode(errors="replace")


class Repository:
    """A repository that is only read, or our own cached clone of a URL or bundle."""

    def __init__(self, git_dir: Path, name: str, *, remote: bool = False) -> None:
        self.name = name
        self._options = [f"--git-dir={git_dir}", "-c", "log.showSignature=false"]
        self._remote = remote
        self._up_to_date = not remote
        self._lock = FileLock(f"{git_dir}.lock")

    @classmethod
    def of_bundle(cls, path: Path) -> "Repository":
        with path.open("rb") as bundle:
            key = hashlib.file_digest(bundle, "sha256").hexdigest()
        return cls(_clone(str(path.absolute()), key, f"{path}: not a whole git bundle"), path.name)

    @classmethod
    def of_url(cls, url: str) -> "Repository":
        name = without_credentials(url)
        key = hashlib.sha256(url.encode()).hexdigest()
        git_dir = _clone(url, key, f"{name}: cannot be cloned", "--filter=blob:none")
        return cls(git_dir, name, remote=True)

    def _run(self, *arguments: str, stdin: str = "", failure: str = "git cannot read it") -> str:
        return _git([*self._options, *arguments], f"{self.name}: {failure}", stdin)

    def _fetch(self, *arguments: str, stdin: str = "") -> None:
        with self._lock:
            self._run(
                *("-c", "fetch.negotiationAlgorithm=" + ("noop" if stdin else "default")),
                *("-c", "gc.auto=0", "-c", "maintenance.auto=false"),
                *("fetch", "--quiet", "--no-tags", "--filter=blob:none", "origin", *arguments),
                stdin=stdin,
                failure="cannot be fetched",
            )

    def _log(self, *arguments: str) -> list[Commit]:
        lines = self._run("log", _FORMAT, *arguments).split("\n")
        fields = (line.split("\0") for line in lines if line)
        return [
            Commit(id_, date, _in_utc(seconds), origin if _HEX.fullmatch(origin) else None)
            for id_, date, seconds, origin in fields
        ]

    def find(self, revision: str) -> Commit | None:
        """The commit that a revision names here, or that mirrors the upstream id given."""
        try:
            found = self._run("rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
        except InputError:
            if not _HEX.fullmatch(revision):
                return None
            mirrors = self._log("--all", f"--grep=^GitOrigin-RevId: {revision}")
            return mirrors[0] if len(mirrors) == 1 else None
        return self._log("-1", found.strip(), "--")[0] if _HEX.match(found) else None

    def resolve(self, revision: str) -> Commit:
        # An id cannot move, so a cached one needs no network. A branch can.
        commit = self.find(revision) if self._up_to_date or _HEX.fullmatch(revision) else None
        if commit is None and not self._up_to_date:
            self._fetch("--prune", "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
            self._up_to_date = True
            commit = self.find(revision)
        if commit is None:
            self._run("rev-parse", "--git-dir")  # a broken repository has a better message
            raise InputError(f"{self.name}: there is no commit {revision!r}")
        return commit

    def changes(self, tip: Commit, since: Commit | None) -> list[Commit]:
        """First-parent commits that touched the README or the results, oldest first."""
        if since and since not in self._log("--first-parent", tip.id, "--"):
            raise InputError(
                f"{self.name}: {(since.upstream or since.id)[:7]} is not on the first-parent "
                f"line of {(tip.upstream or tip.id)[:7]}"
            )
        span = f"{since.id}..{tip.id}" if since else tip.id
        commits = self._log("--first-parent", "--reverse", span, "--", "README.md", "result")
        return [since, *commits] if since else commits

    def root(self, tip: Commit) -> Commit:
        """The commit at which the first-parent history of ``tip`` begins."""
        return self._log("--first-parent", tip.id, "--")[-1]

    def is_shallow(self) -> bool:
        return self._run("rev-parse", "--is-shallow-repository").strip() == "true"

    def tree(self, commit: Commit) -> dict[str, str]:
        """The blob id of the README and of each file in ``result/``."""
        listing = self._run("ls-tree", "--full-tree", "-z", commit.id, "README.md", "result/")
        entries = (entry.split(maxsplit=3) for entry in listing.split("\0") if entry)
        return {path: blob for _, kind, blob, path in entries if kind == "blob"}

    def prefetch(self, commits: Sequence[Commit], blobs: set[str]) -> None:
        """Download in one batch those of the commits' blobs that a partial clone lacks."""
        if not self._remote or not blobs:
            return
        objects = self._run(
            *("rev-list", "--objects", "--no-walk", "--missing=print", "--stdin"),
            stdin="".join(f"{commit.id}\n" for commit in commits),
        )
        absent = blobs & {line[1:] for line in objects.split("\n") if line.startswith("?")}
        if absent:
            print(f"Downloading {len(absent)} files", file=sys.stderr)
            self._fetch("--stdin", stdin="".join(f"{blob}\n" for blob in sorted(absent)))

    def read(self, blobs: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        """Each path's content, one at a time."""
        if not blobs:
            return
        with subprocess.Popen(
            ["git", *self._options, "cat-file", "--batch"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_environment(),
        ) as git:
            assert git.stdin is not None
            assert git.stdout is not None
            for path, blob in blobs.items():
                git.stdin.write(f"{blob}\n".encode())
                git.stdin.flush()
                header = git.stdout.readline().split()
                size = int(header[2]) if len(header) == 3 else 0
                check_size(path, size)
                content = git.stdout.read(size)
                if len(header) != 3 or git.stdout.read(1) != b"\n":
                    raise InputError(f"{path}: {self.name} lacks its blob {blob}, or it is damaged")
                yield path, content


def _clone(source: str, key: str, failure: str, *options: str) -> Path:
    """A bare clone in the cache. It takes its name only once it is whole."""
    target = cache_folder("repositories") / f"{key[:32]}.git"
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                draft = Path(scratch, "clone")
                clone = ["clone", "--quiet", "--bare", "--origin=origin", *options]
                _git([*clone, "--", source, str(draft)], failure)
                draft.rename(target)
    return target
