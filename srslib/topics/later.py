"""The tables of 2026: their cells as printed, and how far this commit's files bear them out."""

from collections.abc import Iterator

from msgspec import structs

from srslib.audit import later
from srslib.figures import Basis, Figure, Input, citable
from srslib.records import Context
from srslib.sources.printed import rounds_to
from srslib.topics.benchmark.edition import Benchmark


def _quoted(origin: later.Origin) -> Basis:
    return Basis(
        "quoted",
        method=origin.note,
        repository=origin.repository or origin.name,
        commit=origin.commit,
        inputs=(Input(origin.file, origin.blob),),
    )


def _combined(basis: Basis, origin: later.Origin) -> Basis:
    """Of a figure that rests on some of our files and on the later tables."""
    return structs.replace(
        basis,
        method=f"The later tables are those of {origin.name}. {origin.note}",
        inputs=basis.inputs + _quoted(origin).inputs,
    )


@citable("later")
def agreement(context: Context) -> Iterator[Figure]:
    """How many rows, means and ± of the later tables come out of this commit's files."""
    tables = later.match(context.later, context.record)
    files = sorted({row.file.name for row in tables.rows if row.file})
    basis = _combined(Benchmark(context.record).basis(*files, about=()), tables.record.provenance)
    spreads = [
        (printed, ours.half_width, ours.normal)
        for row in tables.rows
        for metric, ours in row.agreeing.items()
        if (printed := row.printed.cells[metric].half_width) and ours.half_width and ours.normal
    ]
    statuses = [row.status for row in tables.rows]
    counts = {
        "rows.reproduced": (
            "Rows of the later tables whose every mean comes out of our files",
            statuses.count("reproduced"),
        ),
        "rows.newer": (
            "Rows of the later tables that are newer than our file of their name",
            statuses.count("differs"),
        ),
        "rows.without-file": (
            "Rows of the later tables for which we have no file",
            statuses.count("no file"),
        ),
        "half-widths.tried": (
            "Cells of the later tables that have a ± and whose mean comes out of our files",
            len(spreads),
        ),
        "half-widths.bca": (
            "Printed ± of the later tables that the seeded BCa interval gives",
            sum(rounds_to(bca, printed) for printed, bca, _ in spreads),
        ),
        "half-widths.normal": (
            "Printed ± of the later tables that the normal interval gives",
            sum(rounds_to(normal, printed) for printed, _, normal in spreads),
        ),
    }
    for name, (title, number) in counts.items():
        rule = "Our value must round to every printed digit."
        yield basis.figure(f"later.{name}", title, number, rule, format=",d")
