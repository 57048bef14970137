"""Rows that the README does not print, in its own format."""

from collections.abc import Iterable

from IPython.display import HTML

from srslib.audit.models import is_sm2_family
from srslib.audit.record import HEADLINE_METRICS, File
from srslib.figures.names import heading
from srslib.pages import plots
from srslib.pages.charts import show
from srslib.pages.plots import Axis
from srslib.pages.tables import NOTHING, Number, table, with_note
from srslib.pages.text import figure_link
from srslib.sources.printed import decimals, in_upstream_format
from srslib.sources.readme import Weighting
from srslib.topics.benchmark.edition import Benchmark


def family(bench: Benchmark) -> list[File]:
    return [file for file in bench.record.files if is_sm2_family(file.name)]


def unprinted_metrics(bench: Benchmark) -> list[str]:
    printed = {cell.metric for cell in bench.record.cells}
    return sorted({metric for file in bench.record.files for metric in file.metrics} - printed)


def _one_fewer(bench: Benchmark) -> bool:
    """Whether this README gives a mean one decimal fewer than its ±."""
    votes = [
        decimals(cell.published) < decimals(cell.published_half_width)
        for cell in bench.record.cells
        if cell.published and cell.published_half_width
    ]
    return 2 * sum(votes) > len(votes)


def rows(
    bench: Benchmark,
    files: Iterable[File],
    caption: str,
    metrics: Iterable[str] = HEADLINE_METRICS,
    *,
    folded: bool = False,
) -> HTML:
    """One table for each cohort, and for each weighting that the README uses."""
    record, chosen, one_fewer = bench.record, list(files), _one_fewer(bench)
    weightings = sorted({one.weighting for one in record.tables})

    def cell(file: File, metric: str, weighting: Weighting) -> Number | None:
        figure = bench.mean(file.name, metric, weighting)
        if figure is None:
            return None
        half = file.metrics[metric].by(weighting).half_width
        return Number(
            figure_link(figure, in_upstream_format(figure.value, half, one_fewer=one_fewer))
        )

    def name(file: File) -> str:
        part = f", only {file.users:,} users" if file.fit == "part" else ""
        return with_note(bench.labels[file.name], f"{file.name}.jsonl{part}")

    parts = []
    for index, cohort in enumerate(record.cohorts):
        own = [file for file in chosen if file.cohort == index and "LogLoss" in file.metrics]
        for weighting in weightings if own else []:
            own.sort(key=lambda file: file.metrics["LogLoss"].by(weighting).value)
            lines = (
                {"Model": name(file)} | {heading(m): cell(file, m, weighting) for m in metrics}
                for file in own
            )
            title = f"{caption}: {weighting} means; {cohort.title}"
            parts.append(table(lines, title, folded=folded or weighting == "weighted").data)
    return HTML("".join(parts)) if parts else NOTHING


def spread(bench: Benchmark, names: Iterable[str | None]) -> HTML:
    """Each file's log loss by percentile of users."""
    points = [
        {"model": bench.labels[name], "users": percent / 100, "loss": loss}
        for name in dict.fromkeys(filter(None, names))
        for percent, loss in enumerate(bench.files[name].metrics["LogLoss"].quantiles)
        if 0 < percent < 100 and loss > 0
    ]
    if not points:
        return NOTHING
    x = Axis("users", "Users, lowest log loss first", ".0%")
    y = Axis("loss", "Log loss (log scale)", ".3f", {"type": "log", "nice": False})
    return show(
        plots.curves(points, x, y, "model"), "Each model's log loss, by percentile of users."
    )
