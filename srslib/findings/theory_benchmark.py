"""The one claim of Wozniak's text that the benchmark's own files can test."""

from srslib.audit.models import SM2
from srslib.audit.record import Record
from srslib.figures import Claim, Verdict
from srslib.topics.benchmark.edition import Benchmark


def claim(record: Record) -> Claim:
    bench = Benchmark(record)
    duel = record.duel(bench.find("AVG"), bench.find(SM2))
    return Claim(
        id="theory.cheat-beats-imperfect",
        statement="A constant bet can beat a reasonable but imperfect algorithm.",
        rule="AVG has a lower log loss than SM-2 for most of the benchmark's users.",
        source="wozniak2018",
        evidence="cheats-constant",
        verdict=Verdict.of(duel.share > 0.5) if duel else Verdict.NOT_CHECKABLE,
        ours=(bench.wins(duel),) if duel else (),
    )
