"""From ``real-learners.json``, a record of version 1, to the table of the step that it became.

The record has its own commit and settings, so it is not merged into another record.
"""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import pandas as pd
from msgspec import Meta, Struct, structs

from srslib import storage
from srslib.audit import errata
from srslib.citing.basis import of_benchmark
from srslib.citing.model import Basis, Input
from srslib.sources.provenance import Provenance
from srslib.stats.interval import Interval

_RIVALS = {"sm-2": "SM-2", "anki-sm-2": "Anki SM-2"}
_SCENARIOS_A_HORIZON = 72


class _Scenario(Struct, frozen=True):
    years: storage.Positive
    rival: Literal["sm-2", "anki-sm-2"]
    fitted: bool
    buttons: Literal[2, 4]
    steps: Literal["none", "counted", "uncounted"]
    match: Literal["at_review", "over_time", "switch"]


class _Saving(Struct):
    scenario: _Scenario
    median: Interval
    percentiles: Annotated[list[float], Meta(min_length=19, max_length=19)]
    """The 5th, the 10th, and so on."""
    as_claimed: float
    unmatched: storage.Count
    noise: float
    retention_change: float | None = None


class _Settings(Struct):
    users: storage.Positive
    cards: storage.Positive
    seed: int


class _Record(Struct):
    provenance: Provenance
    path: str
    blob: str
    version: str
    population: storage.Positive
    settings: _Settings
    savings: Annotated[list[_Saving], Meta(min_length=1)]


class Learners(NamedTuple):
    table: pd.DataFrame
    basis: Basis


def read_learners(path: Path) -> Learners:
    """The record lacks the rivals' retention, so that column is NaN."""
    record = storage.load(path, _Record, 1, _faults)
    table = pd.DataFrame(map(_row, record.savings)).assign(
        rival_retention=float("nan"),
        version=record.version,
        file=Path(record.path).stem,
        users=min(record.settings.users, record.population),
        population=record.population,
        cards=record.settings.cards,
        seed=record.settings.seed,
    )
    inputs, faults = [Input(record.path, record.blob)], errata.caveats([record.blob])
    return Learners(table, of_benchmark("simulated", record.provenance, inputs, faults))


def _row(saving: _Saving) -> dict[str, object]:
    return {
        **structs.asdict(saving.scenario),
        "rival": _RIVALS[saving.scenario.rival],
        "median": saving.median.value,
        "low": saving.median.low,
        "high": saving.median.high,
        **{f"p{rank}": saving.percentiles[rank // 5 - 1] for rank in (10, 25, 75, 90)},
        "as_claimed": saving.as_claimed,
        "unmatched": saving.unmatched,
        "noise": saving.noise,
        "retention_change": saving.retention_change,
    }


def _faults(record: _Record) -> list[str]:
    scenarios = {saving.scenario for saving in record.savings if saving.median.value is not None}
    expected = _SCENARIOS_A_HORIZON * len({scenario.years for scenario in scenarios})
    is_whole = len(scenarios) == len(record.savings) == expected
    return [] if is_whole else ["it does not have one median for each scenario"]
