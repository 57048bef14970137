"""The check's counts, the dataset's size, and every cell as printed and as recomputed."""

from collections.abc import Iterator
from functools import partial

from srslib.audit.aggregation import metric_of
from srslib.audit.record import Cell
from srslib.citing import Figure, citable
from srslib.records import Context
from srslib.sources.snapshot import README
from srslib.topics.benchmark.edition import Benchmark

_RULE = "A mean reproduces if the mean of its result file rounds to the printed digits."


@citable("audit", "data")
def counts(context: Context) -> Iterator[Figure]:
    record = context.record
    bench = Benchmark(record)
    used = [README, *sorted({cell.file for cell in record.cells if cell.file})]
    count = partial(bench.basis(*used, about=()).figure, format=",d")
    count_here = partial(bench.inventory(*used).figure, format=",d")
    cells = record.counts
    yield count(
        "audit.cells.total", "Cells in the README's tables", cells.total(), "Rows by metrics."
    )
    yield count_here("audit.cells.reproduced", "Cells that reproduce", cells["reproduced"], _RULE)
    yield count("audit.cells.differing", "Cells that differ", cells["differs"], _RULE)
    yield count_here(
        "audit.cells.unchecked", "Cells that cannot be checked", cells["unchecked"], _RULE
    )
    yield count(
        "audit.half-widths.differing",
        "Printed ± that differ",
        sum(cell.half_width_status == "differs" for cell in record.cells),
        "A ± may be off by half a printed unit plus the bootstrap's Monte Carlo error.",
    )
    yield bench.inventory(*bench.files).figure(
        "audit.files.unpublished",
        "Result files that no row uses",
        len(record.unpublished),
        "A count.",
        format=",d",
    )
    if record.history:
        steps = record.history.steps
        yield count(
            "audit.spells",
            "Spells in which a cell did not reproduce",
            len(record.history.spells),
            f"The check of the means at {len(steps)} commits, from {steps[0].commit} on.",
        )
    yield from dataset(bench)


def dataset(bench: Benchmark) -> Iterator[Figure]:
    for same_day, prefix in ((False, "data"), (True, "data.same-day")):
        index = bench.models.cohort(same_day)
        if index is None:
            continue
        cohort = bench.record.cohorts[index]
        file = next(f.name for f in bench.record.files if f.cohort == index and f.fit == "whole")
        basis = bench.basis(file, about=())
        scope = f", {'with' if same_day else 'without'} same-day reviews"
        for name, title, value, form, method in [
            ("users", "Users", cohort.users, ",d", "The lines of a result file."),
            ("reviews", "Reviews evaluated", cohort.reviews, ",d", "The sum of the users' sizes."),
            (
                "median-reviews",
                "Reviews of the median user",
                cohort.size_quantiles[50],
                ",.0f",
                "The median of the users' sizes.",
            ),
            (
                "effective-users",
                "Kish's effective number of users for the review weights",
                cohort.effective_users,
                ",.0f",
                "The squared sum of the sizes over the sum of their squares. It says how uneven "
                "the weights are. For the precision of a weighted mean, see that mean's interval.",
            ),
            (
                "largest-tenth",
                "Share of reviews that the largest tenth of users hold",
                1 - cohort.review_shares[90],
                ".0%",
                "Users sorted by size.",
            ),
        ]:
            yield basis.figure(f"{prefix}.{name}", title + scope, value, method, format=form)


def recomputed(bench: Benchmark, cell: Cell) -> Figure | None:
    """Our mean for a printed cell, if it could be checked."""
    if cell.status == "unchecked":
        return None
    return bench.mean(cell.file, metric_of(bench.record, cell)[0], cell.weighting)


@citable("result", "published")
def cells(context: Context) -> Iterator[Figure | None]:
    bench = Benchmark(context.record)
    for name, file in bench.files.items():
        for metric, summary in file.metrics.items():
            yield bench.mean(name, metric)
            yield bench.mean(name, metric, "weighted")
            if summary.log_weighted:
                yield bench.mean(name, metric, "log")
            yield bench.median(name, metric)
    yield from (bench.published(cell) for cell in context.record.cells if cell.published)
