"""The two charts in which the reader chooses: the superiority matrix, and any one pair."""

from typing import Any

import altair as alt
import pandas as pd
from IPython.display import HTML

from srslib.audit.record import GAP_PERCENTILES, Duel, League
from srslib.figures.names import heading
from srslib.pages import plots
from srslib.pages.charts import BLUE, RED, show
from srslib.pages.plots import Axis
from srslib.pages.tables import NOTHING
from srslib.stats.paired import share_interval
from srslib.topics.benchmark.duels import headline
from srslib.topics.benchmark.edition import Benchmark


def _duels(bench: Benchmark, league: League) -> list[Duel]:
    return [duel for duel in bench.record.duels if duel.first in league.files]


def _order(league: League) -> list[str]:
    return list(
        dict.fromkeys(r.file for r in sorted(league.ranks, key=lambda r: (r.metric, r.rank)))
    )


def matrix(bench: Benchmark, league: League) -> HTML:
    duels = [one for duel in _duels(bench, league) for one in (duel, duel.reversed())]
    if not duels:
        return NOTHING
    number = {name: place for place, name in enumerate(_order(league), 1)}
    metrics = list(dict.fromkeys(heading(duel.metric) for duel in duels))
    data = pd.DataFrame(
        [(number[d.first], number[d.second], heading(d.metric), d.wins, d.ties) for d in duels],
        columns=["row", "column", "on", "wins", "ties"],
    )
    users = duels[0].users
    data["low"], data["high"] = share_interval(data.wins, users)
    # As CSV, and with names looked up on the page, the matrix is a fifth of the size.
    parse = {name: "number" for name in data if name != "on"}
    values = alt.InlineData(
        data.round(4).to_csv(index=False), alt.DataFormat(type="csv", parse=parse)
    )
    names = alt.param(name="names", value=["", *(bench.labels[name] for name in number)])
    share = Axis("share", "First is lower for", ".2%")
    base = (
        alt.Chart(values)
        .transform_filter("datum.on === metric")
        .transform_calculate(
            first="names[datum.row]", second="names[datum.column]", share=f"datum.wins / {users}"
        )
        .encode(
            alt.X("column:O", title="Second model, by its number").axis(
                labelAngle=0, labelOverlap=True
            ),
            alt.Y("row:O", title=None).axis(labelExpr="datum.value + ' ' + names[datum.value]"),
            tooltip=[
                *("first:N", "second:N", alt.Tooltip("on:N", title="metric")),
                *(share.tip(), share.tip("low", "from"), share.tip("high", "to")),
                *("wins:Q", "ties:Q"),
            ],
        )
    )
    shades = alt.Scale(domain=[0, 0.5, 1], range=[RED, "#f2f2f2", BLUE])
    fill = alt.Color("share:Q", title=share.title, scale=shades, legend={"format": ".0%"})
    size = alt.Size("ties:Q", scale={"range": [3, 45]}, legend=None)
    ties = base.transform_filter("datum.ties > 0").mark_circle(color="#111").encode(size)
    chart = (base.mark_rect().encode(fill) + ties).add_params(plots.menu("Metric", metrics), names)
    title = bench.record.cohorts[league.cohort].title
    return show(
        chart.properties(height=max(15 * len(number), 90), title=title),
        "For every pair of models, the share of users for whom the first has the lower error.",
    )


def _pair_row(bench: Benchmark, duel: Duel) -> dict[str, object]:
    return {
        "a": bench.labels[duel.first],
        "b": bench.labels[duel.second],
        "m": heading(duel.metric),
        "n": [duel.wins, duel.ties, duel.losses],
        "g": [duel.gap.value, duel.gap.low, duel.gap.high, duel.effect, duel.p_holm],
        "q": duel.gap_percentiles,
        "w": duel.wins_by_size,
        "l": duel.losses_by_size,
        "s": duel.gap_by_size,
    }


_SUMMARY = """[
  first, 'against ' + second, metric + ':',
  'lower for ' + format(datum.n[1 - datum.sign], ',') + ' users ('
    + format(datum.n[1 - datum.sign] / (datum.n[0] + datum.n[1] + datum.n[2]), '.2%') + ')',
  'tied for ' + format(datum.n[1], ',') + ', higher for ' + format(datum.n[1 + datum.sign], ','),
  'mean gap ' + format(datum.sign * datum.g[0], '+.5f'),
  '99% interval ' + format(datum.sign * datum.g[datum.sign > 0 ? 1 : 2], '+.5f')
    + ' to ' + format(datum.sign * datum.g[datum.sign > 0 ? 2 : 1], '+.5f'),
  'effect r ' + format(datum.sign * datum.g[3], '+.2f') + ', corrected p '
    + (datum.g[4] < 1e-300 ? '< 1e-300' : format(datum.g[4], '.2~g'))
]"""


def picker(bench: Benchmark, league: League) -> HTML:
    duels = _duels(bench, league)
    if not duels:
        return NOTHING
    start = next((duel for duel in headline(bench) if duel.first in league.files), duels[0])
    labels = [bench.labels[name] for name in _order(league)]
    chosen = (
        alt.Chart(width="container")
        .transform_filter(
            "datum.m === metric && (datum.a === first && datum.b === second"
            " || datum.a === second && datum.b === first)"
        )
        .transform_calculate(sign="datum.a === first ? 1 : -1")
    )
    words: dict[str, Any] = {
        "align": "left",
        "baseline": "top",
        "x": 0,
        "y": 0,
        "fontSize": 13,
        "lineHeight": 18,
    }
    summary = chosen.transform_calculate(said=" ".join(_SUMMARY.split())).mark_text(
        **words, limit=260
    )
    prompt = alt.Chart(alt.Data(values=[{}])).transform_filter("first === second")
    text = summary.encode(text="said:N") + prompt.mark_text(
        **words, text="Pick two different models."
    )
    chart = alt.vconcat(
        text.properties(height=144, width="container"),
        _percentiles(chosen),
        _by_size(chosen, league),
        title=bench.record.cohorts[league.cohort].title,
        data=alt.InlineData([_pair_row(bench, duel) for duel in duels]),
    ).add_params(
        plots.menu("First", labels, bench.labels[start.first]),
        plots.menu("Second", labels, bench.labels[start.second]),
        plots.menu("Metric", (heading(duel.metric) for duel in duels)),
    )
    return show(
        chart, "Two chosen models compared user by user, overall and by size of collection."
    )


def _percentiles(chosen: alt.Chart) -> alt.LayerChart:
    x = Axis("users", "Users, in order of the gap", ".0%", {"domain": [0, 1]})
    y = Axis("gap", "First minus second", "+.3~g")
    line = (
        chosen.transform_calculate(percent=str(list(GAP_PERCENTILES)))
        .transform_flatten(["percent", "q"])
        .transform_calculate(
            users="0.5 + datum.sign * (datum.percent / 100 - 0.5)", gap="datum.sign * datum.q"
        )
        .mark_line(point=True)
        .encode(x.x(), y.y(), tooltip=[x.tip(), y.tip()])
    )
    return (line + plots.rule(y=0)).properties(height=170, width="container")


def _by_size(chosen: alt.Chart, league: League) -> alt.LayerChart:
    bands = [f"{place}: to {band.largest:,}" for place, band in enumerate(league.bands, 1)]
    y = Axis("share", "First is lower for", ".1%", {"domain": [0, 1]})
    bars = (
        chosen.transform_calculate(band=str(bands), users=str([b.users for b in league.bands]))
        .transform_flatten(["band", "users", "w", "l", "s"])
        .transform_calculate(
            share="(datum.sign > 0 ? datum.w : datum.l) / datum.users", gap="datum.sign * datum.s"
        )
        .encode(
            alt.X("band:N", title="Users in equal groups, by number of reviews").axis(
                labelAngle=0, labelExpr="split(datum.value, ': ')[1]", labelOverlap=True
            ),
            y.y(),
            tooltip=["users:Q", y.tip(), Axis("gap", "Median gap", "+.3~g").tip()],
        )
    )
    shown = bars.mark_text(dy=-7).encode(text=alt.Text("share:Q", format=".1%"))
    return (bars.mark_bar() + shown).properties(height=130, width="container")
