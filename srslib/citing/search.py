"""Find figures by the words that a person would use.

All that is known about words and figures is in the :class:`Index`, which the page of figures loads
too. Its script, book/static/figure-search.js, repeats only :func:`search` and :func:`_distance`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from srslib.citing.claims import Claim
from srslib.citing.model import Figure

_FILLERS = (
    "a an and are as at be by compared do does figure for from has have help how in is it its many "
    "much number of often on over plain that the their there to was were what where which who "
    "whom with"
)
_SPELLINGS = [
    (r"['’]s\b", ""),
    (r"[‐‑–−]", "-"),
    (r"(?<=\d),(?=\d\d\d)", ""),
    (r"fsrs-vs-sm17", "repository"),
    (r"anki[- ]sm-?2|anki default( scheduler)?|default anki", "anki"),
    (r"\bsupermemo[- ]?(?=\d)", "sm"),
    (r"\b(sm|fsrs)[- ]?v?(?=\d)", r"\1"),
    (r"rmse-bins-exploit", "exploit"),
    (r"(?<=[a-z])-([a-z])\b", r"\1"),  # GRU-P
    (r" million\b", "m"),
    (r"log[- ]?loss|cross[- ]entropy", "logloss"),
    (r"area under (?:the )?(?:roc )?curve", "auc"),
    (r"\b(?:data ?set)\b", "benchmark"),
    (r"\btypical\b", "median"),
    (r"effect size", "effect"),
    (r"calibration error", "ici"),
    (r"half[- ]life regression", "hlr"),
    (r"\bduolingo\b", "hlr"),
    (r"\bparam\w*", ""),
    (r"\bwithout same[- ]day( reviews)?", "spacedonly"),
    (r"\bsame[- ]day( reviews)?", "sameday"),
    (r"\b(?:over|of) \d+ users\b", ""),
    (r"\breview-weighted|\bweighted by (the number of )?reviews", "weighted"),
    (r"\b(?:average|unweighted)\b", "mean"),
    (r"\b(?:collections?|people)\b", "users"),
    (r"\boptimi[sz]\w*", "fitting"),
    (r"\bunused\b", "no row uses"),
    (r"\b(?:published|readme)\b", "printed"),
    (r"\b(?:fewer reviews|savings?)\b", "saves reviews"),
    # The book's own question, which its fair comparison answers.
    (r"\bhow much better (?:is fsrs|fsrs is)(?: than sm2)?\??$", "fair vs"),
    # "A loses to B" is "B beats A", and in "A beats B" the share of users is meant.
    (r"^(.*) (?:loses? to|is beaten by|(?:is )?worse than) (.*)$", r"\2 beats \1"),
    (r"^(.*) (?:higher(?! auc)|lower(?= auc)|worse) (.*) than (.*)$", r"\3 \2 beats \1"),
    (r"\b(?:beats?|outperforms?|better than)\b", "wins vs"),
    (r"\b(?:win[- ]?rates?|superiority|(?:share|percentage) of users)\b", "wins"),
    (r"\b(wins|advantage)\b(.*) over\b", r"\1\2 vs"),
    (r"\bbetween (.*?) and\b", r"\1 vs"),
    (r"\bminus\b", "gap vs"),
    (r"\bdifference\b", "gap"),
    (r"\b(?:versus|against|than|compared (?:to|with)|v\.?)(?= )", "vs"),
    (rf"\b(?:{_FILLERS.replace(' ', '|')}|better|higher|lower)\b", ""),
    (r"(?<=[a-z]{3})(?<!\bfsr)(?:ing|e[ds]?|s)\b", ""),
]
"""Applied in order to lower-case text. The patterns mean the same in JavaScript."""
_WORD = r"[a-z0-9]+(?:\.\d+)*"
_USUAL = "mean log loss users without same-day reviews"
"""What a person takes for granted, so that a title is no worse a match for saying it."""

# What counts against a figure, where a word of its title that was not asked for counts about 1.
_UNASKED_NAME = 2.0
_NOT_IN_TITLE = 0.5
_NO_HEADLINE = 0.5
_HEADLINE_WORD = -0.5
"""A main finding is not held back by all that its title must say."""
_IN_NO_CLAIM = 0.3
_OTHER_LEARNERS = 1.5
_RETIRED = 4.0


class Entry(Struct, array_like=True):
    id: str
    title: list[str]
    others: list[str]
    """Words of its id and of what it was measured on, and its number at several roundings."""
    handicap: int


class Index(Struct):
    """Costs are whole numbers, in hundredths, so that every language adds them alike."""

    entries: list[Entry]
    unasked: dict[str, int]
    """What each word of a title costs if the question lacks it."""
    names: list[str]
    """The words that name a model, for which the side of "vs" matters."""
    ranges: dict[str, tuple[str, str]]
    """For each end of a range, both ends."""
    loose: int = round(100 * _NOT_IN_TITLE)
    spellings: Sequence[tuple[str, str]] = tuple(_SPELLINGS)
    word: str = _WORD


def terms(*texts: str) -> list[list[str]]:
    """The words of each title or question, each spelt in one way.

    >>> terms("SM-2's average Log Loss", "FSRS 4.5 beats SM2")
    [['sm2', 'mean', 'loglos'], ['fsrs4.5', 'win', 'vs', 'sm2']]
    """
    lines = "\n".join(" ".join(text.lower().split()) for text in texts)
    for pattern, spelling in _SPELLINGS:
        lines = re.sub(pattern, spelling, lines, flags=re.MULTILINE | re.ASCII)
    return list(map(re.compile(_WORD).findall, lines.split("\n")))


def index(figures: Iterable[Figure], claims: Iterable[Claim] = ()) -> Index:
    """A figure is also found by a percentage that a claim quotes and that it answers."""
    figures = list(figures)
    quoted: dict[str, list[str]] = {}
    for claim in claims:
        shares = re.findall(
            r"[\d.]+(?=(?:(?: to |[-–])[\d.]+)?%)", f"{claim.statement} {claim.quoted}"
        )
        for figure_id in claim.figures:
            quoted.setdefault(figure_id, []).extend(shares)
    titles = terms(*(figure.title for figure in figures))
    labels = [(f.id.partition(".")[0], f.origin, f.measured_on) for f in figures]
    kinds = list(set(labels))
    words = dict(zip(kinds, terms(*map(" ".join, kinds)), strict=False))
    entries = [
        Entry(
            figure.id,
            title,
            [
                *words[label],
                *_roundings(figure),
                *quoted.get(figure.id, []) * ("%" in figure.format),
            ],
            _handicap(figure, len(title), figure.id in quoted),
        )
        for figure, title, label in zip(figures, titles, labels, strict=False)
    ]
    names = _names(titles)
    # Of two words that were not asked for, the one that the main findings use more is likelier.
    main = (e.title for e, f in zip(entries, figures, strict=True) if f.headline or f.id in quoted)
    uses = Counter(term for title in main for term in set(title))
    most = max(uses.values(), default=1)
    unasked = {
        term: round(100 * (_UNASKED_NAME if term in names else 1) - 50 * uses[term] / most)
        for term in sorted({term for title in titles for term in title})
    }
    usual = dict.fromkeys(terms(_USUAL)[0], 0)
    return Index(entries, unasked | usual, sorted(names), _ranges([f.id for f in figures]))


def _ranges(ids: list[str]) -> dict[str, tuple[str, str]]:
    """The ends of a range have one id but for its last part, ``least`` or ``most``."""
    pairs = ((low, low.removesuffix("least") + "most") for low in ids if low.endswith(".least"))
    return {end: pair for pair in pairs if pair[1] in ids for end in pair}


def _roundings(figure: Figure) -> list[str]:
    digits = figure.text.strip("−+%").replace(",", "")
    value = abs(figure.value) * (100 if figure.text.endswith("%") else 1)
    places = range(len(digits.partition(".")[2]))
    shorter = [f"{value:.{place}f}" for place in places if value >= 10 ** (1 - place)]
    return [digits, *shorter, *[f"{value / 1e6:.0f}m"] * (value >= 1e6)]


def _handicap(figure: Figure, words: int, is_in_a_claim: bool) -> int:
    return round(
        100
        * (
            (_HEADLINE_WORD * words if figure.headline else _NO_HEADLINE)
            + _IN_NO_CLAIM * (not is_in_a_claim)
            + _OTHER_LEARNERS
            * ("benchmark" not in figure.measured_on and figure.origin != "quoted")
            + _RETIRED * figure.retired
        )
    )


def _names(titles: list[list[str]]) -> set[str]:
    """The words that change sides between two titles which have the same words, and versions."""
    objects: dict[str, set[str]] = {}
    names: set[str] = set()
    for title in titles:
        if "vs" in title:
            after = set(title[title.index("vs") :])
            names |= objects.setdefault(" ".join(sorted(title)), after) ^ after
    versions = {t for title in titles for t in title if re.fullmatch(r"(sm|fsrs)[\d.]*", t)}
    return {name for name in names if len(name) > 1} | versions | {"fsrs"}


def search(index: Index, question: str) -> tuple[list[str], bool]:
    """The ids that match, the closest first, and whether they match only a part of the question.

    Equals keep their order. An end of a range brings the other with it, the lower first.
    """
    (wanted,), whole = terms(question), question.strip().lower()
    # The model named first is the subject.
    cut = wanted.index("vs") if "vs" in wanted else None
    named = [(w, cut is not None and i > cut) for i, w in enumerate(wanted) if w in index.names]
    sides = named if cut is not None else named[:1]
    wanted = list(dict.fromkeys(wanted))
    if exact := [entry.id for entry in index.entries if entry.id == whole]:
        return exact, False
    distances = ((_distance(index, wanted, sides, entry), entry.id) for entry in index.entries)
    near = sorted((pair for pair in distances if pair[0][0] < len(wanted)), key=lambda p: p[0])
    full = [figure_id for (missed, _), figure_id in near if not missed]
    ranked = full or [figure_id for _, figure_id in near]
    ids = (end for figure_id in ranked for end in index.ranges.get(figure_id, [figure_id]))
    return list(dict.fromkeys(ids)), bool(near) and not full


def _distance(
    index: Index, wanted: list[str], sides: list[tuple[str, bool]], entry: Entry
) -> tuple[int, int]:
    """How many words of the question a figure lacks, and what else counts against it."""
    title, missed, cost = entry.title, 0, entry.handicap
    unasked = set(title)
    for word in wanted:
        if word in title:
            unasked.discard(word)
        elif term := _starting(word, title):
            unasked.discard(term)
            cost += index.unasked[term] // 4
        elif word in entry.others:
            cost += index.loose
        else:
            missed += 1
    if "vs" in title:
        halves = title[: title.index("vs")], title[title.index("vs") :]
        missed += any(
            _starting(name, halves[not after]) and not _starting(name, halves[after])
            for name, after in sides
        )
    return missed, cost + sum(index.unasked[term] for term in unasked)


def _starting(word: str, title: list[str]) -> str | None:
    """A word stands for those that it begins, as "fsrs" does for "fsrs5". A number does not."""
    is_stem = len(word) > 2 and word.isalpha()
    return next(
        (term for term in title if term == word or (is_stem and term.startswith(word))), None
    )
