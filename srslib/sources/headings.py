"""What the headings above a table say about its means."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Weighting = Literal["plain", "weighted", "log"]
"""Each user counts once, by their number of reviews, or by the logarithm of that number."""

_SIZE = r"(the )?(total )?(number of |n )?(reviews|repetitions|size)"
_PHRASES: dict[Weighting, str] = {
    "plain": r"un ?weighted|not weighted|weighted by (the )?(number of )?(users|collections)",
    "weighted": rf"^weighted$|weighted by {_SIZE}",  # "Weighted average" does not say by what
    "log": rf"weighted by (the )?(ln|log|logarithm)( of)? {_SIZE}",
}
_SAME_DAY = re.compile(r"\bwith(out)? ?same ?day( reviews)?")
# Any other word after the phrase could change its meaning, as "squared" would.
_HARMLESS = r"( (\d+|ci|per|user|collection|results?|table|means?|averages?))*"
_OTHER_AVERAGES = re.compile(r"\b(median|trimmed|geometric|harmonic|pooled|weighting)s?\b")


@dataclass(frozen=True)
class Scope:
    weighting: Weighting | None = None
    same_day: bool = False
    unknown_weighting: bool = False
    named: bool = False
    """A heading names the weighting, and does not only imply it by naming the cohort."""


def read_headings(headings: tuple[str, ...]) -> Scope:
    """The innermost heading that names a weighting decides, even if we do not know that one.

    >>> read_headings(("Result", "Weighted by ln(number of reviews)")).weighting
    'log'
    >>> read_headings(("Without same-day reviews", "Weighted by the square root of reviews"))
    Scope(weighting=None, same_day=False, unknown_weighting=True, named=False)
    """
    weighting: Weighting | None = None
    same_day = unknown = named = False
    for heading in headings:
        words = _words(heading)
        if cohort := _SAME_DAY.search(words):
            weighting, same_day = weighting or "plain", not cohort[1]
            words = " ".join(_SAME_DAY.sub("", words).split())
        if _names_an_average(words):
            weighting = _weighting(words)
            unknown, named = weighting is None, weighting is not None
    return Scope(None if unknown else weighting, same_day, unknown, named)


def read_prose(text: str) -> Weighting | None:
    """The weighting that some sentences speak of, if they speak of just one. It is a guess.

    >>> read_prose("Means are weighted by the number of reviews, so large collections count more.")
    'weighted'
    >>> read_prose("Means are not weighted by the number of reviews.") is None
    True
    """
    spoken = [w for w, phrase in _PHRASES.items() if re.search(rf"\b({phrase})\b", _words(text))]
    return spoken[0] if len(spoken) == 1 else None


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[²³^√/]", text.casefold()))


def _names_an_average(words: str) -> bool:
    misspelt = (
        get_close_matches(word, ["weighted", "unweighted"], 1, 0.82) for word in words.split()
    )
    return "weighted" in words or bool(_OTHER_AVERAGES.search(words)) or any(misspelt)


def _weighting(words: str) -> Weighting | None:
    if _OTHER_AVERAGES.search(words):
        return None
    fitting = (
        w for w, phrase in _PHRASES.items() if re.search(rf"\b({phrase}){_HARMLESS}$", words)
    )
    return next(fitting, None)
