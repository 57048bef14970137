"""Where a rule about the post finds its numbers: in this commit's files, or in printed rows."""

import math
import re
from functools import partial

from srslib.citing import Figure, Ruling, claim
from srslib.citing.names import phrase
from srslib.records import Context
from srslib.sources.printed import rounds_to
from srslib.topics.later import Standings

POST_DATE = "2026-08-29"
"""The post names its commit by this date alone."""
_STAND_IN = "Our figures are the nearest evidence."

post_claim = partial(claim, source="verbamor", follows_commit=True)


class Evidence:
    """A number that is lacking is NaN, and makes the claim not checkable.

    Data can contradict the post only if it is the post's own: that of its commit, or data that
    gives every number that the post quotes for the claim.
    """

    def __init__(self, context: Context, ruling: Ruling) -> None:
        self.standings = Standings.newest(context)
        self.bench = self.standings.bench
        self.newest_fsrs = self.bench.models.newest_fsrs() or "FSRS"
        self._ruling = ruling
        self._quotes_agree = True
        self._at_its_commit = context.record.provenance.date == POST_DATE
        ruling.about_other_data = not self._at_its_commit

    def file(self, label: str, same_day: bool = False) -> str | None:
        """The model's file. If that is lacking, our newest FSRS stands in for a later one."""
        if name := self.bench.find(label, same_day):
            return name
        self._ruling.lacking.append(f"a file of {label}" + " with same-day reviews" * same_day)
        return self.bench.find(re.sub(r"^FSRS-[67]", self.newest_fsrs, label), same_day)

    def _show(self, figure: Figure | None, what: str) -> float:
        if figure and self._ruling.lacking and _STAND_IN not in self._ruling.notes:
            self._ruling.notes.append(_STAND_IN)
        return self._ruling.show(figure, what)

    def mean(self, label: str, metric: str, same_day: bool = False) -> float:
        """The plain mean of a model's file."""
        name = self.file(label, same_day)
        return self._show(self.bench.mean(name, metric), phrase(metric)) if name else math.nan

    def cell(self, label: str, metric: str, same_day: bool = False) -> float:
        """A table's cell: recomputed if one of our files gives it, and otherwise as printed."""
        row = self.standings.match.row(label, same_day)
        if row and row.file and metric in row.agreeing:
            return self._ruling.show(self.bench.mean(row.file.name, metric), metric)
        figure = self.standings.printed(label, metric, same_day)
        self._ruling.as_printed |= figure is not None
        return self._ruling.show(figure, f"a row of {label} with {phrase(metric)}")

    def beside_files(self, label: str, metric: str) -> float:
        """A mean to set beside those of our files: from its file, or a row on the same users."""
        match = self.standings.match
        from_table = not self.bench.find(label) and match.can_combine() and match.row(label)
        return self.cell(label, metric) if from_table else self.mean(label, metric)

    def wins(self, first: str, second: str) -> float:
        names = self.file(first), self.file(second)
        if None in names:
            return math.nan
        duel = self.bench.record.duel(*names)
        return self._show(self.bench.wins(duel) if duel else None, "a paired comparison")

    def identify(self, agrees: bool) -> None:
        """Note whether one of the post's numbers came out, and so whether this is its data."""
        self._quotes_agree &= agrees
        self._ruling.about_other_data = not (self._at_its_commit or self._quotes_agree)

    def quote(self, what: str, value: float, quoted: str) -> None:
        """The condition that a value rounds to the post's digits."""
        agrees = rounds_to(value, quoted)
        self._ruling.test(f"{what} rounds to {quoted.replace('-', '−')}.", agrees)
        self.identify(agrees)

    def quote_file(self, label: str, quotes: dict[str, str], same_day: bool = False) -> None:
        for metric, quoted in quotes.items():
            value = self.mean(label, metric, same_day)
            self.quote(f"The mean {phrase(metric)} of {label}", value, quoted)

    def quote_row(self, label: str, quotes: dict[str, str]) -> None:
        for metric, quoted in quotes.items():
            self.quote(f"The {phrase(metric)} of {label}", self.cell(label, metric), quoted)
