"""The verdict of ``--dataset``, as a chapter reads it."""

import pandas as pd

from srslib import records
from srslib.api import Audit, Place
from srslib.errors import InputError
from srslib.rescore.verdict import SourceVerdict

_COUNTS = ["status", "users", "compared", "agreeing", "uncompared", "optimiser"]


class Rescoring:
    """The audited result files, held against a rescoring of their users' raw reviews.

    Attributes
    ----------
    users : int
        How many users were rescored.
    too_few : int
        How many more had too few reviews for a score.
    selection : str or None
        What ``--users`` was, and None for the whole dataset.
    """

    def __init__(self, audit: Audit, path: Place) -> None:
        self._verdict: SourceVerdict = records.load("rescored", path)
        self.users, self.too_few = self._verdict.scored, self._verdict.too_few
        self.selection = self._verdict.selection
        blobs = audit.files().blob
        if any(blobs.get(file.name) != file.blob for file in self._verdict.files):
            raise InputError(
                f"{path}: the verdict is on the files of {self._verdict.provenance.where}, and "
                "the audit has others. Give the source or the record that it was made with."
            )

    def files(self) -> pd.DataFrame:
        """A row per result file that was rescored, by its name.

        Of its ``users``, some were ``compared``, and some of those are ``agreeing``. ``uncompared``
        were asked for, and are not in the dataset. ``status`` is "agrees", "differs" or
        "unchecked", of the compared users alone. ``largest_difference`` is over all metrics, and
        ``changed_cells`` counts the printed cells that our lines would change (NaN if the file has
        none). ``optimiser`` is our version of it, if the verdict allowed for another upstream.
        """
        rows = [
            (
                file.name,
                *(getattr(file, name) for name in _COUNTS),
                file.furthest.largest_difference if file.furthest else None,
                len(file.changed_cells) if file.cells else None,
            )
            for file in self._verdict.files
        ]
        columns = ["file", *_COUNTS, "largest_difference", "changed_cells"]
        return pd.DataFrame(rows, columns=columns).set_index("file")
