"""The check's counts, the dataset's size, and every cell as printed and as recomputed."""

from srslib.figures import Figure, citable
from srslib.records import Context
from srslib.sources.snapshot import README
from srslib.topics.benchmark.edition import Benchmark


@citable("audit", "data")
def counts(context: Context) -> list[Figure]:
    bench = Benchmark(context.record)
    record = bench.record
    used = [README, *sorted({cell.file for cell in record.cells if cell.file})]
    rule = "A mean reproduces if the mean of its result file rounds to the printed digits."
    spread = "A ± may be off by half a printed unit plus the bootstrap's Monte Carlo error."
    off = sum(cell.half_width_status == "differs" for cell in record.cells)
    found = [
        bench.basis(*used).figure(f"audit.{name}", title, value, method, format=",d")
        for name, title, value, method in [
            ("cells.total", "Cells in the README's tables", len(record.cells), "Rows by metrics."),
            ("cells.reproduced", "Cells that reproduce", record.counts["reproduced"], rule),
            ("cells.differing", "Cells that differ", record.counts["differs"], rule),
            ("cells.unchecked", "Cells that cannot be checked", record.counts["unchecked"], rule),
            ("half-widths.differing", "Printed ± that differ", off, spread),
        ]
    ]
    everything = list(bench.files)
    title, number = "Result files that no row uses", len(record.unpublished)
    found.append(
        bench.basis(*everything).figure(
            "audit.files.unpublished", title, number, "A count.", format=",d"
        )
    )
    if record.history:
        steps = record.history.steps
        found.append(
            bench.basis(*used).figure(
                "audit.spells",
                "Spells in which a cell did not reproduce",
                len(record.history.spells),
                f"The check of the means at {len(steps)} commits, from {steps[0].commit} on.",
                format=",d",
            )
        )
    return found + dataset(bench)


def dataset(bench: Benchmark) -> list[Figure]:
    found = []
    for same_day, prefix in ((False, "data"), (True, "data.same-day")):
        index = bench.models.cohort(same_day)
        if index is None:
            continue
        cohort = bench.record.cohorts[index]
        file = next(f.name for f in bench.record.files if f.cohort == index and f.fit == "whole")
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
                "Equal users that the review weights amount to",
                cohort.effective_users,
                ",.0f",
                "The squared sum of the sizes over the sum of their squares.",
            ),
            (
                "largest-tenth",
                "Share of reviews that the largest tenth of users hold",
                1 - cohort.review_shares[90],
                ".0%",
                "Users sorted by size.",
            ),
        ]:
            own = f"{prefix}.{name}"
            found.append(bench.basis(file).figure(own, title + scope, value, method, format=form))
    return found


@citable("result", "published")
def cells(context: Context) -> list[Figure]:
    bench = Benchmark(context.record)
    found = []
    for name, file in bench.files.items():
        for metric in file.metrics:
            means = (bench.mean(name, metric), bench.mean(name, metric, "weighted"))
            found += [*filter(None, means), bench.median(name, metric)]
    return found + [bench.published(c) for c in context.record.cells if c.published]
