"""The report of the schedulers' scores on one log."""

from collections.abc import Iterator

from srslib.markdown import count
from srslib.report.layout import Block, Grid, Items
from srslib.reviews.record import METRICS, PROTOCOL, Record
from srslib.stats.interval import Interval

FEW = 1000


def _cell(found: Interval) -> str:
    if found.value is None:
        return "undefined"
    ends = "" if found.low is None else f" ({found.low:z.3f} to {found.high:z.3f})"
    return f"{found.value:z.4f}{ends}"


def blocks(record: Record) -> Iterator[Block]:
    yield (
        f"{record.source}: {record.scored:,} of {count(record.entries, 'entry', 'entries')} "
        f"scored, from {count(record.cards, 'card')}; {record.recalled:.1%} were recalled."
    )
    yield (
        f"Days start at {record.day_start:02}:00, {record.timezone}. "
        "Set your own with --day-start and --timezone."
    )
    ranked = record.ranked
    for title, names in {
        "Accuracy, with 99% intervals (lower is better, but for AUC)": (
            "log_loss",
            "brier_score",
            "auc",
        ),
        "Calibration (nearer zero is better)": ("rmse_bins", "ici"),
        "Bias (nearer zero is better)": ("mean_bias", "universal_metric"),
    }.items():
        yield Grid(
            title,
            [{"Model": s.model} | {METRICS[n]: _cell(s.metrics[n]) for n in names} for s in ranked],
        )
    yield (
        "The universal metric is weighted by count, and averaged over the other models as referees."
    )
    if ranked[0].metrics["auc"].value is None:
        yield "AUC is undefined, because every scored review had the same outcome."
    if record.scored < FEW:
        yield f"With fewer than {FEW:,} scored reviews, the intervals are only a rough guide."
    yield Grid("Not scored", [{"Entries": f"{n:,}", "Why": w} for w, n in record.left_out.items()])
    yield Items("Where this differs from the benchmark", list(PROTOCOL))
