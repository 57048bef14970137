"""The simulation of real users' workload, which a build with a source adds."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Result, seconds
from srslib.schedulers import FSRS5, SM2, AnkiSM2
from srslib.simulation import compare_workloads

TARGET = 60
USERS, CARDS, YEARS = 550, 48, (1, 3, 5)
"""The size of the chapter's study, which runs 50 of its 500 users twice."""


def measure() -> Iterator[Result]:
    # The spread includes memories so poor that they are reviewed daily, which take the longest.
    defaults = np.array(FSRS5().parameters)
    spread = np.random.default_rng(0).lognormal(0, 0.4, (USERS, len(defaults)))
    memories, rivals = FSRS5(parameters=(defaults * spread).T), {"SM-2": SM2(), "Anki": AnkiSM2()}
    scenarios = pd.DataFrame(
        {"fitted": fitted, "hard": hard, "easy": easy, "take_steps": take_steps, "step_cost": 1}
        for fitted in (True, False)
        for hard, easy in ((0, 0), (0.15, 0.1))
        for take_steps in (False, True)
    )

    def simulate() -> None:
        for years in YEARS:
            days = 365 * years
            compare_workloads(
                memories, rivals, scenarios, cards=CARDS, days=days, known_at_first=0.75, seed=0
            )

    took = seconds(simulate, repeats=1)
    what = f"Simulating the workload of {USERS} synthetic users, in every scenario"
    yield Result(what, f"{took:.0f} s", "a minute", took <= TARGET)
