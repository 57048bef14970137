"""What a claim is, and how its verdict follows from its conditions."""

import math
from enum import StrEnum

from msgspec import Struct, field

from srslib.citing.model import Figure


class Verdict(StrEnum):
    """What we found of a claim. The ledger explains each."""

    SUPPORTED = "supported"
    PARTLY = "partly supported"
    CONTRADICTED = "contradicted"
    INCONCLUSIVE = "inconclusive"
    DIFFERENT = "different at this commit"
    NOT_CHECKABLE = "not checkable at this commit"
    NOT_MEASURED = "not measured by the benchmark"
    OUTSIDE = "outside the data"
    DEFINITION = "true by definition"


class Condition(Struct, frozen=True):
    """Something that must be so if a claim is true."""

    text: str
    held: bool | None
    """None if the evidence does not settle it."""
    essential: bool = False


class Claim(Struct, kw_only=True, omit_defaults=True):
    """A source's statement, with what its chapter found. Every text is plain.

    :meth:`Chapter.claim` makes one, and takes its other fields as keywords.

    Attributes
    ----------
    quoted
        The source's own number, if it gives one.
    note
        What a reader should know beside the verdict.
    about_other_data
        The source spoke of another commit, so a failed condition does not contradict it.
    as_printed
        The conditions read printed cells, whose files we do not have.
    by_definition
        The claim only says what its words mean. It is not counted with the tested ones.
    """

    id: str
    statement: str
    source: str
    evidence: str
    quoted: str = ""
    note: str = ""
    about_other_data: bool = False
    as_printed: bool = False
    by_definition: bool = False
    conditions: list[Condition] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)
    judgement: Verdict | None = None

    def test(self, condition: str, held: object, *, essential: bool = False) -> None:
        """Record a condition, with None if the evidence cannot settle it.

        If an essential one fails, the others cannot half save the claim.
        """
        self.conditions.append(
            Condition(condition, None if held is None else bool(held), essential)
        )

    def show(self, figure: Figure | None, what: str = "a value that the rule needs") -> float:
        """Put a figure beside the claim, and return its value.

        With no figure the value is NaN, and the claim is not checkable for want of ``what``.
        """
        if figure is None:
            self.lacks(what)
            return math.nan
        if figure.id not in self.figures:
            self.figures.append(figure.id)
        return figure.value

    def lacks(self, what: str) -> None:
        """Say that this run cannot check the claim, for want of something."""
        if what not in self.lacking:
            self.lacking.append(what)

    def editorial(self, verdict: Verdict, reason: str) -> None:
        """Give a verdict that is our judgement, since no condition can be tested."""
        self.judgement, self.note = verdict, f"{reason} {self.note}".strip()

    @property
    def verdict(self) -> Verdict:
        """It follows from the conditions, unless it is editorial."""
        if self.judgement:
            return self.judgement
        if self.lacking:
            return Verdict.NOT_CHECKABLE
        if not (self.conditions or self.by_definition):
            raise ValueError(f"the claim {self.id} tests nothing")
        failed = [condition for condition in self.conditions if condition.held is False]
        if not failed:
            if any(condition.held is None for condition in self.conditions):
                return Verdict.INCONCLUSIVE
            return Verdict.DEFINITION if self.by_definition else Verdict.SUPPORTED
        if self.about_other_data:
            return Verdict.DIFFERENT
        refuted = not any(c.held for c in self.conditions) or any(c.essential for c in failed)
        return Verdict.CONTRADICTED if refuted else Verdict.PARTLY
