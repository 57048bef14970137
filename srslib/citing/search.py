"""Find figures by the words that a person would use. book/static/figure-search.js does the same."""

import re
from collections.abc import Iterable

from srslib.citing.model import Figure

SPELLINGS = [
    (r"['’]s\b", ""),
    (r"[‐‑–−]", "-"),
    (r"\b(sm|fsrs)[- ]?(?=v?\d)", r"\1"),
    (r"log[- ]?loss", "logloss"),
    (r"rmse[- (]*bins", "rmse bins"),
    (r"\b(average|unweighted)\b", "mean"),
    (r"\b(win[- ]?rates?|wins?|superiority|share of users for whom)\b", "wins"),
    (r"\b(versus|against|than|beats?|v\.?)(?= )", "vs"),
    (r"\b(fewer|save[sd]?|savings?)\b", "saves"),
    (r"\b(minus|difference)\b", "gap"),
    (r"\b(over|of) [\d,]+ users\b", ""),
]
"""Applied in order to lower-case text. The patterns mean the same in JavaScript."""
WORD = r"[a-z0-9]+(?:[.,]\d+)*%?"
FILLERS = re.findall(
    r"\w+",
    "a an and as at better by compared does figure for from has have higher how in is it its "
    "lower many much of on over plain s that the to what with",
)
USUAL = ["mean", "logloss", "vs", "users"]
"""What a person takes for granted, so that a title is no worse a match for saying it."""


def terms(text: str) -> list[str]:
    """The words of a title or a question, each spelt in one way.

    >>> terms("SM-2's average Log Loss"), terms("FSRS 4.5 versus SM2")
    (['sm2', 'mean', 'logloss'], ['fsrs4.5', 'vs', 'sm2'])
    """
    text = text.lower()
    for pattern, spelling in SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return [word for word in re.findall(WORD, text) if word not in FILLERS]


def ranked(figures: Iterable[Figure], question: str) -> list[Figure]:
    """The figures that match every word, the closest first. Equals keep their order."""
    wanted, whole = terms(question), question.strip().lower()
    distances = (
        ([-1] if figure.id == whole else _distance(wanted, figure), figure) for figure in figures
    )
    matches = [(distance, figure) for distance, figure in distances if distance]
    return [figure for _, figure in sorted(matches, key=lambda match: match[0])]


def _distance(wanted: list[str], figure: Figure) -> list[int] | None:
    """Loose matches, then words of the title that were not asked for, then words out of order."""
    title, others = terms(figure.title), [*terms(figure.id), figure.origin]
    places, loose = [], 0
    for word in wanted:
        place = next((i for i, term in enumerate(title) if _names(word, term)), None)
        if place is not None:
            places.append(place)
        elif not _rounds_to(figure.text, word):
            if not any(term.startswith(word) for term in title + others):
                return None
            loose += 1
    unasked = {term for i, term in enumerate(title) if i not in places} - {*USUAL, *wanted}
    return [loose, len(unasked), int(places != sorted(places))]


def _names(word: str, term: str) -> bool:
    """A family's name stands for any of its versions, as "fsrs" does for "fsrs5"."""
    return word in (term, term.rstrip("0123456789."))


def _rounds_to(shown: str, word: str) -> bool:
    """Whether a word is the figure's number, perhaps with fewer decimals."""
    number = re.compile(r"(\d+\.?(\d*))(%?)")
    ours, theirs = (number.fullmatch(re.sub("[−+,]", "", text)) for text in (shown, word))
    if not (ours and theirs) or (theirs[3] and not ours[3]):
        return False
    return abs(float(ours[1]) - float(theirs[1])) <= 0.5001 * 10 ** -len(theirs[2]) and bool(
        theirs[2] or theirs[3] or not ours[2]
    )
