"""The history of the check, as DataFrames."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import pandas as pd

from srslib.audit import errata
from srslib.audit.history_record import History, Spell


@dataclass(frozen=True)
class Drift:
    """What :meth:`srslib.Audit.history` returns.

    Attributes
    ----------
    commits, spells
        The ``steps`` and ``spells`` of ``srslib history --format json``. A spell's ``caveats`` are
        the known faults of the version of its file that it fits, or else of the newest.
    beginning
        Sentences on where the history begins, and so on what was not looked at.
    """

    commits: pd.DataFrame
    spells: pd.DataFrame
    beginning: str

    @classmethod
    def of(cls, history: History, blobs: Mapping[str, str]) -> "Drift":
        spells = pd.DataFrame(msgspec.to_builtins(history.spells), columns=Spell.__struct_fields__)
        versions = (spell.matches_blob or blobs.get(spell.file, "") for spell in history.spells)
        spells["caveats"] = [errata.caveats([blob]) for blob in versions]
        return cls(pd.DataFrame(msgspec.to_builtins(history.steps)), spells, history.beginning)
