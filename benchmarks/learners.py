"""The simulation of real users' workload, which a build with a source adds."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Result, seconds
from srslib.schedulers.fsrs import FSRS5, FSRS5_DEFAULTS
from srslib.topics.workload.learners import DEFAULT, simulate_sample

TARGET = 60


def measure() -> Iterator[Result]:
    # The spread includes memories so poor that they are reviewed daily, which take the longest.
    spread = np.random.default_rng(0).lognormal(0, 0.4, (DEFAULT.users, len(FSRS5_DEFAULTS)))
    took = seconds(lambda: simulate_sample(FSRS5_DEFAULTS * spread, FSRS5, DEFAULT), repeats=1)
    what = f"Simulating the workload of {DEFAULT.users} synthetic users, in every scenario"
    yield Result(what, f"{took:.0f} s", "a minute", took <= TARGET)
