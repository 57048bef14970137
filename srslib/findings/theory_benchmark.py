"""The one claim of Wozniak's text that the benchmark's own files can test."""

from srslib.audit.models import SM2
from srslib.audit.record import Record
from srslib.figures import Claim
from srslib.findings.case import Case, judged
from srslib.topics.benchmark.edition import Benchmark


@judged(
    "theory.cheat-beats-imperfect",
    "A constant bet can beat a reasonable but imperfect algorithm.",
    "AVG has a lower log loss than SM-2 for most of the benchmark's users.",
    "cheats-constant",
    source="wozniak2018",
    timeless=True,
)
def _cheat_beats_imperfect(case: Case) -> list[bool]:
    return [case.wins("AVG", SM2) > 0.5]


def claim(record: Record) -> Claim:
    return _cheat_beats_imperfect(Benchmark(record))
