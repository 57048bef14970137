"""Find the file of a model that the book names, whatever this commit calls it."""

from collections import Counter
from functools import cached_property

from srslib.audit.naming import Names
from srslib.audit.record import Check, File
from srslib.spelling import key

FSRS_VERSIONS = (
    "FSRS v1",
    "FSRS v2",
    "FSRS v3",
    "FSRS v4",
    "FSRS-4.5",
    "FSRS-5",
    "FSRS-6",
    "FSRS-7",
)

_FULL_NAMES = {
    "SM2": "SM-2",
    "SM2-short": "SM-2-short",
    "SM2-trainable": "SM-2 trainable",
    "Anki": "Anki-SM-2 trainable",
    "Anki-dry-run": "Anki default param.",
    "Anki-default": "Anki default param.",
}


def full_name(file: str) -> str:
    """What to call a file that has no row. A variant of SM-2 says which variant it is.

    >>> full_name("Anki"), full_name("Anki-short-secs"), full_name("GRU-secs")
    ('Anki-SM-2 trainable', 'Anki-SM-2 trainable (same-day)', 'GRU-secs')
    """
    variant = _FULL_NAMES.get(file.removesuffix("-short-secs"))
    return variant + " (same-day)" * file.endswith("-short-secs") if variant else file


class Models:
    def __init__(self, check: Check) -> None:
        self._check = check
        self._names = Names()

    @cached_property
    def labels(self) -> dict[str, str]:
        """What each file is called on a page: its row's label, if that names it alone."""
        # The label "Anki" has stood for the fitted variant, and for the one with default options.
        cells = (cell for cell in self._check.cells if cell.file and cell.model != "Anki")
        rows = {cell.file: cell.model + " (same-day)" * cell.same_day for cell in cells}
        wanted = {f.name: rows.get(f.name) or full_name(f.name) for f in self._check.files}
        uses = Counter(wanted.values())
        return {
            name: label if uses[label] == 1 and label not in wanted.keys() - {name} else name
            for name, label in wanted.items()
        }

    def find(self, label: str, same_day: bool = False) -> File | None:
        """The whole file behind a label: the one that its row uses, or else upstream's choice.

        A file that leaves users out of log loss stands for no model.
        """
        cohort = next((t.cohort for t in self._check.tables if t.same_day == same_day), None)
        whole = [f.name for f in self._check.files if f.cohort == cohort and f.fit != "part"]
        rows = [cell for cell in self._check.cells if cell.same_day == same_day]
        used = [c.file for c in rows if key(c.model) == key(label) and c.file in whole]
        names = used or self._names.candidates(label, same_day, whole)
        file = self._check.file(names[0]) if names else None
        return file if file and "LogLoss" not in file.left_out else None
