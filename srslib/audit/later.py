"""Tables that come without their result files, and what another commit's files say of them."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Literal

from msgspec import Struct

from srslib import storage
from srslib.audit.naming import Names
from srslib.audit.record import Check, File, Table
from srslib.errors import InputError
from srslib.sources.git import blob_id
from srslib.sources.limits import check_size
from srslib.sources.printed import PrintedNumber, rounds_to
from srslib.sources.readme import key, read_readme
from srslib.stats.bootstrap import Estimate

FORMAT_VERSION = 1
LEAST_ROWS = 3
"""So many whole rows must come out of the files before a table and the files are combined."""


class Printed(Struct, frozen=True, omit_defaults=True):
    mean: PrintedNumber
    half_width: PrintedNumber | None = None
    bold: bool = False

    @property
    def text(self) -> str:
        return f"{self.mean}±{self.half_width}" if self.half_width else self.mean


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


class Origin(Struct, frozen=True):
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
    provenance: Origin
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
        provenance=Origin(path.name, blob_id(content), repository, commit, note),
        tables=[StatedTable(t.heading, t.same_day, t.users, t.reviews) for t in tables],
        rows=rows,
    )


@dataclass(frozen=True)
class MatchedRow:
    """A printed row, and the file of that name if we have one on the table's users."""

    printed: Row
    file: File | None

    @property
    def file_name(self) -> str | None:
        return self.file.name if self.file else None

    def estimate(self, metric: str) -> Estimate | None:
        metrics = self.file.metrics if self.file else {}
        return next((s.plain for name, s in metrics.items() if key(name) == key(metric)), None)

    @property
    def agreeing(self) -> dict[str, Estimate]:
        """Our estimates, for the metrics on which the file gives the printed mean."""
        return {
            metric: ours
            for metric, cell in self.printed.cells.items()
            if (ours := self.estimate(metric)) and rounds_to(ours.value, cell.mean)
        }

    @property
    def status(self) -> Literal["reproduced", "differs", "no file"]:
        if not any(map(self.estimate, self.printed.cells)):
            return "no file"
        return "reproduced" if len(self.agreeing) == len(self.printed.cells) else "differs"


@dataclass(frozen=True)
class Match:
    """Printed tables beside one commit's files."""

    tables: dict[bool, Table]
    """By whether they have same-day reviews. A table's cohort is ours of the same totals."""
    rows: list[MatchedRow]
    origin: Origin | None = None
    """None if the tables are that commit's own README."""

    @property
    def is_own(self) -> bool:
        return self.origin is None

    def table(self, same_day: bool = False) -> list[MatchedRow]:
        return [row for row in self.rows if row.printed.same_day == same_day]

    def row(self, label: str, same_day: bool = False) -> MatchedRow | None:
        return next((r for r in self.table(same_day) if key(r.printed.label) == key(label)), None)

    def reproduced(self, same_day: bool = False) -> list[MatchedRow]:
        return [row for row in self.table(same_day) if row.status == "reproduced"]

    def can_combine(self, same_day: bool = False) -> bool:
        """Whether a number from the files may be ranked among a table's printed ones."""
        enough = self.is_own or len(self.reproduced(same_day)) >= LEAST_ROWS
        return enough and same_day in self.tables and self.tables[same_day].cohort is not None


def match(later: LaterTables, check: Check) -> Match:
    """Try each printed row against the files of its name, if they have the table's totals."""
    tables, names, rows = {}, Names(), []
    for table in later.tables:
        totals = table.stated_users, table.stated_reviews
        same = (i for i, ours in enumerate(check.cohorts) if (ours.users, ours.reviews) == totals)
        tables[table.same_day] = Table(
            table.heading, "plain", table.same_day, *totals, next(same, None)
        )
    for row in later.rows:
        cohort = tables[row.same_day].cohort
        whole = [file.name for file in check.files if file.cohort == cohort and file.fit != "part"]
        files = [check.file(name) for name in names.candidates(row.label, row.same_day, whole)]
        tries = [MatchedRow(row, file) for file in files or [None]]
        rows.append(max(tries, key=lambda tried: len(tried.agreeing)))
    return Match(tables, rows, later.provenance)


def own_tables(check: Check) -> Match:
    """A commit's own tables of plain means in that form, with the files that the check chose."""
    tables = {t.same_day: t for t in reversed(check.tables) if t.weighting == "plain"}
    plain = [cell for cell in check.cells if cell.weighting == "plain"]
    wanted = (cell for cell in plain if cell.table == tables[cell.same_day].heading)
    rows = []
    for (_, label, same_day), line in groupby(wanted, lambda c: (c.line, c.model, c.same_day)):
        cells = [(cell, cell.published) for cell in line if cell.published]
        printed = {c.metric: Printed(mean, c.published_half_width, c.bold) for c, mean in cells}
        file = next((cell.file for cell, _ in cells if cell.status != "unchecked"), None)
        rows.append(MatchedRow(Row(label, same_day, printed), check.file(file)))
    return Match(tables, rows)
