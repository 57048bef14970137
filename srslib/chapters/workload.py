"""The charts and tables of the chapter on workload."""

import altair as alt
from IPython.display import HTML

from srslib.findings import workload as figures
from srslib.pages import plots
from srslib.pages.charts import show
from srslib.pages.plots import Axis
from srslib.pages.tables import table, with_interval, with_note
from srslib.topics.workload import invented as workload

_KINDS = {kind: f"Retention {words}" for kind, words in workload.RETENTIONS.items()}


def frontier() -> HTML:
    means = workload.runs().groupby(["memory", "scheduler", "setting"], sort=False).mean()
    rows = means.reset_index().melt(
        ["memory", "scheduler", "reviews"], list(_KINDS), "kind", "retention"
    )
    rows = rows[rows.retention > 0.75].assign(kind=rows.kind.map(_KINDS))
    x = Axis("retention", "Achieved retention", ".1%")
    y = Axis("reviews", "Reviews per card", ".1f", {"type": "log", "nice": False})
    return show(
        _chosen(
            plots.curves(rows, x, y, "scheduler", points=True), Memory=rows.memory, Kind=rows.kind
        ),
        "Simulated reviews per card against achieved retention, for three schedulers.",
    )


def across_levels() -> HTML:
    rows = workload.savings(workload.runs()).dropna()
    rows = rows.assign(kind=rows.kind.map(_KINDS))
    x, y = Axis("retention", "Achieved retention", ".1%"), Axis("saving", "Reviews saved", ".1%")
    chart = _chosen(
        plots.curves(rows, x, y, "memory", points=True), Rival=rows.rival, Kind=rows.kind
    )
    return show(
        alt.layer(chart, plots.rule(y=0)),
        "The simulated share of reviews that FSRS saves at each retention, with 99% bands.",
    )


def _chosen(chart: alt.LayerChart, **menus: list[str]) -> alt.LayerChart:
    """Show only the rows that match a menu for each column."""
    test = " && ".join(f"datum.{name.lower()} === {name.lower()}" for name in menus)
    return chart.transform_filter(test).add_params(*(plots.menu(*one) for one in menus.items()))


def savings() -> HTML:
    rows: dict[tuple[str, str], dict[str, object]] = {}
    for (memory, rival, kind), figure in figures.matched().items():
        row = rows.setdefault((memory, rival), {"Memory": with_note(memory, f"against {rival}")})
        row[f"Equal retention {workload.RETENTIONS[kind]}"] = with_interval(figure)
    return table(
        rows.values(), "Reviews that FSRS saves, with 99% intervals over seeds (simulated)"
    )


def at_defaults() -> HTML:
    found = figures.unmatched()
    return table(
        (
            {
                "Memory": with_note(row.memory, f"against {row.rival}"),
                "Saved": with_interval(found[row.memory, row.rival]),
                "Rival's retention": row.own,
                "FSRS's retention": row.fsrs,
            }
            for row in workload.at_defaults(workload.runs()).itertuples()
        ),
        "FSRS asked for 90% against each rival as it comes (simulated)",
        formats={"Rival's retention": ".1%", "FSRS's retention": ".1%"},
    )
