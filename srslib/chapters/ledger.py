"""The ledger of claims."""

from collections import Counter
from collections.abc import Iterable

from IPython.display import HTML

from srslib.figures import Claim, Verdict
from srslib.pages.tables import badge, table
from srslib.pages.text import Markup, bullets, fill, say

_TONES = {Verdict.SUPPORTED: "good", Verdict.PARTLY: "mixed", Verdict.CONTRADICTED: "bad"}
_MEANINGS = {
    Verdict.SUPPORTED: "Every condition of the claim's rule holds.",
    Verdict.PARTLY: "Some conditions hold, and some do not.",
    Verdict.CONTRADICTED: "No condition holds.",
    Verdict.DIFFERENT: "The claim is about another commit, and is not true of this one.",
    Verdict.NOT_CHECKABLE: "This commit lacks a file or a metric that the rule needs.",
    Verdict.NOT_MEASURED: "Editorial: the benchmark does not measure such a thing.",
    Verdict.OUTSIDE: "Editorial: the claim rests on data that we do not have.",
}


def _badge(verdict: Verdict) -> str:
    return badge(verdict.value, _TONES.get(verdict, "plain"))


def tally(claims: list[Claim]) -> HTML:
    counts = Counter(claim.verdict for claim in claims)
    rows = ({"Verdict": _badge(v), "Claims": counts[v], "Meaning": m} for v, m in _MEANINGS.items())
    return table(rows, "The verdicts")


def _entry(claim: Claim) -> Markup:
    ours = bullets(fill("{f}: {title}", f=figure, title=figure.title) for figure in claim.ours)
    details = [
        fill("*Quoted:* {x}", x=claim.quoted) if claim.quoted else "",
        fill("*Ours:*\n{x}", x=ours) if claim.ours else "",
        fill("*Reason:* {x}" if claim.verdict.editorial else "*Rule:* {x}", x=claim.rule),
        fill("{x}", x=claim.note),
    ]
    mark = " (editorial)" if claim.verdict.editorial else ""
    return fill(
        f':::{{div}} claim\n<span id="{claim.id}"></span>**{{statement}}** '
        f"{{cite:p}}`{claim.source}`\n\n{_badge(claim.verdict)}{mark} · "
        f"{{ref}}`Evidence <{claim.evidence}>`\n\n{{details}}\n:::",
        statement=claim.statement,
        details=Markup("\n\n".join(filter(None, details))),
    )


def entries(claims: Iterable[Claim], group: str) -> None:
    """Show the claims whose ids begin with a word."""
    own = (_entry(claim) for claim in claims if claim.id.startswith(f"{group}."))
    say("{entries}", entries=Markup("\n\n".join(own)))
