"""One claim's evidence in one record: what was found, what stands in for it, and the verdict."""

import math
import re
from collections.abc import Callable, Sequence

from srslib.figures import Claim, Figure, Verdict
from srslib.sources.printed import rounds_to
from srslib.topics.benchmark.edition import Benchmark

POST_DATE = "2026-08-29"
"""The post names its commit by this date alone."""


class Case:
    """A rule asks for numbers. One that this commit lacks is NaN, and is noted as lacking."""

    def __init__(self, bench: Benchmark) -> None:
        self.bench = bench
        self.ours: list[Figure] = []
        self.lacking: list[str] = []

    def show(self, figure: Figure | None, what: str = "a value") -> float:
        if figure is None:
            self.lacking.append(what)
            return math.nan
        self.ours.append(figure)
        return figure.value

    def file(self, label: str, same_day: bool = False) -> str | None:
        """The model's file or, noted as lacking, the nearest that this commit has."""
        if found := self.bench.find(label, same_day):
            return found
        self.lacking.append(label + " with same-day reviews" * same_day)
        if label.startswith("RWKV"):
            return next((file.name for file in self.bench.cohort_files()), None)
        nearest = re.sub(r"^FSRS-[67]", self.bench.models.newest_fsrs() or "", label)
        return self.bench.find(nearest.removeprefix("MOVING-"))

    def mean(self, label: str, metric: str, same_day: bool = False) -> float:
        name = self.file(label, same_day)
        if name is None:
            return math.nan
        if metric == "MBE" and metric not in self.bench.files[name].metrics:
            self.lacking.append(metric)
            metric = "ICI"
        return self.show(self.bench.mean(name, metric), metric)

    def prints(self, label: str, metric: str, quoted: str, same_day: bool = False) -> bool:
        """Whether a model's plain mean rounds to a quoted number."""
        return rounds_to(self.mean(label, metric, same_day), quoted)

    def wins(self, first: str, second: str) -> float:
        names = self.file(first), self.file(second)
        if None in names:
            return math.nan
        duel = self.bench.record.duel(*names)
        return self.show(self.bench.wins(duel) if duel else None, "a paired comparison")

    @property
    def newest(self) -> str:
        return self.bench.models.newest_fsrs() or "FSRS"


Rule = Callable[[Case], Sequence[bool]]
Entry = Callable[[Benchmark], Claim]


def judged(
    claim_id: str,
    statement: str,
    rule: str,
    evidence: str,
    *,
    quoted: str = "",
    note: str = "",
    source: str = "verbamor",
    timeless: bool = False,
) -> Callable[[Rule], Entry]:
    """Make a claim of a rule. Unless ``timeless``, only the post's own commit can contradict it."""

    def wrap(test: Rule) -> Entry:
        def judge(bench: Benchmark) -> Claim:
            case = Case(bench)
            verdict, remark = Verdict.of(*test(case)), note
            if case.lacking:
                verdict = Verdict.NOT_CHECKABLE
                remark = f"This commit lacks: {', '.join(dict.fromkeys(case.lacking))}."
                remark += " Our figures are the nearest evidence." * bool(case.ours)
            elif verdict != Verdict.SUPPORTED and not timeless:
                verdict = (
                    verdict if bench.record.provenance.date == POST_DATE else Verdict.DIFFERENT
                )
            return Claim(
                id=claim_id,
                statement=statement,
                source=source,
                verdict=verdict,
                rule=rule,
                evidence=evidence,
                quoted=quoted,
                ours=tuple({figure.id: figure for figure in case.ours}.values()),
                note=remark,
            )

        return judge

    return wrap


def editorial(
    claim_id: str, statement: str, verdict: Verdict, reason: str, evidence: str, quoted: str = ""
) -> Entry:
    return lambda _: Claim(
        id=claim_id,
        statement=statement,
        source="verbamor",
        verdict=verdict,
        rule=reason,
        evidence=evidence,
        quoted=quoted,
    )
