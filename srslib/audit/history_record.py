"""The part of the record that follows the cells from commit to commit."""

from typing import Literal

from msgspec import Struct

from srslib.sources.printed import PrintedNumber
from srslib.sources.provenance import Provenance

Moved = Literal["file", "readme", "both"]
Ending = Literal[Moved, "removed", "unchecked"]


class CommitCounts(Struct, frozen=True):
    commit: str
    """The first seven digits of its id."""
    date: str | None
    cells: int
    differing: int
    unchecked: int
    unreadable: str = ""


class Spell(Struct, kw_only=True):
    """A run of commits in which one cell did not reproduce, under its latest names."""

    table: str
    model: str
    metric: str
    file: str
    earlier_labels: list[str]
    published: PrintedNumber
    recomputed: float
    began: str
    cause: Literal[Moved, "start"]
    ended: str | None = None
    ending: Ending | None = None
    matches: str | None = None
    """The commit that brought in the newest earlier version that fits the printed number."""
    matches_blob: str | None = None

    def end(self, commit: str, ending: Ending) -> None:
        """A spell that has ended keeps its first end."""
        if self.ended is None:
            self.ended, self.ending = commit, ending


class History(Struct, frozen=True):
    complete: bool
    """Whether it starts at the source's first commit."""
    steps: list[CommitCounts]
    spells: list[Spell]
    source_begins: Provenance | None = None
    """The oldest commit that the source has. Early records lack it."""

    @property
    def beginning(self) -> str:
        """Sentences on where the source's history begins, and so on what was not looked at."""
        first, oldest = self.steps[0], self.source_begins
        start = f"commit {first.commit} of {first.date}" if first.date else "the present files"
        if oldest is None or oldest.commit is None:
            return f"This history begins at {start}. Nothing earlier was checked."
        text = f"The source's history begins at commit {oldest.short} of {oldest.date}."
        if oldest.mirror_commit:
            text += " It is a mirror, so upstream may have older commits, which were not checked."
        return text if self.complete else f"{text} This check starts at {start}."
