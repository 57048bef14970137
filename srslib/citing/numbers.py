"""The numbers in running text, and whether one of them is a figure's."""

import math
import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from srslib.citing.citation import count_of
from srslib.citing.model import Figure
from srslib.citing.papers.page import CITATION, UNREAD

_UNITS = re.split(
    " ",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
)
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: n for n, word in enumerate(_UNITS)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
_POWERS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SCALES = _POWERS | {"k": 3, "m": 6, "b": 9, "bn": 9}
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]{0,6}|\.)"
_WHOLE = r"(?![.,]?\d| ?%| ?per ?cent)"
_NO_VALUE = re.compile(
    "|".join(
        [
            r"(?:https?://|\bsrslib:|figures\.html)[^\s()]*",
            r"\b[a-z][a-z0-9]*(?:\.[a-z0-9][\w-]+){2,}",  # an id
            r"\b\d{4}-\d\d-\d\d\b",
            rf"\b\d\d? {_MONTH} \d{{4}}|\b{_MONTH} \d\d?, \d{{4}}",
            r"\b(?=\d*[a-df])(?=[a-f]*\d)[0-9a-f]{7,}\b",  # a commit
            rf"(?<=[A-Za-z])(?<![\d][eE])(?<!\d[x])-?[1-9]\d{{0,2}}(?:\.\d)?k?{_WHOLE}",  # FSRS-4.5
            rf"\b(?:FSRS|SM|SuperMemo) (?:4\.5|[1-9]\d?){_WHOLE}",
            r"(?:\b(?i:table|figure|fig\.|section|sec\.|chapter|appendix|equation|eq\.|page|pp?\.|"
            r"version|commit|srslib|python|footnote)s?|§) ?\(?(?!0\.\d+(?![.\d]))\d+(?:[.–]\d+)*"
            + _WHOLE,
            r"\[\d{1,3}\]",  # a citation's mark
            r"(?<!10)[\^_]\d{1,2}\b(?![.,]\d)",  # a footnote's mark, or an index
        ]
    )
)
_NUMBER = re.compile(
    rf"""(?:(?<![\w%)])(?<![\d%][ ])(?P<sign>[-–+])|(?<=[\d%][ ])(?P<lone_sign>-)(?=[.\d]))?
    (?:
        (?P<digits>
            [1-9]\d{{0,2}}(?:,\d{{3}})+(?:\.\d+)?(?![.,]?\d)
            | [1-9]\d{{0,2}}(?:[ '’]\d{{3}})+(?![.,]?\d|[ ]?%)
            | \d+\.\d+(?:\.\d+)* | \d+,\d+(?![.\d]) | \d+ | (?<![\w.)%])\.\d+
        )
        (?:(?:[eE]|[ ]?[×x·⋅*][ ]?10[ ]?\^)(?P<power>[-+]?\d{{1,3}})(?!\d))?
        | \b(?P<words>(?i:(?:{"|".join(_WORDS)})\b(?:[- ](?:{"|".join(_UNITS)}|point)\b)*))
    )
    (?:[ ]?(?P<scale>{"|".join(_POWERS)}|bn|[kKMB])\b)?
    (?P<percent>\)?[ ]?%|[ -]per[ ]?cent(?:age[ ]points?)?\b)?
    | (?P<unread>{UNREAD}|‰|\b(?:half|thirds?|quarters?|fifths?)(?=[ ](?:of|the)\b)
        | \ba[ ](?:dozen|{"|".join(_POWERS)})\b)""",
    re.VERBOSE,
)
_COUNTED = re.compile(rf"[ {CITATION}]+(?:users|learners|collections|reviews|cards|out of)")
_YEAR = re.compile(rf"(?<!/)(?<![Ff]or )(?:19|20)\d\d{_WHOLE}(?!/|{_COUNTED.pattern})")
_INTERVAL_WORDS = r"(?:CI\b|C\.I\.|(?i:confidence|interval|bootstrap)|BCa|Clopper)"
_LEVEL = re.compile(
    rf"(?<=\()[^()\t\n\f]*:(?= [-+]?[\d.,]+%? to [-+]?[\d.,]+%?\))"  # as in our own citations
    rf"|(?<![\d.,])\d\d(?:\.\d)? ?%[ -]*{_INTERVAL_WORDS}"
)
_BOUNDS = {
    "above": r"not? (?:less|fewer) than|more than|over|above|at least|exceed(?:s|ing)?|[>≥]",
    "below": r"not? more than|(?:less|fewer) than|under|below|at most|[<≤]",
    "about": r"about|around|roughly|approximately|some|nearly|almost|[≈~∼]",
}
_BOUND = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<{k}>{words})" for k, words in _BOUNDS.items()) + ") ?$", re.I
)
_FOLLOWS = re.compile(
    rf"[ {CITATION}]*(?:of )?[a-z]*[\s,{CITATION}()\[\]]*(?:[(\[](?:[^()]*: )?|between )"
)
"""What may stand between a value and an interval that is not called one."""

Kind = Literal["share", "decimal", "whole", "unread"]


@dataclass(frozen=True)
class Amount:
    """A number as printed: it stands for all that rounds to it."""

    value: Decimal
    step: Decimal
    percent: bool = False

    def scaled(self, value: float) -> Decimal:
        return Decimal(repr(value)) * (100 if self.percent else 1)

    def is_rounded(self, value: float | None) -> bool:
        return value is not None and abs(self.scaled(value) - self.value) <= self.step / 2


@dataclass(eq=False)
class Number:
    """A value or a range, with whatever the text says about its interval."""

    start: int
    end: int
    text: str
    amount: Amount | None
    """None if it cannot be read. Of a range, its lower end."""
    upper: Amount | None = None
    total: Amount | None = None
    """As in "9,961 of 9,999"."""
    bound: str = ""
    spelt: bool = False
    is_year: bool = False
    is_count: bool = False
    """Whether a word such as "users" follows it."""
    is_margin: bool = False
    level: str = ""
    interval: list["Number"] = field(default_factory=list)
    """Its ranges, margins and confidence levels."""

    @property
    def kind(self) -> Kind:
        if self.amount is None:
            return "unread"
        if self.amount.percent or self.total:
            return "share"
        return "decimal" if self.amount.step < 1 else "whole"


def find(text: str, start: int = 0, end: int | None = None) -> list[Number]:
    """The numbers of a paragraph, without those in names, dates and references.

    >>> [n.text for n in find("In Table 2, FSRS-4.5 wins for 9,958 of 9,999 users, or 99.6 %.")]
    ['9,958 of 9,999', '99.6 %']
    """
    text = text[start:end]
    levels = [
        Number(*level.span(), level[0].rstrip(":"), None, level=digits[0])
        for level in _LEVEL.finditer(text)
        if (digits := re.search(r"[\d.]+(?= ?%)", level[0]))
    ]
    masked = _NO_VALUE.sub(_blank, _LEVEL.sub(_blank, text))
    numbers: list[Number] = []
    for match in _NUMBER.finditer(masked):
        number = _number(match, text)
        if not (numbers and _join(numbers[-1], number, text)):
            numbers.append(number)
    values: list[Number] = []
    for number in sorted(numbers + levels, key=lambda number: number.start):
        if owner := _owner(number, values, text):
            owner.interval.append(number)
        elif not number.level:
            values.append(number)
    for number in numbers + levels:
        if not (number.upper or any(not part.level for part in number.interval)):
            number.interval = []  # a level with no range is about something else
        number.start, number.end = number.start + start, number.end + start
    return values


def _blank(match: re.Match[str]) -> str:
    return "x" * len(match[0])


def _number(match: re.Match[str], text: str) -> Number:
    before = text[max(match.start() - 16, 0) : match.start()]
    bound = _BOUND.search(before)
    return Number(
        *match.span(),
        match[0],
        _amount(match),
        bound=bound.lastgroup or "" if bound else "",
        spelt=bool(match["words"]),
        is_year=bool(_YEAR.match(text, match.start())),
        is_count=bool(_COUNTED.match(text, match.end())),
        is_margin=bool(re.search(r"(±|\+/?-|plus or minus) ?$", before + (match["sign"] or ""))),
    )


def _amount(match: re.Match[str]) -> Amount | None:
    if match["words"]:
        words = re.split("[- ]", match["words"].lower())
        digits = "" if "point" in words else str(sum(map(_WORDS.__getitem__, words)))
    elif re.fullmatch(r"(0|\d{4,}),\d+|\d+,(\d\d?|\d{4,})", match["digits"] or ""):
        digits = match["digits"].replace(",", ".")
    else:
        digits = re.sub("[ ,'’]", "", match["digits"] or "")
    if not digits or digits.count(".") > 1:
        return None
    sign = "-" if (match["sign"] or match["lone_sign"] or "+") != "+" else ""
    power = int(match["power"] or 0) + _SCALES.get((match["scale"] or "").lower(), 0)
    value = Decimal(f"{sign}{digits}e{power}")
    return Amount(value, Decimal(1).scaleb(int(value.as_tuple().exponent)), bool(match["percent"]))


def _join(first: Number, second: Number, text: str) -> bool:
    """Make one of two numbers that are a count and its total, or the ends of a range."""
    if not (first.amount and second.amount) or first.total or first.upper or first.is_margin:
        return False
    before, between = text[max(first.start - 40, 0) : first.start], text[first.end : second.start]
    is_count = re.fullmatch(
        r"(?: [a-z]+)?(?: out)? of (?:the |all )?| in (?:every )?| ?/ ?", between
    )
    is_named = re.search(_INTERVAL_WORDS + r"\D*$", before)
    if is_count and first.kind == second.kind == "whole" and not second.is_year:
        first.total = second.amount
    elif (
        (re.fullmatch(" to | ?[-–] ?", between) and (is_named or not before.endswith("from ")))
        or (between == " and " and before.lower().endswith("between "))
        or (
            re.fullmatch(" ?[,;] ?", between)
            and (is_named or re.fullmatch(r"[(\[][)\]]", before[-1:] + text[second.end :][:1]))
        )
    ):
        first.upper = second.amount
        first.amount = replace(first.amount, percent=first.amount.percent or second.amount.percent)
    else:
        return False
    first.end, first.text = second.end, text[first.start : second.end]
    return True


def _owner(part: Number, values: list[Number], text: str) -> Number | None:
    """The value that a range, a margin or a confidence level belongs to."""
    if not (values and (part.upper or part.is_margin or part.level)):
        return None
    between = text[values[-1].end : part.start]
    if _FOLLOWS.fullmatch(between) or re.fullmatch(r"\W*", between.replace("\t", "x")):
        return values[-1]
    if part.upper and not re.search(rf"{_INTERVAL_WORDS}\D*$|\t ?[(\[]$", between):
        return None
    measured = [value for value in values if value.kind != "whole"] or values
    return None if "\n" in text[measured[-1].end : part.start] else measured[-1]


def agrees(cited: str, value: float | None) -> bool:
    """Whether a value rounds to the digits that a text gives.

    >>> agrees("99.6%", 0.9962), agrees("99.5%", 0.9962), agrees("350 million", 349_923_850)
    (True, False, True)
    """
    match = _NUMBER.fullmatch(cited.replace("−", "-"))
    amount = _amount(match) if match else None
    return amount is not None and amount.is_rounded(value)


def judge(number: Number, figure: Figure) -> bool | None:
    """Whether a number and its interval are the figure's. None if that cannot be said."""
    if number.amount is None:
        return None
    amount = number.amount
    if figure.text.endswith("%") and number.kind != "share" and not number.is_count:
        # A table gives the per cent sign in its heading, and "(99.6 ± 0.2)%" after the margin.
        in_percent = any(part.amount and part.amount.percent for part in number.interval)
        amount = replace(amount, percent=in_percent or 1 < abs(amount.value) <= 100)
    parts = [_interval_holds(part, amount.percent, figure) for part in number.interval]
    if number.upper or number.is_margin:
        return all(parts) and _interval_holds(number, amount.percent, figure)
    return all(parts) and _value_holds(number, amount, figure)


def _interval_holds(part: Number, percent: bool, figure: Figure) -> bool:
    if part.level:
        return f"{part.level}%" in re.findall(r"[\d.]+%", figure.interval)
    if figure.low is None or figure.high is None or part.amount is None:
        return False
    first = replace(part.amount, percent=part.amount.percent or percent)
    if part.upper:
        upper = replace(part.upper, percent=first.percent)
        return first.is_rounded(figure.low) and upper.is_rounded(figure.high)
    return replace(first, value=abs(first.value)).is_rounded((figure.high - figure.low) / 2)


def _value_holds(number: Number, amount: Amount, figure: Figure) -> bool | None:
    is_whole = isinstance(figure.value, int)
    if number.total:
        return _count_holds(int(amount.value), int(number.total.value), figure)
    if count := count_of(figure):
        if number.kind == "whole" and amount.value == count[0]:
            return True
        if is_whole and amount.percent:
            return amount.is_rounded(count[0] / count[1])
    if number.bound and amount.step >= 1:
        # "About 10,000" does not vouch for its zeros, but it does for two digits.
        place = min(int(amount.value.normalize().as_tuple().exponent), amount.value.adjusted() - 1)
        amount = replace(amount, step=max(amount.step, Decimal(1).scaleb(place)))
    if number.bound in ("above", "below") and amount.value != figure.value:
        excess = (amount.scaled(figure.value) - amount.value) * (number.bound == "above" or -1)
        return excess >= 0 and (excess <= amount.step or None)  # a loose bound pins nothing down
    if amount.is_rounded(figure.value):
        is_too_round = not (is_whole or amount.percent) and amount.step >= 1 >= abs(amount.value)
        return None if is_too_round and figure.value != amount.value else True
    # "0.366 lower" may be right of a gap of −0.366, or the wrong way round.
    is_unsigned = figure.value < 0 and amount.is_rounded(-figure.value)
    return None if is_unsigned and not number.text.startswith("+") else False


def _count_holds(count: int, total: int, figure: Figure) -> bool:
    if isinstance(figure.value, int):
        return count == figure.value and count_of(figure) in (None, (count, total))
    if total in (10, 100, 1000) and Amount(Decimal(count), Decimal(1)).is_rounded(
        figure.value * total
    ):
        return True
    if known := count_of(figure):
        return (count, total) == known
    return total > 0 and math.isclose(count / total, figure.value)
