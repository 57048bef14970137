"""The simulated tables of the three chapters on scoring."""

from collections.abc import Mapping

from IPython.display import HTML

from srslib.book.tables import table
from srslib.citing import Figure
from srslib.topics.scoring.basis import label


def grid(figures: Mapping[str, Figure], prefix: str, heading: str, caption: str) -> HTML:
    """A table of the figures whose ids are ``PREFIX.ROW.COLUMN``."""
    rows: dict[str, dict[str, object]] = {}
    for name, figure in figures.items():
        if name.startswith(f"{prefix}."):
            row, column = map(label, name.split(".")[-2:])
            rows.setdefault(row, {heading: row})[column] = figure
    return table(rows.values(), caption)
