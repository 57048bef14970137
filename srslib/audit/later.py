"""Tables that come without their result files: how they are read and stored."""

from pathlib import Path

from msgspec import Struct

from srslib import storage
from srslib.errors import InputError
from srslib.sources.git import blob_id
from srslib.sources.limits import check_size
from srslib.sources.printed import PrintedNumber
from srslib.sources.readme import read_readme

FORMAT_VERSION = 1


class Printed(Struct, frozen=True, omit_defaults=True):
    mean: PrintedNumber
    half_width: PrintedNumber | None = None
    bold: bool = False


class Row(Struct, frozen=True):
    label: str
    same_day: bool
    cells: dict[str, Printed]
    """By metric. A cell with no number is left out."""


class StatedTable(Struct, frozen=True):
    heading: str
    same_day: bool
    stated_users: int | None
    stated_reviews: int | None


class PrintedAt(Struct, frozen=True):
    """Where the tables were printed. Only the file's name and blob id are not the user's word."""

    file: str
    blob: str
    repository: str = ""
    commit: str = ""
    note: str = ""

    @property
    def name(self) -> str:
        place = self.repository or f"the file {self.file}"
        return f"{place} at commit {self.commit[:7]}" if self.commit else place


class LaterTables(Struct, kw_only=True):
    """The tables of plain means: one without same-day reviews, and perhaps one with them."""

    format_version: int = FORMAT_VERSION
    provenance: PrintedAt
    tables: list[StatedTable]
    rows: list[Row]


def load(path: Path) -> LaterTables:
    return storage.load(path, LaterTables, FORMAT_VERSION)


def read(path: Path, repository: str = "", commit: str = "", note: str = "") -> LaterTables:
    """The record of a README, or of a Markdown file with its tables and totals."""
    try:
        check_size(str(path), path.stat().st_size)
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    tables = [table for table in read_readme(str(path), content) if table.weighting == "plain"]
    if sorted(table.same_day for table in tables) not in ([False], [False, True]):
        raise InputError(
            f"{path}: later tables need one table headed “Without same-day reviews” or "
            "“Unweighted”, and may have one headed “With same-day reviews”."
        )
    rows = [
        Row(
            row.label,
            table.same_day,
            {m: Printed(c.mean, c.half_width, c.bold) for m, c in row.cells.items() if c.mean},
        )
        for table in tables
        for row in table.rows
    ]
    return LaterTables(
        provenance=PrintedAt(path.name, blob_id(content), repository, commit, note),
        tables=[StatedTable(t.heading, t.same_day, t.users, t.reviews) for t in tables],
        rows=rows,
    )
