"""The totals of users and reviews that a README states in its prose."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from srslib.sources.document import Section
from srslib.sources.unread import Unread, digest

_NOUN = r"(?P<noun>users|collections|reviews|repetitions)"
_SCALE = r"(?:hundred|thousand|[mb]illion|mln|mio|bn|[kmbx])\b"
_FIGURE = rf"(?:about |over |[~≈] ?)?(?:\d|\w+ {_SCALE})"
_PLAIN = re.compile(
    rf"(?:total (?:number of )?|(?:^|(?<=[.\d] ))number of ){_NOUN}"
    rf"(?: \([^()]{{0,80}}\))?(?: (?:used )?for evaluation)?"
    rf"(?: ?: ?(?=\S)| (?:is|are|was|[-=–—]) (?={_FIGURE}))",
    re.I,
)
# "Total number of reviews before filtering: …" may or may not be a table's.
_QUALIFIED = re.compile(rf"total (?:number of )?{_NOUN}[^:.]{{0,80}}: ?(?=\d)", re.I)
_WHOLE_NUMBER = re.compile(
    rf"(?:\d{{1,3}}(?:[, ]\d{{3}}){{1,5}}|\d{{1,18}})(?=[.,;)*†‡]*(?: |$))(?! (?:[\d×]|{_SCALE}))",
    re.I,
)


@dataclass(frozen=True)
class Total:
    line: int
    noun: str
    value: int | None
    """None unless it is a whole number, written out in digits."""
    plain: bool
    """Its words leave no doubt that it counts the benchmark's users or reviews."""
    written: str


def totals_in(section: Section) -> Iterator[Total]:
    for line in section.prose:
        text = line.cells[0].text
        # By where the number begins, so that a sentence that fits both forms counts once.
        matches = {m.end(): m for form in (_QUALIFIED, _PLAIN) for m in form.finditer(text)}
        for start, match in sorted(matches.items()):
            number = _WHOLE_NUMBER.match(text, start)
            yield Total(
                line.number,
                "users" if match["noun"].lower() in ("users", "collections") else "reviews",
                int(re.sub(r"\D", "", number[0])) if number else None,
                match.re is _PLAIN,
                match[0] + text[start : start + 40].partition(". ")[0].rstrip("."),
            )


def unread_totals(totals: Iterable[Total], of_tables: Collection[Total]) -> Iterator[Unread]:
    """The totals that no table's files are held against."""
    judged = {(total.noun, total.value) for total in of_tables if total.value is not None}
    for total in totals:
        if (total.plain or total in of_tables) and (total.noun, total.value) not in judged:
            cause = (
                "write it as a whole number in digits, such as 9,999"
                if total.value is None
                else "it is not the total that stands above any table"
            )
            message = f"Line {total.line}: {total.written!r} was not checked: {cause}."
            yield Unread(total.line, message, digest([total.written]))
