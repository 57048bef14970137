"""The tables and the ranks of the chapter on who wins."""

from IPython.display import HTML

from srslib.audit.record import League
from srslib.figures.names import phrase
from srslib.pages import plots
from srslib.pages.plots import Axis
from srslib.pages.tables import Number, table, with_interval, with_note
from srslib.topics.benchmark import duels
from srslib.topics.benchmark.edition import Benchmark


def win_rates(bench: Benchmark, metric: str) -> HTML:
    return table(
        (
            {
                "First": with_note(
                    bench.labels[duel.first], f"against {bench.labels[duel.second]}"
                ),
                "Is lower for": with_interval(bench.wins(duel)),
                "Wins": duel.wins,
                "Ties": duel.ties,
                "Mean gap": with_interval(bench.gap(duel)),
                "r": duels.effect(bench, duel),
                "p": duels.p_value(bench, duel) or Number(f"&lt; {duels.TINY:.0e}"),
            }
            for duel in duels.headline(bench, metric)
        ),
        f"Who has the lower {phrase(metric)}, with 99% intervals",
    )


def ranks(bench: Benchmark, league: League, metric: str) -> HTML:
    own = sorted((rank for rank in league.ranks if rank.metric == metric), key=lambda r: r.rank)
    rows = [
        {"label": bench.labels[r.file], "value": r.rank, "low": r.best, "high": r.worst}
        for r in own
    ]
    axis = Axis("value", f"Rank by mean {phrase(metric)}", "d", {"domainMin": 0.5, "nice": False})
    return plots.spans(rows, axis, f"Each model's rank by {phrase(metric)}, with its 99% interval.")


def upsets(bench: Benchmark) -> HTML:
    return table(
        (
            {
                "Users": with_note(
                    f"{bench.labels[u.file]} {verb}", f"against {bench.labels[u.rival]}"
                )
            }
            | duels.group(bench, u, winners=winners)
            for u in bench.record.upsets
            for verb, winners in (("wins", True), ("does not win", False))
        ),
        "The users for whom an SM-2 variant has the lower log loss, and the rest",
    )
