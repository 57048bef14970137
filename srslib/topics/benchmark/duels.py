"""Every win rate, paired gap and rank, and more on the pairs that people ask about."""

from collections.abc import Iterator

from srslib.audit import models
from srslib.audit.duel_record import Duel, Upset
from srslib.audit.record import DUEL_METRICS
from srslib.citing import Figure, citable
from srslib.citing.names import phrase, slug
from srslib.records import Context
from srslib.topics.benchmark.edition import Benchmark

TINY = 1e-300
"""A p below this has underflowed, and gets no figure."""


def headline(bench: Benchmark, metric: str = "LogLoss") -> list[Duel]:
    """The pairs that people ask about, where this commit has both files, or else any one pair."""
    fsrs = bench.models.newest_fsrs()
    pairs = [
        *((fsrs, rival) for rival in (models.SM2, models.ANKI_DEFAULT, models.ANKI_FITTED, "AVG")),
        ("AVG", models.SM2),
        (f"{fsrs} recency", fsrs),
    ]
    asked = (bench.record.duel(bench.find(a), bench.find(b), metric) for a, b in pairs)
    others = [duel for duel in bench.record.duels if duel.metric == metric]
    return [duel for duel in asked if duel] or others[:1]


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
    if duel.p_holm < TINY:
        return None
    return _test(bench, duel, "p-holm", "Corrected p", duel.p_holm, ".2g")


def group(bench: Benchmark, upset: Upset, *, winners: bool) -> dict[str, Figure]:
    """By short title, what is known of the users for whom the SM-2 variant wins, or of the rest."""
    users, side = (upset.winners, "winners") if winners else (upset.others, "others")
    pair = upset.file, upset.rival
    variant, rival = (bench.labels[file] for file in pair)
    who = f"{variant} {'beats' if winners else 'does not beat'} {rival}"
    with_avg = (*pair, bench.find("AVG") or upset.rival)
    return {
        title: bench.basis(*dict.fromkeys(files)).figure(
            f"upset.{bench.slug[upset.file]}.over.{bench.slug[upset.rival]}.{side}.{name}",
            f"{title}, of the users for whom {who}",
            value,
            "Users split by which model has the strictly lower log loss.",
            format=form,
        )
        for name, title, value, form, files in [
            ("users", "Count", users.users, ",d", pair),
            ("median-size", "Median reviews", users.median_size, ",.0f", pair),
            ("median-gap", "Median gap", users.median_gap, "+.3f", pair),
            ("median-baseline", "Median log loss of AVG", users.median_baseline, ".3f", with_avg),
            ("one-outcome", "With one outcome only", users.one_outcome, ",d", pair),
        ]
        if value is not None
    }


@citable("wins", "gap", "rank", "test", "upset")
def figures(context: Context) -> Iterator[Figure | None]:
    record = context.record
    bench = Benchmark(record)
    both_ways = [duel for stored in record.duels for duel in (stored, stored.reversed())]
    yield from map(bench.wins, both_ways)
    yield from map(bench.gap, both_ways)
    for league in record.leagues:
        for rank in league.ranks:
            yield bench.rank(rank, [r.file for r in league.ranks if r.metric == rank.metric])
    for metric in DUEL_METRICS:
        for duel in headline(bench, metric):
            yield effect(bench, duel)
            yield p_value(bench, duel)
    for upset in record.upsets:
        yield from group(bench, upset, winners=True).values()
        yield from group(bench, upset, winners=False).values()
