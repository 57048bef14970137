"""Whether the numbers that a paper gives are the figures that it cites."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from msgspec import Struct

from srslib.citing import citation, mentions, numbers
from srslib.citing.beside import Mention
from srslib.citing.model import Figure
from srslib.citing.papers.page import UNREAD

Status = Literal["holds", "moved", "gone", "retired", "unknown"]
_WORST_FIRST: list[Status] = ["moved", "unknown", "holds"]


class Verdict(Struct):
    file: str
    line: int
    id: str
    status: Status
    cited: str | None
    now: str | None = None
    renamed_to: str | None = None
    caveats: tuple[str, ...] = ()
    note: str = ""
    """Why it is unknown, or what a bare reference was judged by."""


def verify(
    paths: Iterable[Path],
    figure_of: Callable[[str], Figure | None],
    figure_at: Callable[[str, str], Figure | None] = lambda commit, figure_id: None,
    ids: Container[str] = (),
) -> list[Verdict]:
    """A verdict on each mention. ``figure_at`` looks an id up at the commit that a paper names."""
    cited = mentions.read(paths, figure_of, ids)
    verdicts = [_judge(mention, figure_of(mention.id)) for mention in cited]
    stated: dict[str, list[Verdict]] = {}
    for mention, verdict in zip(cited, verdicts, strict=True):
        if mention.numbers and verdict.status != "gone":
            stated.setdefault(mention.id, []).append(verdict)
    for mention, verdict in zip(cited, verdicts, strict=True):
        if (figure := figure_of(mention.id)) and not (mention.numbers or mention.doubt):
            _judge_bare(mention, verdict, figure, stated.get(mention.id, []), figure_at)
    for mention, verdict in zip(cited, verdicts, strict=True):
        if (figure := figure_of(mention.id)) and figure.retired and verdict.status == "holds":
            verdict.status = "retired"
            verdict.note = figure.replaced_by and f"cite {figure.replaced_by} in its place"
    return verdicts


def _judge(mention: Mention, figure: Figure | None) -> Verdict:
    cited = ", ".join(number.text for number in mention.numbers).replace(UNREAD, "?") or None
    verdict = Verdict(mention.file, mention.line, mention.id, "gone", cited)
    if figure is None:
        return verdict
    verdict.now = figure.text
    verdict.caveats = tuple(words.removeprefix("Caveat: ") for words in citation.warnings(figure))
    verdict.renamed_to = figure.id if figure.id != mention.id else None
    judged = [numbers.judge(number, figure) for number in mention.numbers]
    if judged and all(judged) and not mention.doubt:
        verdict.status = "holds"
        return verdict
    values = (replace(number, interval=[]) for number in mention.numbers)
    if judged and all(value.upper or numbers.judge(value, figure) for value in values):
        verdict.cited = cited = ", ".join(map(_with_interval, mention.numbers))
        verdict.now += citation.interval(figure) or " (no interval)"
    if False in judged and mention.is_sure and not mention.doubt:
        verdict.status = "moved"
    else:
        verdict.status, verdict.note = "unknown", mention.doubt or _doubt(mention, cited)
    return verdict


def _with_interval(number: numbers.Number) -> str:
    parts = ", ".join("±" * part.is_margin + part.text for part in number.interval)
    return number.text + f" ({parts})" * bool(parts)


def _doubt(mention: Mention, cited: str | None) -> str:
    if not cited:
        return "the cited value is not known: give the file that has it"
    if any(number.text == UNREAD for number in mention.numbers):
        return "a macro may print the number: give the file with its one definition"
    if mention.is_sure:
        return f"{cited} cannot be compared with it: give its digits and its sign"
    return f"cannot tell if {cited} is meant: put the citation right after its number"


def _judge_bare(
    mention: Mention,
    verdict: Verdict,
    figure: Figure,
    stated: list[Verdict],
    figure_at: Callable[[str, str], Figure | None],
) -> None:
    """With no number near it, a reference stands or falls with the value given elsewhere."""
    if stated:
        worst = min(stated, key=lambda other: _WORST_FIRST.index(other.status))
        verdict.status, verdict.cited, verdict.now = worst.status, worst.cited, worst.now
        verdict.note = f"no number is near it, so judged as at {worst.file}:{worst.line}"
    elif mention.commit and (was := figure_at(mention.commit, mention.id)):
        verdict.status = "holds" if numbers.agrees(was.text, figure.value) else "moved"
        verdict.cited = was.text.replace("−", "-")
        verdict.note = f"no number is near it, so judged by its value at {mention.commit}"
