"""Every win rate, paired gap and rank, and more on the pairs that people ask about."""

from srslib.audit import models
from srslib.audit.record import DUEL_METRICS, Duel, Upset
from srslib.figures import Figure, citable
from srslib.figures.names import phrase, slug
from srslib.records import Context
from srslib.topics.benchmark.edition import Benchmark

TINY = 1e-300
"""A p below this has underflowed, and gets no figure."""
_GROUP = {
    "users": ("Count", ",d"),
    "median_size": ("Median reviews", ",.0f"),
    "median_gap": ("Median gap", "+.3f"),
    "median_baseline": ("Median log loss of AVG", ".3f"),
    "one_outcome": ("With one outcome only", ",d"),
}


def headline(bench: Benchmark, metric: str = "LogLoss") -> list[Duel]:
    """The pairs that people ask about, where this commit has both files."""
    fsrs = bench.models.newest_fsrs()
    pairs = [
        *((fsrs, rival) for rival in (models.SM2, models.ANKI_DEFAULT, models.ANKI_FITTED, "AVG")),
        ("AVG", models.SM2),
        (f"{fsrs} recency", fsrs),
    ]
    found = (bench.record.duel(bench.find(a), bench.find(b), metric) for a, b in pairs)
    others = [duel for duel in bench.record.duels if duel.metric == metric]
    return [duel for duel in found if duel] or others[:1]


def _test(bench: Benchmark, duel: Duel, name: str, title: str, value: float, form: str) -> Figure:
    pair = duel.first, duel.second
    return bench.basis(*pair).figure(
        f"test.{bench.slug[pair[0]]}.against.{bench.slug[pair[1]]}.{slug(duel.metric)}.{name}",
        f"{title}, {bench.labels[pair[0]]} against {bench.labels[pair[1]]} on "
        f"{phrase(duel.metric)}",
        value,
        "Wilcoxon's signed-rank test, without ties; Holm's family is all pairs of the cohort.",
        format=form,
    )


def effect(bench: Benchmark, duel: Duel) -> Figure:
    return _test(bench, duel, "effect", "Effect size r", duel.effect, ".2f")


def p_value(bench: Benchmark, duel: Duel) -> Figure | None:
    return (
        None
        if duel.p_holm < TINY
        else _test(bench, duel, "p-holm", "Corrected p", duel.p_holm, ".2g")
    )


def group(bench: Benchmark, upset: Upset, *, winners: bool) -> dict[str, Figure]:
    """What is known of the users for whom the SM-2 variant wins, or of the rest."""
    users, side = (upset.winners, "winners") if winners else (upset.others, "others")
    who = f"{bench.labels[upset.file]} {'beats' if winners else 'does not beat'}"
    return {
        title: bench.basis(
            upset.file,
            upset.rival,
            *filter(None, [bench.find("AVG") if field == "median_baseline" else None]),
        ).figure(
            f"upset.{bench.slug[upset.file]}.over.{bench.slug[upset.rival]}.{side}."
            + field.replace("_", "-"),
            f"{title}, of the users for whom {who} {bench.labels[upset.rival]}",
            value,
            "Users split by which model has the strictly lower log loss.",
            format=form,
        )
        for field, (title, form) in _GROUP.items()
        if (value := getattr(users, field)) is not None
    }


@citable("wins", "gap", "rank", "test", "upset")
def figures(context: Context) -> list[Figure]:
    record = context.record
    bench = Benchmark(record)
    both_ways = [one for duel in record.duels for one in (duel, duel.reversed())]
    ranks = [
        bench.rank(rank, [r.file for r in league.ranks if r.metric == rank.metric])
        for league in record.leagues
        for rank in league.ranks
    ]
    asked = [duel for metric in DUEL_METRICS for duel in headline(bench, metric)]
    tests = [found for duel in asked for make in (effect, p_value) if (found := make(bench, duel))]
    groups = [group(bench, upset, winners=w) for upset in record.upsets for w in (True, False)]
    return [
        *map(bench.wins, both_ways),
        *map(bench.gap, both_ways),
        *ranks,
        *tests,
        *(figure for one in groups for figure in one.values()),
    ]
