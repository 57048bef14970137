"""Which numbers of a text a citation is about.

A number is chosen by its place and its kind, and never because it is the right one.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from operator import itemgetter

from srslib.citing import numbers
from srslib.citing.model import Figure
from srslib.citing.numbers import Number
from srslib.citing.papers.page import BLOCK, CELL, CITATION, ROW, UNREAD

_SENTENCE_END = re.compile(
    rf"[{CELL}{ROW}]"
    r"|(?<!\bal)(?<!\bvs)(?<!\bcf)(?<!\be\.g)(?<!\bi\.e)(?<!\bFig)(?<!\bp)(?<!\bapprox)(?<!\bparam)"
    rf"[.!?](?: (?={CITATION}+,? [a-z])|(?:\([^()]*\))?[ {CITATION};\[\])\"”]* (?=[A-Z\d]))"
)
_TOUCHING = re.compile(rf"[ .,;(\[^{CITATION}]*(?:(?i:see|cf\.|figure) )?")
_BESIDE = re.compile(
    r"\)?(?: of (?:the |all )?(?:[\d,]+ )?[\w-]+| (?!and|or|but|while|whereas)[a-z]+)?\)?"
    + _TOUCHING.pattern
)
_RESTATES = re.compile(
    rf"(?: of)?(?: [a-z]+)?(?: ?\(|,? or |[ \[\]{CITATION}]*,? (?:i\.e\.|that is),? )|[ ^_=]*"
)
_PASSED_OVER = re.compile(
    r"(?<![\w.-])(?<!FSRS )(?<!SM )(?<![Aa]s of )(?<![Ss]ince )"
    r"(\d[\d.,]*(?<=\d)|one|half|all|none)"
    rf"(?:(?<=[a-z])(?: of the)? users)?[ ,(\[{CITATION}]*$"
)
"""Taken for a year, a label or a word, though it stands just where a citation's value would."""
_TIED_WORDS = 3
"""Two numbers with no more words than this between them are equally near a citation."""
_SHORT_WORDS = 8
"""A paragraph of no more words than this, such as "Source: …", may be about the one before."""


@dataclass
class Mention:
    """A figure in a file. With no numbers, it is a bare reference."""

    file: str
    line: int
    id: str
    start: int = 0
    end: int = 0
    commit: str | None = None
    has_text: bool = False
    """Whether its own text may hold the number, as a link's may."""
    defines: bool = False
    numbers: list[Number] = field(default_factory=list)
    is_sure: bool = False
    """Whether its numbers are certainly meant as the figure."""
    doubt: str = ""


def give_numbers(
    text: str, mentions: list[Mention], figure_of: Callable[[str], Figure | None]
) -> None:
    """Fill in each mention's numbers. The mentions are in the order of the text."""
    ends = [0, *(end.end() for end in re.finditer(f"(?:{BLOCK} ?)+", text)), len(text) + 1]
    figures = {mention.id: figure_of(mention.id) for mention in mentions}
    paragraph = cache(lambda place: _Paragraph(text, ends[place], ends[place + 1], figures))
    places = [bisect_right(ends, mention.start) - 1 for mention in mentions]
    for place, inside in groupby(zip(places, mentions, strict=True), key=itemgetter(0)):
        paragraph(place).assign([mention for _, mention in inside])
    for place, mention in zip(places, mentions, strict=True):
        if mention.numbers or mention.defines:
            continue
        own = paragraph(place)
        if place > 0 and (own.is_short or paragraph(place - 1).runs_on):
            mention.numbers += paragraph(place - 1).further_off(mention)
        if place + 2 < len(ends) and (own.runs_on or CELL in paragraph(place + 1).words):
            mention.numbers += paragraph(place + 1).further_off(mention)
        if mention.numbers:
            continue
        before = text[max(mention.start - 40, 0) : mention.start]
        shown = text[mention.start : mention.end] * mention.has_text
        if passed_over := _PASSED_OVER.search(before) or _PASSED_OVER.fullmatch(shown):
            mention.doubt = mention.doubt or (
                f"cannot tell if {passed_over[1]} is its value: give the figure's number here"
            )


class _Paragraph:
    def __init__(self, text: str, start: int, end: int, figures: dict[str, Figure | None]) -> None:
        self.text, self.figures = text, figures
        self.words = text[start:end]
        self.free = numbers.find(text, start, end)
        """The numbers that no mention has taken yet."""
        breaks = _SENTENCE_END.finditer(text, start, end)
        self.sentences = [start, *(match.end() for match in breaks), end + 1]

    @property
    def is_short(self) -> bool:
        return len(re.sub(r"\S*figures\.html\S*", "", self.words).split()) <= _SHORT_WORDS

    @property
    def runs_on(self) -> bool:
        """Whether it ends with no full stop, as a table, an item or the words before a list do."""
        return not re.search(rf"[.!?][\s)\]\"”;{CITATION}]*$", self.words)

    def assign(self, mentions: list[Mention]) -> None:
        """From the surest sign to the weakest: own text, side by side, sentence, paragraph."""
        for mention in (mention for mention in mentions if mention.has_text):
            inside = [n for n in self.free if n.start < mention.end and n.end > mention.start]
            if mention.defines:  # what follows is its method, and not its interval
                for number in inside:
                    number.interval = [part for part in number.interval if part.start < mention.end]
            else:
                inside = [number for number in inside if not self.is_incidental(number, mention)]
            mention.numbers = [n for n in inside if self.fits(n, mention)] or inside
            restated = (self.between(*two) for two in pairwise(mention.numbers))
            mention.is_sure = all(map(_RESTATES.fullmatch, restated))
        self.take([mention for mention in mentions if mention.numbers])

        groups = self.groups([m for m in mentions if not (m.numbers or m.defines)])
        for choose in (self.beside, self.in_sentence):
            for group in groups:
                start, end = self.stretch(group, mentions)
                waiting = [mention for mention in group if not mention.numbers]
                for mention in waiting:
                    near = [
                        number
                        for number in self.free
                        if start <= number.start < end
                        and not self.is_incidental(number, mention)
                        and (self.fits(number, mention) or not self.fits_any(number, group))
                    ]
                    mention.numbers = choose(mention, near, group[0].start, end in self.sentences)
                self.share_out(waiting)
                self.take(waiting)
        for group in groups:
            shared = [number for mention in group for number in mention.numbers]
            for mention in (mention for mention in group if not mention.numbers):
                # A number that stands before several citations may be meant for each.
                mention.numbers = self.further_off(mention) or shared

    def groups(self, mentions: list[Mention]) -> list[list[Mention]]:
        r"""Citations that stand together, as in ``\cite{a,b}``."""
        groups: list[list[Mention]] = []
        for mention in mentions:
            if groups and re.fullmatch(
                rf"[ ,;()\[\]{CITATION}]*", self.text[groups[-1][-1].end : mention.start]
            ):
                groups[-1].append(mention)
            else:
                groups.append([mention])
        return groups

    def stretch(self, group: list[Mention], mentions: list[Mention]) -> tuple[int, int]:
        """The part of a group's sentence that reaches to the citations on either side."""
        place = bisect_right(self.sentences, group[0].start)
        others = [m for m in mentions if not (m.has_text and m.numbers)]
        ends = (m.end for m in others if m.start < group[0].start)
        starts = (m.start for m in others if m.start > group[-1].start)
        return max([self.sentences[place - 1], *ends]), min([self.sentences[place], *starts])

    def beside(self, mention: Mention, near: list[Number], at: int, _: bool) -> list[Number]:
        """The number just before a citation, and any that is hardly further from it."""
        before = [number for number in near if number.start < at]
        fitting = [number for number in before if self.fits(number, mention)]
        if before and before[-1] not in fitting and _TOUCHING.fullmatch(self.gap(before[-1], at)):
            return [*fitting, before[-1]]
        if not (fitting and _BESIDE.fullmatch(self.gap(fitting[-1], at))):
            return []
        tied = [fitting.pop()]
        while fitting and self.are_tied(fitting[-1], tied[0]):
            tied.insert(0, fitting.pop())
        return tied

    def in_sentence(
        self, mention: Mention, near: list[Number], at: int, is_last: bool
    ) -> list[Number]:
        """What follows a citation is the next one's, unless nothing fits before it."""
        fitting = [number for number in near if self.fits(number, mention)]
        if is_last:
            return fitting or near
        return [n for n in fitting if n.start < at] or fitting or [n for n in near if n.start < at]

    def further_off(self, mention: Mention) -> list[Number]:
        """What else could be meant: a number of its row, or a likely one of its paragraph."""
        free = [n for n in self.free if n.amount and not self.is_incidental(n, mention)]
        row = [
            number
            for number in free
            if CELL in (between := self.text[slice(*sorted([number.start, mention.start]))])
            and ROW not in between
        ]
        likely = [n for n in free if self.fits(n, mention) or n.kind != "whole"]
        return [number for number in row if self.fits(number, mention)] or row or likely

    def share_out(self, group: list[Mention]) -> None:
        """As many figures as numbers take them in order, and then none is sure."""
        chosen = [mention.numbers for mention in group]
        for mention, own in zip(group, chosen, strict=True):
            rivals = list(
                dict.fromkeys(
                    m.id for m, theirs in zip(group, chosen, strict=True) if theirs == own
                )
            )
            if len(rivals) == len(own):
                mention.numbers = [own[rivals.index(mention.id)]]
            mention.is_sure = len(rivals) == len(own) == 1 and self.fits(own[0], mention)

    def take(self, mentions: list[Mention]) -> None:
        """A number that restates another, as in "9,961 users (99.6%)", goes with it."""
        taken = [number for mention in mentions for number in mention.numbers]
        self.free = [number for number in self.free if number not in taken]
        for mention in mentions:
            for number in list(self.free):
                if not self.is_incidental(number, mention) and any(
                    _RESTATES.fullmatch(self.between(number, own)) for own in mention.numbers
                ):
                    mention.numbers = sorted([*mention.numbers, number], key=lambda n: n.start)
                    mention.is_sure &= mention.defines
                    self.free.remove(number)

    def fits(self, number: Number, mention: Mention) -> bool:
        """Whether it is the kind of number that the figure is."""
        figure = self.figures[mention.id]
        if figure is None or number.kind == "unread":
            return number.text != UNREAD
        if isinstance(figure.value, int):
            return number.kind == "whole" or number.total is not None
        if figure.text.endswith("%"):
            return number.kind != "whole"
        return number.kind == "decimal" or (number.kind == "whole" and abs(figure.value) >= 2)

    def fits_any(self, number: Number, group: list[Mention]) -> bool:
        return any(self.fits(number, mention) for mention in group)

    def is_incidental(self, number: Number, mention: Mention) -> bool:
        """Whether it is a year, a word such as "one", a p-value, or part of the figure's title."""
        figure = self.figures[mention.id]
        if figure is None:
            return number.is_year
        lead = self.text[max(number.start - 20, 0) : number.start].strip()
        if re.search(r"\b[pP] ?[<≤=]$", lead) and not re.search(r"\bp\b", figure.title, re.I):
            return True
        before = re.split(r"\W+", lead)[-1]
        after = re.split(r"\W+", self.text[number.end : number.end + 20].strip())[0]
        phrases = (f" {before} {number.text} ", f" {number.text} {after} ")
        if any(phrase in re.sub(r"[,;] |$", " ", figure.title) for phrase in phrases):
            return True
        if isinstance(figure.value, int) or (number.spelt and abs(figure.value) >= 2):
            return number.is_year and (figure.value < 1000 or before.lower() in ("in", "since"))
        is_small_word = number.spelt and number.amount is not None and number.amount.value < 10
        return number.is_year or (is_small_word and number.kind == "whole")

    def are_tied(self, first: Number, second: Number) -> bool:
        words = self.between(first, second)
        return CITATION not in words and len(re.findall(r"\w[\w.-]*", words)) <= _TIED_WORDS

    def between(self, *two: Number) -> str:
        first, second = sorted(two, key=lambda number: number.start)
        return self.gap(first, second.start)

    def gap(self, number: Number, place: int) -> str:
        """The text from a number to a later place, without the number's interval."""
        parts = [part for part in number.interval if part.end <= place]
        if not parts:
            return self.text[number.end : place]
        return self.text[parts[-1].end : place].lstrip(")]")
