"""The benchmark's table as a chart, with SM-2 in its place."""

import altair as alt
from IPython.display import HTML

from srslib.audit import later
from srslib.audit.models import ANKI_DEFAULT, ANKI_FITTED, FSRS_VERSIONS, SM2
from srslib.book import plots
from srslib.book.charts import BLUE, RED, Drawing, show
from srslib.book.tables import NOTHING
from srslib.book.text import Markup, fill
from srslib.citing.names import heading
from srslib.records import Context
from srslib.topics.later import Entry, Standings

PRINTED, RECOMPUTED = "As printed", "Recomputed here"
CHEAT = "RMSE-BINS-EXPLOIT"
"""This row games one metric on purpose. Its log loss would squeeze the rest into a corner."""
_LANDMARKS = ("MOVING-AVG", "AVG", "HLR", ANKI_FITTED, ANKI_DEFAULT, SM2)


def finding(context: Context) -> Markup | None:
    """Two sentences on SM-2's missing row, if this commit's files can supply the row."""
    standings = Standings.newest(context)
    place = standings.sm2 and standings.place(standings.sm2, "LogLoss")
    if not (standings.sm2 and place):
        return None
    means = standings.rivals("LogLoss")
    fsrs = next((label for label in reversed(FSRS_VERSIONS) if label in means), None)
    behind = [label for label, mean in means.items() if mean > standings.sm2.means["LogLoss"].value]
    return fill(
        "SM-2 has no row in {tables}, but its result file gives a log loss of {loss:.3f}"
        + ", against the {rival} printed for {fsrs}" * bool(fsrs)
        + ". That would rank {place} of {rows}"
        + (", ahead only of a model that cheats on purpose." if behind == [CHEAT] else "."),
        tables=standings.name if standings.match.is_own else "the benchmark's later tables",
        loss=standings.bench.mean(standings.sm2.file, "LogLoss"),
        rival=fsrs and standings.printed(fsrs, "LogLoss"),
        fsrs=fsrs,
        place=place,
        rows=len(means) + 1,
    )


def compact(context: Context) -> Drawing | HTML:
    """Log loss for about ten rows. If the later tables are of other users, of the commit's own."""
    standings = Standings.newest(context)
    if not standings.match.can_combine():
        standings = Standings(context.record, later.own_tables(context.record))
    entries = [entry for entry in standings.entries() if "LogLoss" in entry.means]
    versions = [entry.label for entry in entries if entry.label in FSRS_VERSIONS]
    wanted = {*(entry.label for entry in entries[:1]), *versions[:2], *versions[-1:], *_LANDMARKS}
    chosen = [entry for entry in entries if entry.label in wanted or len(entries) <= len(wanted)]
    where = standings.name if standings.match.is_own else "the benchmark's later tables"
    return draw(standings, chosen, ["LogLoss"], f"The blue dots are from {where}.")


def _caption(standings: Standings, entries: list[Entry], remark: str) -> str:
    losses = {entry.label: entry.means["LogLoss"] for entry in entries if "LogLoss" in entry.means}
    point = "The lower the log loss, the better a model forecasts recall."
    if SM2 in losses and len(losses) > 1:
        ahead = sum(loss < losses[SM2] for loss in losses.values())
        others = len(losses) - 1
        share = f"all {others}" if ahead == others else f"{ahead} of the {others}"
        point = f"In log loss, SM-2 is behind {share} other models shown."
    return f"{point} {remark}{standings.bench.footnote(*(entry.file for entry in entries))}"


def draw(
    standings: Standings, entries: list[Entry], metrics: list[str], remark: str
) -> Drawing | HTML:
    """Means with their intervals. With several metrics, a menu picks one."""
    entries = [entry for entry in entries if entry.label != CHEAT]
    points = [
        {
            "model": entry.label + standings.bench.dagger(entry.file),
            "metric": heading(metric),
            "mean": mean.value,
            "low": mean.value - mean.half,
            "high": mean.value + mean.half,
            "half": mean.half,
            "order": -mean.value if metric == "AUC" else mean.value,
            "source": PRINTED if entry.row else RECOMPUTED,
        }
        for entry in entries
        for metric, mean in entry.means.items()
        if metric in metrics
    ]
    if not points:
        return NOTHING
    is_single = len(metrics) == 1
    title = heading(metrics[0]) if is_single else "Mean score over users"
    x = plots.Axis("mean", title + " (lower is better)" * (metrics == ["LogLoss"]), ".4f")
    order = alt.EncodingSortField("order", op="min")
    weight = alt.expr(f"datum.value === '{SM2}' ? 'bold' : 'normal'")
    labels = alt.Axis(ticks=False, domain=False, grid=True, labelLimit=150, labelFontWeight=weight)
    base = alt.Chart().encode(alt.Y("model:N", title=None, sort=order, axis=labels))
    sources = [PRINTED, RECOMPUTED]
    colour = alt.Color("source:N", title=None, scale=alt.Scale(domain=sources, range=[BLUE, RED]))
    shapes = alt.Scale(domain=sources, range=["circle", "diamond"])
    tips = [alt.Tooltip("model:N"), x.tip(title="mean"), x.tip("half", "±"), "source:N"]
    chart = alt.layer(
        base.transform_filter(alt.datum.model == SM2).mark_rect(color=RED, opacity=0.15),
        base.mark_rule(strokeWidth=2).encode(x.x("low"), x2="high:Q", color=colour),
        base.mark_point(filled=True, opacity=1).encode(
            x.x(),
            colour,
            alt.Shape("source:N", title=None, scale=shapes),
            size=alt.when(alt.datum.source == PRINTED).then(alt.value(28)).otherwise(alt.value(80)),
            tooltip=tips,
        ),
        data=plots.frame(points),
    ).properties(height=(19 if is_single else 16) * len(entries))
    if not is_single:
        menu = plots.menu("Metric", map(heading, metrics))
        chart = chart.add_params(menu).transform_filter(alt.datum.metric == menu)
    return show(chart, _caption(standings, entries, remark))
