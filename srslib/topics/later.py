"""The tables of 2026, how far this commit's files bear them out, and SM-2's place in them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from srslib.audit import later
from srslib.audit.models import SM2, full_name, is_sm2_family
from srslib.audit.record import HEADLINE_METRICS, File, Record
from srslib.citing import Basis, Figure, Input, citable
from srslib.citing.names import heading, phrase, slug, slugs
from srslib.records import Context
from srslib.sources.printed import decimals, rounds_to
from srslib.sources.readme import key
from srslib.sources.snapshot import README
from srslib.topics.benchmark.edition import Benchmark


class Mean(NamedTuple):
    """A mean and its ±, which is zero where there is none."""

    value: float
    half: float


class Entry(NamedTuple):
    """A line of the leaderboard: a printed row, or else a file of ours that has no row."""

    label: str
    file: str | None
    row: later.MatchedRow | None
    means: dict[str, Mean]


class Standings:
    """Printed tables, and the variants of SM-2 that can be placed in them."""

    def __init__(self, record: Record, match: later.Match) -> None:
        self.bench, self.match = Benchmark(record), match
        self.name = "this commit's tables" if match.is_own else "the later tables"

    @classmethod
    def newest(cls, context: Context) -> "Standings":
        """The later tables. But a commit of 2026 has its own, unless others were asked for."""
        record = context.record
        is_recent = (record.provenance.date or "") >= "2026" or any(
            "sameday" in key(table.heading) for table in record.tables
        )
        if is_recent and not context.given("later"):
            return cls(record, later.own_tables(record))
        return cls(record, later.match(context.later, record))

    def basis(self, *files: str, about: list[str | None] | None = None) -> Basis:
        """Of a figure that rests on the printed tables, and perhaps on some of our files."""
        origin = self.match.origin
        if origin is None:
            return self.bench.basis(README, *files, about=about)
        printed = (Input(origin.file, origin.blob),)
        method = f"The later tables are those of {origin.name}. {origin.note}".strip()
        ours = self.bench.basis(*files, about=about)
        if files:
            return structs.replace(ours, method=method, inputs=ours.inputs + printed)
        repository = origin.repository or origin.name
        return Basis("quoted", method, repository, origin.commit, "", printed, ours.caveats)

    @cached_property
    def _slugs(self) -> dict[str, str]:
        return slugs(row.printed.label for row in self.match.rows)

    def printed(self, label: str, metric: str, same_day: bool = False) -> Figure | None:
        """A cell as it is printed."""
        row = self.match.row(label, same_day)
        if row is None or metric not in row.printed.cells:
            return None
        label, cell = row.printed.label, row.printed.cells[metric]
        if self.match.is_own:
            wanted = (label, metric, (same_day, "plain"), cell.mean)
            cells = self.bench.record.cells
            return self.bench.published(
                next(c for c in cells if (c.model, c.metric, c.place, c.published) == wanted)
            )
        table = "with" if same_day else "without"
        return self.basis(about=[row.file_name] if metric in row.agreeing else []).figure(
            f"later.printed.{'same-day.' * same_day}{self._slugs[label]}.{slug(metric)}",
            f"{heading(metric)} of {label} as printed in the later table {table} same-day reviews",
            float(cell.mean),
            f"Printed as {cell.text}.",
            format=f".{decimals(cell.mean)}f",
        )

    def entries(self, same_day: bool = False) -> list[Entry]:
        """The rows in their printed order, and each variant of SM-2 where its log loss puts it."""
        entries = [
            Entry(row.printed.label, row.file_name, row, _as_printed(row.printed))
            for row in self.match.table(same_day)
        ]
        for variant in self._variants(same_day):
            loss = variant.means["LogLoss"]
            worse = (
                i for i, entry in enumerate(entries) if entry.means.get("LogLoss", loss) > loss
            )
            entries.insert(next(worse, len(entries)), variant)
        return entries

    def _variants(self, same_day: bool) -> list[Entry]:
        if not self.match.can_combine(same_day):
            return []
        with_row = {row.file.name for row in self.match.rows if row.file}
        return [
            Entry(full_name(f.name), f.name, None, _recomputed(f))
            for f in self.bench.record.files
            if is_sm2_family(f.name) and f.name not in with_row and "LogLoss" in f.metrics
            if f.cohort == self.match.tables[same_day].cohort and f.fit != "part"
        ]

    @property
    def sm2(self) -> Entry | None:
        """Plain SM-2's line, if the main table has no row for it and we can supply one."""
        file = self.bench.find(SM2)
        return next((entry for entry in self._variants(False) if entry.file == file), None)

    def rivals(self, metric: str) -> dict[str, float]:
        """The main table's printed means, by label."""
        rows = (row.printed for row in self.match.table())
        return {row.label: float(row.cells[metric].mean) for row in rows if metric in row.cells}

    def leader(self, first: str, second: str, metric: str, same_day: bool = False) -> str | None:
        """The better of two rows; None if their printed intervals overlap, or one is lacking."""
        rows = (self.match.row(label, same_day) for label in (first, second))
        a, b = (_as_printed(row.printed).get(metric) if row else None for row in rows)
        if not (a and b) or abs(a.value - b.value) <= a.half + b.half:
            return None
        return first if (a.value > b.value) == (metric == "AUC") else second

    def place(self, variant: Entry, metric: str) -> Figure | None:
        """The rank that one of our lines would take among the main table's printed rows."""
        rivals, ours = self.rivals(metric), self.bench.mean(variant.file, metric)
        if not (rivals and ours and variant.file):
            return None
        sign = -1 if metric == "AUC" else 1
        return self.basis(variant.file).figure(
            f"later.place.{self.bench.slug[variant.file]}.{slug(metric)}",
            f"Rank by {phrase(metric)} that {variant.label} would take in {self.name}, "
            f"of {len(rivals) + 1}",
            1 + sum(sign * mean < sign * ours.value for mean in rivals.values()),
            "Its recomputed plain mean among the printed ones without same-day reviews.",
            format="d",
        )


def _as_printed(row: later.Row) -> dict[str, Mean]:
    return {m: Mean(float(c.mean), float(c.half_width or 0)) for m, c in row.cells.items()}


def _recomputed(file: File) -> dict[str, Mean]:
    return {m: Mean(s.plain.value, s.plain.half_width or 0) for m, s in file.metrics.items()}


@citable("later")
def cells_and_places(context: Context) -> Iterator[Figure | None]:
    printed = Standings(context.record, later.match(context.later, context.record))
    for row in context.later.rows:
        yield from (printed.printed(row.label, metric, row.same_day) for metric in row.cells)
    standings = Standings.newest(context)
    for entry in standings.entries():
        yield from (standings.place(entry, m) for m in HEADLINE_METRICS if entry.row is None)


@citable("later")
def agreement(context: Context) -> Iterator[Figure]:
    """How many rows, means and ± of the later tables come out of this commit's files."""
    match = later.match(context.later, context.record)
    files = sorted({row.file.name for row in match.rows if row.file}) or [README]
    basis = Standings(context.record, match).basis(*files, about=[])
    spreads = [
        (printed, ours.half_width, ours.normal)
        for row in match.rows
        for metric, ours in row.agreeing.items()
        if (printed := row.printed.cells[metric].half_width) and ours.half_width and ours.normal
    ]
    rows = [row.status for row in match.rows]
    bca = sum(rounds_to(half_width, printed) for printed, half_width, _ in spreads)
    normal = sum(rounds_to(half_width, printed) for printed, _, half_width in spreads)
    for name, title, number in [
        ("rows.reproduced", "Rows that come out of our files in full", rows.count("reproduced")),
        ("rows.newer", "Rows that are newer than our file of their name", rows.count("differs")),
        ("rows.without-file", "Rows for which we have no file", rows.count("no file")),
        ("half-widths.tried", "Printed ± whose mean comes out of our files", len(spreads)),
        ("half-widths.bca", "Printed ± that the seeded BCa interval gives", bca),
        ("half-widths.normal", "Printed ± that the normal interval gives", normal),
    ]:
        rule = "Our value must round to every printed digit."
        yield basis.figure(
            f"later.{name}", f"{title}, in the later tables", number, rule, format=",d"
        )
