"""Printed tables that came without their result files, beside the files of an audited commit."""

from functools import cached_property
from typing import Any

import pandas as pd
from msgspec import structs

from srslib import records
from srslib.api import Audit, Place
from srslib.audit.later import LaterTables, Row
from srslib.audit.naming import Names
from srslib.citing.model import Basis, Input
from srslib.sources.printed import rounds_to

_PRINTED = ["same_day", "line", "model", "metric", "published", "published_half_width", "bold"]
_OURS = ["file", "status", "recomputed", "low", "high", "normal"]


class Later:
    """The later tables, as ``chapter.later`` gives them.

    Attributes
    ----------
    origin
        Where they were printed, as a phrase.
    note
        Sentences on that place, which their citations carry.
    is_stored
        Whether they are those that come with the project, and not a reader's own.
    """

    def __init__(self, audit: Audit, path: Place | None) -> None:
        self._audit = audit
        self._record: LaterTables = records.load("later", path)
        self.origin, self.note = self._record.provenance.name, self._record.provenance.note
        self.is_stored = self._record == records.stored("later")

    def tables(self) -> pd.DataFrame:
        """As :meth:`srslib.Audit.tables`. ``cohort`` is ours of the same totals, or else NaN."""
        rows = [
            structs.asdict(table) | {"weighting": "plain", "cohort": self._cohorts[table.same_day]}
            for table in self._record.tables
        ]
        return pd.DataFrame(rows).astype({"cohort": float})

    def cells(self) -> pd.DataFrame:
        """A row per printed cell, with columns that are named as in :meth:`srslib.Audit.cells`.

        ``published`` and ``published_half_width`` are text, and ``line`` numbers the printed rows.
        ``file`` is ours of the row's name and the table's totals, if we have one. Its plain mean
        is ``recomputed``, with ``low``, ``high`` and ``normal`` as in :meth:`srslib.Audit.means`.
        ``status`` is "reproduced" if that rounds to the printed mean, "differs" or "unchecked".
        """
        files, names, cells = self._audit.files(), Names(), []
        for line, row in enumerate(self._record.rows, 1):
            whole = files[(files.cohort == self._cohorts[row.same_day]) & (files.fit != "part")]
            named = names.candidates(row.label, row.same_day, list(whole.index))
            tries = [self._beside(line, row, file) for file in named]
            tries = tries or [self._beside(line, row, None)]
            cells += max(tries, key=lambda tried: sum(c["status"] == "reproduced" for c in tried))
        frame = pd.DataFrame(cells, columns=[*_PRINTED, *_OURS])
        return frame.astype(dict.fromkeys(_OURS[2:], float))

    def basis(self, *files: str, about: list[str | None] | None = None) -> Basis:
        """As :meth:`srslib.Audit.basis`, for figures that also rest on these tables.

        With no file, they are quoted.
        """
        place, ours = self._record.provenance, self._audit.basis(*files, about=about)
        method = f"The later tables are those of {self.origin}. {self.note}".strip()
        inputs = (*ours.inputs, Input(place.file, place.blob))
        basis = structs.replace(ours, method=method, inputs=inputs)
        if files:
            return basis
        return structs.replace(
            basis,
            origin="quoted",
            measured_on="a fork's printed table" if self.is_stored else "a printed table",
            repository=place.repository or place.name,
            commit=place.commit,
            date="",
        )

    @cached_property
    def _cohorts(self) -> dict[bool, int | None]:
        ours = {(c.users, c.reviews): c.Index for c in self._audit.cohorts().itertuples()}
        return {
            table.same_day: ours.get((table.stated_users, table.stated_reviews))
            for table in self._record.tables
        }

    @cached_property
    def _means(self) -> dict[tuple[str | None, str], dict[str, float]]:
        plain = self._audit.means().query("average == 'mean'").set_index(["file", "metric"])
        return plain.rename(columns={"value": "recomputed"})[_OURS[2:]].to_dict("index")

    def _beside(self, line: int, row: Row, file: str | None) -> list[dict[str, Any]]:
        cells = []
        for metric, cell in row.cells.items():
            printed = (row.same_day, line, row.label, metric, cell.mean, cell.half_width, cell.bold)
            status, ours = "unchecked", self._means.get((file, metric), {})
            if ours:
                status = "reproduced" if rounds_to(ours["recomputed"], cell.mean) else "differs"
            cells.append(dict(zip(_PRINTED, printed, strict=True), file=file, status=status) | ours)
        return cells
