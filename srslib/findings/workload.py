"""The simulated savings in reviews, and the popular claim that they bear on."""

from functools import cache
from typing import Any

from srslib.figures import Claim, Figure, Findings, Verdict
from srslib.figures.names import slug
from srslib.findings.made import simulated
from srslib.records import Context
from srslib.topics.workload import invented as workload

_METHOD = (
    f"{workload.SEEDS} seeds of {workload.CARDS:,} cards, added evenly over {workload.DAYS:,} "
    "days. FSRS-6 has its default parameters."
)


def _saving(row: Any, name: str, condition: str) -> Figure:
    return simulated(
        f"workload.saving.{slug(row.memory)}.{slug(row.rival)}.{name}",
        f"Share of {row.rival}'s reviews that FSRS-6 saves {condition}; memory: {row.memory}",
        row.saving,
        _METHOD,
        format="z.0%",
        low=row.low,
        high=row.high,
        interval="99% over seeds",
    )


@cache
def matched() -> dict[tuple[str, str, str], Figure]:
    """By memory, rival and kind of retention, with the rival's intervals as they come."""
    table = workload.savings(workload.runs()).dropna()
    return {
        (row.memory, row.rival, row.kind): _saving(
            row, row.kind.replace("_", "-"), f"at equal retention {workload.RETENTIONS[row.kind]}"
        )
        for row in table[table.stretch == 1].itertuples()
    }


def unmatched() -> dict[tuple[str, str], Figure]:
    return {
        (row.memory, row.rival): _saving(row, "defaults", "when asked for 90%, retention unequal")
        for row in workload.at_defaults(workload.runs()).itertuples()
    }


def extremes() -> tuple[Figure, Figure]:
    ordered = sorted(matched().values(), key=lambda figure: figure.value)
    return ordered[0], ordered[-1]


def findings(context: Context) -> Findings:
    claim = Claim(
        id="popular.fewer-reviews",
        statement="FSRS needs 20 to 30% fewer reviews than SM-2 for the same retention.",
        source="abcoffsrs",
        verdict=Verdict.NOT_MEASURED,
        rule="The benchmark scores forecasts on reviews that were already made, and counts no "
        "workload. The source itself puts the figure down to simulation.",
        evidence="workload",
        quoted="20 to 30%",
        ours=extremes(),
        note="Our figures are simulated: the least and the greatest saving across our assumptions.",
    )
    return Findings([*matched().values(), *unmatched().values()], [claim])
