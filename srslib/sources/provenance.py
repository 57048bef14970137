"""Which source and commit some files came from, and how to say so."""

import re
from typing import Literal

from msgspec import Struct

UPSTREAM = "https://github.com/open-spaced-repetition/srs-benchmark"
SM17_UPSTREAM = "https://github.com/open-spaced-repetition/fsrs-vs-sm17"
Kind = Literal["url", "bundle", "clone", "folder"]
_GITHUB = re.compile(r"(?:https://|ssh://|git@)github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


class Provenance(Struct, frozen=True):
    """Where a snapshot came from. It holds no local path and no credential."""

    source: str
    kind: Kind
    commit: str | None = None
    """Upstream's id where the source is a mirror. For files as they stand, the clone's HEAD."""
    mirror_commit: str | None = None
    date: str | None = None
    as_they_stand: bool = False
    edited: bool = False
    time: str | None = None
    """When it was committed, in UTC: ``2025-01-18T09:30:00Z``. Early records have only the date."""

    @property
    def short(self) -> str:
        if self.commit is None:
            return "no commit"
        return self.commit[:7] + (" with edits" if self.edited else "")

    @property
    def where(self) -> str:
        """A phrase to follow "at" or "of"."""
        return f"commit {self.short}" if self.commit else "the folder's present state"

    @property
    def origin(self) -> str:
        """Where the files came from, as a phrase."""
        if self.commit is None:
            return f"the folder {self.source}, as its files stand"
        notes = [self.date or ""]
        notes += ["from a mirror"] if self.mirror_commit else []
        notes += ["its files as they stand"] if self.as_they_stand else []
        return f"{self.source.removesuffix('.bundle')} at {self.short} ({', '.join(notes)})"

    @property
    def url(self) -> str | None:
        """The web page of this commit of the benchmark, where that is known."""
        return self.url_of(self.commit)

    def url_of(self, commit: str | None, upstream: str = UPSTREAM) -> str | None:
        """The web page of any commit of this source. A mirror's ids are those of ``upstream``.

        A clone or bundle that is no mirror may hold commits that were never published.

        >>> Provenance("git@github.com:a/b.git", "url").url_of("3993541")
        'https://github.com/a/b/commit/3993541'
        >>> Provenance("b", "clone").url_of("3993541") is None
        True
        """
        github = _GITHUB.fullmatch(self.source)
        home = upstream if self.mirror_commit else github and f"https://github.com/{github[1]}"
        # A history's last step can be called "3993541 with edits".
        return f"{home}/commit/{commit}" if home and commit and commit.isalnum() else None

    @property
    def line_caveat(self) -> str:
        """A sentence to go with any line numbers, or nothing if they are upstream's."""
        if not self.mirror_commit:
            return ""
        return "Line numbers are those of the mirror's shortened README, and are not upstream's."

    def locate(self, table: str, line: int) -> str:
        """Where a row stands, as a phrase that can follow "in".

        >>> Provenance("b", "clone").locate("Unweighted", 67)
        'the table “Unweighted”, line 67 of the README'
        """
        named = f"the table “{table}”, " if table else ""
        if self.mirror_commit:
            return f"{named}line {line} of the mirror's shortened README (not upstream's line)"
        return f"{named}line {line} of the README"
