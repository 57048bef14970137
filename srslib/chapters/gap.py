"""The tables and the chart of the chapter on what a gap means."""

from collections.abc import Iterable

import numpy as np
from IPython.display import HTML

from srslib.figures.names import heading, phrase
from srslib.pages import plots
from srslib.pages.charts import show
from srslib.pages.plots import Axis
from srslib.pages.tables import Html, table, with_note
from srslib.pages.text import Markup, fill, listing
from srslib.topics.benchmark import meaning
from srslib.topics.benchmark.edition import Benchmark


def _name(bench: Benchmark, step: meaning.Step) -> Html:
    return with_note(step.kind, f"{bench.labels[step.old]} to {bench.labels[step.new]}")


def forecasts(bench: Benchmark) -> HTML:
    return table(
        (
            {
                "Step": _name(bench, step),
                "Gap in log loss": gap,
                "Too low a forecast": meaning.equivalent(bench, step),
                "Too high a forecast": meaning.equivalent(bench, step, above=True),
            }
            for step in meaning.steps(bench)
            if (gap := meaning.difference(bench, step.old, step.new, "LogLoss"))
        ),
        "Each gap as a constant forecast, where the truth is 90%",
    )


def excess_curve(bench: Benchmark) -> HTML:
    def point(forecast: float) -> dict[str, float]:
        excess = meaning.expected_log_loss(forecast) - meaning.expected_log_loss(meaning.TRUTH)
        return {"forecast": forecast, "excess": excess}

    x, y = Axis("forecast", "Constant forecast", ".1%"), Axis("excess", "Extra log loss", ".4f")
    chart = plots.curves(map(point, np.r_[np.arange(40, 100) / 100, 0.995, 0.999]), x, y)
    marks = [
        point(found.value) | {"step": step.kind}
        for step in meaning.steps(bench)
        if (found := meaning.equivalent(bench, step))
    ]
    if marks:
        chart += plots.curves(marks, x, y, "step", points=True, line=False)
    return show(chart, "The extra log loss of each constant forecast when the truth is 90%.")


def sizes(bench: Benchmark) -> HTML:
    return table(
        (
            {"Step": _name(bench, step)}
            | {
                heading(m): meaning.difference(bench, step.old, step.new, m)
                for m in meaning.METRICS
            }
            for step in meaning.steps(bench)
        ),
        "The first model's mean minus the second's. For AUC, below zero is a gain",
    )


def ratios(bench: Benchmark) -> HTML:
    return table(
        (
            {"Ratio": f"{large.kind} over {small.kind.lower()}"}
            | {heading(m): meaning.ratio(bench, large, small, m) for m in meaning.METRICS}
            for large, small in meaning.comparisons(bench)
        ),
        "One step as a multiple of another",
    )


def larger_steps(bench: Benchmark) -> list[Markup]:
    """For each ratio, the metrics on which each of its two steps is the larger."""
    lines = []
    for first, second in meaning.comparisons(bench):
        sides: dict[str, list[str]] = {}
        for metric in meaning.METRICS:
            if found := meaning.ratio(bench, first, second, metric):
                larger = first if abs(found.value) > 1 else second
                sides.setdefault(larger.kind.lower(), []).append(phrase(metric))
        said = (fill("the {k} step in {m}", k=kind, m=listing(own)) for kind, own in sides.items())
        names = {"a": first.kind, "b": second.kind.lower(), "said": Markup(", but ".join(said))}
        lines += [fill("{a} or {b}? The larger is {said}.", **names)] * bool(sides)
    return lines


def means(bench: Benchmark, labels: Iterable[str | None], metrics: list[str], caption: str) -> HTML:
    names = dict.fromkeys(filter(None, map(bench.find, labels)))
    return table(
        (
            {"Model": bench.labels[name]} | {heading(m): bench.mean(name, m) for m in metrics}
            for name in names
        ),
        caption,
        formats=dict.fromkeys(map(heading, metrics), ".4f"),
    )


def biases(bench: Benchmark) -> HTML:
    found = [(f.name, bias) for f in bench.cohort_files() if (bias := bench.mean(f.name, "MBE"))]
    rows = [plots.span_of(bench.labels[n], f) for n, f in sorted(found, key=lambda i: i[1].value)]
    axis = Axis("value", "Mean forecast minus recall", "+.4f")
    return plots.spans(rows, axis, "Each model's mean bias, with its 99% interval.", mark=0)
