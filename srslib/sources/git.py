"""Git itself, asked for commits, trees and blobs."""

import hashlib
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from srslib.errors import InputError
from srslib.sources.clones import CachedClone, environment, run_git, without_credentials
from srslib.sources.limits import check_size

_HEX = re.compile(r"[0-9a-f]{7,40}")
_FORMAT = "--format=%H%x00%cs%x00%ct%x00%(trailers:key=GitOrigin-RevId,valueonly,separator=%x20)"
_PULL_REQUEST = re.compile(r"(?:refs/)?(pull/\d+/(?:head|merge))")
_SHALLOW = ". The clone is shallow: run `git fetch --deepen=1`, or check out with fetch-depth 2."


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


def _in_utc(seconds: str) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Repository:
    """A repository that is only read, or our own cached clone of a URL or bundle."""

    def __init__(self, git_dir: Path, name: str, clone: CachedClone | None = None) -> None:
        self.name = name
        self._options = [f"--git-dir={git_dir}", "-c", "log.showSignature=false"]
        self._clone = clone
        self._remote = clone is not None and clone.partial
        self._fetched: set[tuple[str, ...]] = set()

    @classmethod
    def of_bundle(cls, path: Path) -> "Repository":
        with path.open("rb") as bundle:
            key = hashlib.file_digest(bundle, "sha256").hexdigest()
        failure = f"{path}: not a whole git bundle"
        clone = CachedClone(str(path.absolute()), key, failure, partial=False)
        return cls(clone.path, path.name, clone)

    @classmethod
    def of_url(cls, url: str) -> "Repository":
        name = without_credentials(url)
        key = hashlib.sha256(url.encode()).hexdigest()
        clone = CachedClone(url, key, f"{name}: cannot be cloned", partial=True)
        return cls(clone.path, name, clone)

    def _healed(self) -> bool:
        """After a failure: whether to try again, because our clone may have been the cause."""
        return self._clone is not None and self._clone.heal()

    def _run(self, *arguments: str, stdin: str = "", failure: str = "git cannot read it") -> str:
        try:
            return run_git([*self._options, *arguments], f"{self.name}: {failure}", stdin)
        except InputError:
            if not self._healed():
                raise
        return self._run(*arguments, stdin=stdin, failure=failure)

    def _fetch(self, *arguments: str, stdin: str = "") -> None:
        assert self._clone is not None
        with self._clone.lock:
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
        ask = ["rev-parse", "--verify", "--end-of-options", revision + "^{commit}"]
        try:
            commit_id = run_git([*self._options, *ask], self.name).strip()
        except InputError:
            if not _HEX.fullmatch(revision):
                return None
            mirrors = self._log("--all", f"--grep=^GitOrigin-RevId: {revision}")
            return mirrors[0] if len(mirrors) == 1 else None
        return self._log("-1", commit_id, "--")[0] if _HEX.match(commit_id) else None

    def resolve(self, revision: str) -> Commit:
        # Our clone is bare: it has the source's branches under their own names.
        name = re.sub(r"^((refs/)?remotes/)?origin/", "", revision) if self._clone else revision
        commit = self._find_or_fetch(name)
        if commit is None and self._healed():
            self._fetched.clear()
            commit = self._find_or_fetch(name)
        if commit is None:
            # In a broken repository, asking raises a better message.
            hint = _SHALLOW if self.is_shallow() else ""
            raise InputError(f"{self.name}: there is no commit {revision!r}{hint}")
        return commit

    def _find_or_fetch(self, revision: str) -> Commit | None:
        # An id cannot move, so a cached one needs no network. A branch can.
        if _HEX.fullmatch(revision) and (commit := self.find(revision)):
            return commit
        refs: tuple[str, ...] = ("refs/heads/*", "refs/tags/*")
        if pull := _PULL_REQUEST.match(revision):
            refs = (f"refs/{pull[1]}*",)  # a pattern, so that an absent one is no fault of git's
        if self._remote and refs not in self._fetched:
            self._fetch("--prune", *(f"+{ref}:{ref}" for ref in refs))
            self._fetched.add(refs)
        return self.find(revision)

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

    def tree(self, commit: Commit) -> dict[str, str | None]:
        """The blob id of the README and of each file in ``result/``, and None for a folder."""
        listing = self._run("ls-tree", "--full-tree", "-z", commit.id, "README.md", "result/")
        entries = (entry.split(maxsplit=3) for entry in listing.split("\0") if entry)
        return {path: blob if kind == "blob" else None for _, kind, blob, path in entries}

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
        waiting = dict(blobs)
        while waiting:
            for path, content in self._read_until_damage(dict(waiting)):
                del waiting[path]
                yield path, content
            if waiting and not self._healed():
                path, blob = next(iter(waiting.items()))
                raise InputError(f"{path}: {self.name} lacks its blob {blob}, or it is damaged")

    def _read_until_damage(self, blobs: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        with subprocess.Popen(
            ["git", *self._options, "cat-file", "--batch"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment(),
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
                    return
                yield path, content
