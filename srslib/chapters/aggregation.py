"""The tables and the chart of the chapter that finds the aggregation."""

import altair as alt
from IPython.display import HTML

from srslib.audit.aggregation import AVERAGES, Trial, summary_of
from srslib.audit.record import Cell, Record
from srslib.figures.names import heading
from srslib.pages import plots
from srslib.pages.charts import show
from srslib.pages.plots import Axis
from srslib.pages.tables import NOTHING, table
from srslib.pages.text import Markup, bullets, fill, listing
from srslib.sources.printed import like, rounds_to

_PHRASES = {"BCa": "BCa interval", "Normal": "normal interval"}


def example(record: Record) -> Cell | None:
    """A cell that reproduces, SM-2's log loss if there is one."""
    cells = sorted(record.having("reproduced"), key=lambda c: (c.model != "SM-2", c.line))
    return cells[0] if cells else None


def one_cell(record: Record, cell: Cell | None) -> HTML:
    if cell is None or cell.published is None:
        return NOTHING
    found = summary_of(record, cell)
    values = {name: pick(found) for name, pick in AVERAGES.items()}
    return table(
        (
            {"Candidate": name, "Value": value, "As it would print": like(value, cell.published)}
            | {"Fits": rounds_to(value, cell.published)}
            for name, value in values.items()
        ),
        f"{heading(cell.metric)} of {cell.model}, printed as {cell.published}",
        formats={"Value": ".5f"},
    )


def scores(trials: list[Trial], caption: str) -> HTML:
    return table(
        (
            {"Table": trial.table, "Cells": len(trial.cells)}
            | {name: sum(fits) for name, fits in trial.fits.items()}
            | {"Fit by two": trial.ambiguous}
            for trial in trials
        ),
        caption,
    )


def survivors(trials: list[Trial]) -> Markup:
    def verdict(trial: Trial) -> Markup:
        names = [f"the {_PHRASES.get(name, name.lower())}" for name in trial.survivors]
        if len(names) > 1:
            return fill("{names} survive, so this table cannot choose", names=listing(names))
        return fill("only {name} survives", name=names[0]) if names else Markup("nothing fits")

    return bullets(fill("*{t}*: {v}.", t=trial.table, v=verdict(trial)) for trial in trials)


def half_widths(record: Record, trials: list[Trial]) -> HTML:
    rows = [
        {
            "cell": f"{cell.model}, {cell.metric}, {cell.table}",
            "printed": printed,
            "ratio": half / printed,
            "interval": name,
        }
        for trial in trials
        for cell in trial.cells
        if (printed := float(cell.published_half_width or 0)) > 0
        for found in [summary_of(record, cell).by(cell.weighting)]
        for name, half in (("BCa", found.half_width), ("Normal", found.normal))
        if half is not None
    ]
    if not rows:
        return NOTHING
    data = plots.frame(rows)
    x = Axis("printed", "Printed ±", ".2~g", {"type": "log"})
    y = Axis("ratio", "Our ± over the printed one", ".2f")
    dots = alt.Chart(data).mark_circle(size=35, opacity=0.6)
    tips = ["cell:N", "interval:N", x.tip(), y.tip()]
    return show(
        dots.encode(x.x(), y.y(), plots.colour(data, "interval"), tooltip=tips) + plots.rule(y=1),
        "Each cell's BCa and normal half-widths, as multiples of the printed one.",
    )
