"""A source, and its README and result files at one commit."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from srslib import storage
from srslib.errors import InputError
from srslib.sources.git import Commit, Repository, blob_id
from srslib.sources.limits import check_size
from srslib.sources.provenance import Kind, Provenance

README = "README.md"


@dataclass(frozen=True)
class Snapshot:
    provenance: Provenance
    blobs: dict[str, str]
    """The blob id of the README and of each result file, by path."""
    source: "Source"
    commit: Commit | None
    unreadable: dict[str, str] = field(default_factory=dict)
    """The result files of a folder that could not be opened, each with the cause."""
    has_folders: bool = False
    """Whether ``result/`` holds folders."""

    @property
    def results(self) -> dict[str, str]:
        return {path: blob for path, blob in self.blobs.items() if path != README}

    @property
    def address(self) -> tuple[str, str | None]:
        """A source and commit that mean these files from any folder, though a branch moves."""
        is_loose = self.provenance.as_they_stand
        return self.source.location, self.commit.id if self.commit and not is_loose else None

    def has_files_of(self, other: "Snapshot") -> bool:
        """Whether both are of one source and commit, and no file has changed between them."""
        return self.address == other.address and replace(other, source=self.source) == self

    def require_files(self, *, readme: bool = True) -> "Snapshot":
        place = self.provenance.source + (f" at {self.provenance.short}" if self.commit else "")
        if readme and README not in self.blobs:
            raise InputError(f"{place}: there is no {README}")
        if self.unreadable and not self.results:
            raise InputError(next(iter(self.unreadable.values())))
        if self.has_folders and not self.results:
            raise InputError(
                f"{place}: result/ holds a folder for each model. That layout from before March "
                "2024 (result/NAME/USER.json) is not supported."
            )
        if not self.results:
            raise InputError(f"{place}: there is no result/*{self.source.suffix} file")
        return self

    def readme(self) -> bytes:
        return dict(self.read([README]))[README]

    def read(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        wanted = {path: self.blobs[path] for path in paths}
        repository = self.source.repository
        if repository and self.commit and not self.provenance.as_they_stand:
            repository.prefetch([self.commit], set(wanted.values()))
            yield from repository.read(wanted)
            return
        for path, blob in wanted.items():
            content = self.source.read_file(path)
            if not _is_blob(content, blob):
                raise InputError(f"{path}: the file changed while it was being read")
            yield path, content


def _is_blob(content: bytes, blob: str) -> bool:
    """Whether a file is a blob's checkout. Git for Windows writes CRLF for a blob's LF."""
    return blob_id(content) == blob or blob_id(content.replace(b"\r\n", b"\n")) == blob


class Source:
    """A git URL, a bundle, a clone or a plain folder."""

    def __init__(self, location: str, suffix: str = ".jsonl") -> None:
        self.suffix = suffix
        self.repository: Repository | None = None
        self._folder = path = Path(location).expanduser()
        self.name = path.resolve().name
        self.kind: Kind = "clone"
        self._has_files = False
        if re.match(r"[a-z][a-z0-9+.-]*://|\w[\w.-]*@\w[\w.-]*:", location):
            self.kind, self.repository = "url", Repository.of_url(location)
            # The path of a file URL is this machine's business.
            self.name = self.name if location.startswith("file:") else self.repository.name
        elif not location or not path.exists():
            raise InputError(f"{location}: no such file or folder, and not a git URL")
        elif path.is_file():
            self.kind, self.repository = "bundle", Repository.of_bundle(path)
        elif (path / ".git").exists():
            self.repository, self._has_files = Repository(path.absolute() / ".git", location), True
        elif (path / "HEAD").is_file() and (path / "objects").is_dir():
            self.repository = Repository(path.absolute(), location)
        else:
            self.kind, self._has_files = "folder", True
        self.location = location if self.kind == "url" else str(path.absolute())

    def snapshot(self, revision: str | float | None = None, *, readme: bool = True) -> Snapshot:
        """The files at a revision. With none: a folder's as they stand, or else HEAD's.

        If no ``readme`` is needed, a folder with nothing in ``result/`` can hold the files itself.
        """
        # Papermill's -p hands over the id 0993541 as a whole number, and 3e09651 as a float.
        if isinstance(revision, float):
            raise InputError("the commit's id was read as a number: give it to papermill with -r")
        if isinstance(revision, int):
            revision = f"{revision:07}"
        if revision is None and self._has_files:
            return self._as_they_stand(flat=not readme).require_files(readme=readme)
        return self._at(
            self._git().resolve("HEAD" if revision is None else revision)
        ).require_files(readme=readme)

    def history(self, tip: Snapshot, since: str | None = None) -> list[Snapshot]:
        """A snapshot for each first-parent change up to ``tip``, oldest first."""
        repository = self._git()
        start = repository.resolve(since) if since is not None else None
        if start is None and repository.is_shallow():
            raise InputError(
                f"{repository.name}: a shallow clone lacks the history. "
                "Run `git fetch --unshallow` in it."
            )
        commits = repository.changes(tip.commit, start) if tip.commit else []
        snapshots = [self._at(commit) for commit in commits]
        return [*snapshots, tip] if tip.provenance.edited or not snapshots else snapshots

    def beginning(self, tip: Snapshot) -> Provenance:
        """The first commit that this source has of ``tip``'s history."""
        return self._provenance(self._git().root(tip.commit)) if tip.commit else tip.provenance

    def prefetch(self, snapshots: Sequence[Snapshot], blobs: set[str]) -> None:
        if self.repository:
            self.repository.prefetch([s.commit for s in snapshots if s.commit], blobs)

    def write_readme(self, content: bytes) -> None:
        path = (self._folder / README).resolve()
        # Replacing a file needs no leave to write to it, and root has that leave anyway.
        if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            raise InputError(f"{README}: the file is read-only, so it was left as it is")
        storage.write_whole(path, content)

    def read_file(self, path: str) -> bytes:
        file = self._folder / path
        try:
            check_size(path, file.stat().st_size)
            return file.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error

    def _git(self) -> Repository:
        if self.repository is None:
            raise InputError(f"{self._folder}: a plain folder has no commits. Give a git source.")
        return self.repository

    def _wanted(self, path: str) -> bool:
        return path == README or (path.endswith(self.suffix) and "/." not in f"/{path}")

    def _at(self, commit: Commit) -> Snapshot:
        tree = self._git().tree(commit)
        blobs = {path: blob for path, blob in sorted(tree.items()) if blob and self._wanted(path)}
        return Snapshot(self._provenance(commit), blobs, self, commit, {}, None in tree.values())

    def _as_they_stand(self, *, flat: bool) -> Snapshot:
        head = self.repository.find("HEAD") if self.repository else None
        committed = self._at(head).blobs if head else {}
        files = [*self._folder.glob(README), *self._folder.glob("result/*")]
        if flat and not any(file.suffix == self.suffix for file in files):
            files += self._folder.glob(f"*{self.suffix}")
        paths = sorted(file.relative_to(self._folder).as_posix() for file in files)
        blobs, unreadable = {}, {}
        for path in filter(self._wanted, paths):
            try:
                content = self.read_file(path)
            except InputError as error:
                if path == README:
                    raise
                unreadable[path] = str(error)
                continue
            is_clean = path in committed and _is_blob(content, committed[path])
            blobs[path] = committed[path] if is_clean else blob_id(content)
        place = self._provenance(head, as_they_stand=True, edited=bool(head) and committed != blobs)
        return Snapshot(place, blobs, self, head, unreadable, any(map(Path.is_dir, files)))

    def _provenance(
        self, commit: Commit | None, as_they_stand: bool = False, edited: bool = False
    ) -> Provenance:
        if commit is None:
            return Provenance(self.name, self.kind, as_they_stand=as_they_stand)
        mirror = commit.id if commit.upstream else None
        upstream = commit.upstream or commit.id
        return Provenance(
            self.name, self.kind, upstream, mirror, commit.date, as_they_stand, edited, commit.time
        )
