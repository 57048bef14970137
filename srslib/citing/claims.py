"""What a claim is, and the one way to make one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from srslib.citing.model import Figure

if TYPE_CHECKING:
    from srslib.records import Context


class Verdict(StrEnum):
    SUPPORTED = "supported"
    PARTLY = "partly supported"
    CONTRADICTED = "contradicted"
    DIFFERENT = "different at this commit"
    NOT_CHECKABLE = "not checkable at this commit"
    NOT_MEASURED = "not measured by the benchmark"
    OUTSIDE = "outside the data"


class Condition(Struct, frozen=True):
    """Something that must be so if a claim is true."""

    text: str
    held: bool | None
    """None if it could not be tested."""
    essential: bool = False


class Claim(Struct, kw_only=True):
    """One entry of the ledger. Every text is plain: the page escapes it."""

    id: str
    statement: str
    source: str
    """A key of the bibliography."""
    verdict: Verdict
    evidence: str
    """The label of the section that shows the evidence."""
    conditions: tuple[Condition, ...] = ()
    quoted: str = ""
    ours: tuple[Figure, ...] = ()
    note: str = ""
    as_printed: bool = False


@dataclass
class Ruling:
    """What a claim's rule has found so far. The verdict follows from it."""

    conditions: list[Condition] = field(default_factory=list)
    figures: dict[str, Figure] = field(default_factory=dict)
    lacking: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    judgement: Verdict | None = None
    about_other_data: bool = False
    """The source spoke of another commit than ours, which therefore cannot contradict it."""
    as_printed: bool = False
    """The rule read printed cells, whose files we do not have."""

    def test(self, condition: str, held: object, *, essential: bool = False) -> None:
        """Record a condition. If an essential one fails, the others cannot half save the claim."""
        self.conditions.append(Condition(condition, bool(held), essential))

    def show(self, figure: Figure | None, what: str = "a value that the rule needs") -> float:
        """Put a figure beside the claim, and return its value. With none, ``what`` is lacking."""
        if figure is None:
            self.lacking.append(what)
            return math.nan
        self.figures[figure.id] = figure
        return figure.value

    def editorial(self, verdict: Verdict, reason: str) -> None:
        """Give a verdict that is our judgement, since no rule can."""
        self.judgement = verdict
        self.notes.insert(0, reason)

    @property
    def verdict(self) -> Verdict:
        if self.judgement:
            return self.judgement
        if self.lacking:
            return Verdict.NOT_CHECKABLE
        if not self.conditions:
            raise ValueError("a rule must test something")
        failed = [condition for condition in self.conditions if not condition.held]
        if not failed:
            return Verdict.SUPPORTED
        if self.about_other_data:
            return Verdict.DIFFERENT
        refuted = failed == self.conditions or any(condition.essential for condition in failed)
        return Verdict.CONTRADICTED if refuted else Verdict.PARTLY


Judge = Callable[["Context"], Claim]
JUDGES: dict[str, Judge] = {}
"""Every function marked :func:`claim`, by the claim's id."""
FOLLOW_THE_COMMIT: set[str] = set()
"""The claims whose verdicts can change with the benchmark's commit, which ``diff`` reports."""


def claim(
    claim_id: str,
    statement: str,
    *,
    source: str,
    evidence: str,
    quoted: str = "",
    note: str = "",
    follows_commit: bool = False,
) -> Callable[[Callable[["Context", Ruling], None]], Judge]:
    """Put a rule in the ledger. The function then takes a context, and returns the claim."""

    def register(rule: Callable[["Context", Ruling], None]) -> Judge:
        def judge(context: "Context") -> Claim:
            ruling = Ruling()
            rule(context, ruling)
            conditions, notes = ruling.conditions, [*ruling.notes, note]
            if ruling.verdict == Verdict.NOT_CHECKABLE:
                conditions = [Condition(c.text, None, c.essential) for c in conditions]
                notes.insert(0, f"The data lacks {', '.join(dict.fromkeys(ruling.lacking))}.")
            return Claim(
                id=claim_id,
                statement=statement,
                source=source,
                verdict=ruling.verdict,
                evidence=evidence,
                conditions=tuple(conditions),
                quoted=quoted,
                ours=tuple(ruling.figures.values()),
                note=" ".join(filter(None, notes)),
                as_printed=ruling.as_printed,
            )

        judge.__module__ = rule.__module__
        if JUDGES.setdefault(claim_id, judge) is not judge:
            raise ValueError(f"two claims have the id {claim_id}")
        if follows_commit:
            FOLLOW_THE_COMMIT.add(claim_id)
        return judge

    return register
