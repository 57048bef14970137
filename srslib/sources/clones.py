"""Running git, and the bare clones of URLs and bundles that the cache keeps."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from srslib.errors import InputError
from srslib.storage import cache_folder

# A git hook sets these, and they would point every command at the hook's repository.
_FOREIGN = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")


def without_credentials(text: str) -> str:
    """
    >>> without_credentials("https://me:secret@example.org/a.git")
    'https://example.org/a.git'
    """
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in _FOREIGN}
    return kept | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}


def run_git(arguments: Sequence[str], failure: str, stdin: str = "") -> str:
    try:
        result = subprocess.run(
            ["git", *arguments], input=stdin.encode(), capture_output=True, env=environment()
        )
    except FileNotFoundError as error:
        raise InputError(f"{failure}: git is not installed") from error
    if result.returncode:
        lines = result.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in lines if line.startswith(("fatal:", "error:"))), "")
        raise InputError(without_credentials(f"{failure}: {cause.partition(': ')[2] or lines}"))
    return result.stdout.decode(errors="replace")


class CachedClone:
    """A bare clone, made on first use. It takes its name only once it is whole."""

    def __init__(self, source: str, key: str, failure: str, *, partial: bool) -> None:
        self.path = cache_folder("repositories") / f"{key[:32]}.git"
        self.partial = partial
        self.lock = FileLock(f"{self.path}.lock")
        self._source, self._failure = source, failure
        self._trusted = False
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.lock:
            if not self.path.exists():
                self._clone()

    def heal(self) -> bool:
        """Clone again if this one is damaged. False if nothing is gained by trying once more."""
        if self._trusted:
            return False
        with self.lock:
            if not self._is_sound():
                print("The cached clone is damaged: cloning again", file=sys.stderr)
                self._clone()
        self._trusted = True
        return True

    def _is_sound(self) -> bool:
        here = f"--git-dir={self.path}"
        try:
            run_git([here, "fsck", "--no-dangling", "--no-progress"], "")
            origin = run_git([here, "config", "remote.origin.url"], "")
            run_git([here, "rev-parse", "--verify", "HEAD"], "")
        except InputError:
            return False
        # We hold the lock, so any of git's own was left by a fetch that was killed.
        return bool(origin.strip()) and not any(self.path.rglob("*.lock"))

    def _clone(self) -> None:
        with tempfile.TemporaryDirectory(dir=self.path.parent) as scratch:
            draft = Path(scratch, "clone")
            # Before 2.39, git refuses --origin together with --bare.
            command = ["-c", "clone.defaultRemoteName=origin", "clone", "--quiet", "--bare"]
            command += ["--filter=blob:none"] if self.partial else []
            run_git([*command, "--", self._source, str(draft)], self._failure)
            if self.path.exists():
                self.path.rename(Path(scratch, "damaged"))
            draft.rename(self.path)
        self._trusted = True
