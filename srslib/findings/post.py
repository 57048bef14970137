"""The popular claims about the benchmark, and those of the post that examined them."""

from srslib.audit.models import ANKI_DEFAULT, SM2
from srslib.audit.record import Record
from srslib.figures import Claim, Findings, Verdict
from srslib.findings import post_models, post_tables
from srslib.findings.case import Case, editorial, judged
from srslib.records import Context
from srslib.topics.benchmark.edition import Benchmark


@judged(
    "popular.wins",
    "FSRS beats SM-2 for 99.5% of users.",
    "The newest FSRS has the lower log loss for a share within half a point of it, against plain "
    "SM-2 and against Anki's variant with its default options.",
    "who-wins",
    quoted="99.5%",
    note="The claim names no version, variant or metric, and the share depends on all three. "
    "The README has printed 99.0%, 98.1%, 99.3% and 99.6% for different pairs and metrics. "
    "To beat means to forecast recall better, and nothing more.",
    timeless=True,
)
def _popular_wins(case: Case) -> list[bool]:
    return [abs(case.wins(case.newest, rival) - 0.995) <= 0.005 for rival in (SM2, ANKI_DEFAULT)]


_ENTRIES = [
    _popular_wins,
    editorial(
        "popular.anki-default",
        "FSRS is Anki's default scheduler.",
        Verdict.OUTSIDE,
        "No result file says what Anki ships. The post reads Anki's manual as saying that FSRS "
        "has been built in since version 23.10, but must be switched on.",
        "claims-limits",
    ),
    *post_tables.ENTRIES,
    *post_models.ENTRIES,
]


def claims(record: Record) -> list[Claim]:
    bench = Benchmark(record)
    return [entry(bench) for entry in _ENTRIES]


def findings(context: Context) -> Findings:
    return Findings(claims=claims(context.record))
