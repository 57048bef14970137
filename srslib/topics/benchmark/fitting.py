"""What fitting FSRS to a user gains, and how far a forecast with no model of memory gets."""

from collections.abc import Iterator
from itertools import combinations

from srslib.audit import models
from srslib.audit.duel_record import BandDuel, Duel
from srslib.audit.fitting import contestants
from srslib.citing import Figure, citable
from srslib.records import Context
from srslib.stats.interval import Interval
from srslib.stats.paired import share_interval
from srslib.topics.benchmark.edition import Benchmark


def band_name(band: tuple[int, int | None]) -> str:
    """A band of numbers of reviews, in words.

    >>> [band_name(band) for band in [(0, 1000), (1000, 3000), (3000, None)]]
    ['under 1,000', '1,000 to 2,999', '3,000 or more']
    """
    least, below = band
    if below is None:
        return f"{least:,} or more"
    return f"{least:,} to {below - 1:,}" if least else f"under {below:,}"


def _pair_id(bench: Benchmark, duel: Duel | BandDuel) -> str:
    return f"fitting.{bench.slug[duel.first]}.against.{bench.slug[duel.second]}"


def users_won(bench: Benchmark, duel: Duel) -> Figure:
    """The count behind the share that ``Benchmark.wins`` gives."""
    share = bench.wins(duel)
    return bench.basis(duel.first, duel.second).figure(
        f"{_pair_id(bench, duel)}.users-won",
        share.title.replace("Share", "Number", 1),
        duel.wins,
        share.method,
        format=",d",
    )


def in_band(bench: Benchmark, duel: BandDuel) -> tuple[Figure, Figure]:
    """The share of the band's users for whom the first file wins, and their median gap."""
    first, second = bench.labels[duel.first], bench.labels[duel.second]
    least, below = duel.band
    prefix = f"{_pair_id(bench, duel)}.from-{least}" + (f"-below-{below}" if below else "")
    who = f"users with {band_name(duel.band)} scored reviews"
    basis = bench.basis(duel.first, duel.second)
    low, high = share_interval(duel.wins, duel.users)
    share = basis.figure(
        f"{prefix}.share-won",
        f"Share of {who} for whom {first} has a lower log loss than {second}",
        Interval(duel.wins / duel.users, float(low), float(high)),
        f"{duel.wins:,} of {duel.users:,} users; a tie does not count as a win.",
        format=".0%",
        interval="99% Clopper-Pearson",
    )
    median_gap = basis.figure(
        f"{prefix}.median-gap",
        f"Log loss of {first} minus that of {second}, median of {who}",
        duel.gap_percentiles[1],
        f"The median of {duel.users:,} paired differences.",
    )
    return share, median_gap


def gap_closed(bench: Benchmark, file: str | None, fitted: str) -> Figure | None:
    """How much of the way from SM-2's mean log loss to fitted FSRS's another file goes."""
    sm2 = bench.find(models.SM2)
    start, middle, end = (bench.mean(name, "LogLoss") for name in (sm2, file, fitted))
    if not (sm2 and file and start and middle and end and start.value > end.value):
        return None
    return bench.basis(sm2, file, fitted, origin="derived").figure(
        f"fitting.gap-closed.by.{bench.slug[file]}.from.{bench.slug[sm2]}.to.{bench.slug[fitted]}",
        f"Share of the gap in log loss between {bench.labels[sm2]} and {bench.labels[fitted]} "
        f"that {bench.labels[file]} closes",
        (start.value - middle.value) / (start.value - end.value),
        "A ratio of differences of plain means. SM-2 gives no forecast of its own, so its log "
        "loss is that of the benchmark's conversion of its intervals.",
        format=".0%",
    )


@citable("fitting")
def figures(context: Context) -> Iterator[Figure | None]:
    record = context.record
    bench, files = Benchmark(record), contestants(record)
    if files is None:
        return
    for pair in combinations(files, 2):
        if duel := record.duel(*pair):
            yield users_won(bench, duel)
    for band in record.fitting:
        yield from in_band(bench, band)
    fitted, *others = files
    yield from (gap_closed(bench, file, fitted) for file in others)
