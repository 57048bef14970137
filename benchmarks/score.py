"""``score`` on a synthetic log of a million reviews, with ISO 8601 times."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Result, python

CARDS, EACH = 50_000, 20


def measure() -> Iterator[Result]:
    random = np.random.default_rng(0)
    days = random.uniform(0, 1000, (CARDS, 1)) + random.lognormal(1.5, 1.2, (CARDS, EACH)).cumsum(1)
    times = np.datetime64("2015-01-01", "ms") + (days.ravel() * 86_400_000).astype(int)
    log = {
        "card_id": np.arange(CARDS).repeat(EACH) + 1_400_000_000_000,
        "review_time": np.datetime_as_string(times, timezone="UTC"),
        "review_rating": random.choice([1, 2, 3, 4], CARDS * EACH, p=[0.15, 0.1, 0.7, 0.05]),
    }
    with tempfile.TemporaryDirectory() as folder:
        pd.DataFrame(log).to_csv(Path(folder, "log.csv"), index=False)
        took, _, memory, _ = python(["-m", "srslib", "score", f"{folder}/log.csv"])
    yield Result(
        f"`score` on {CARDS * EACH:,} reviews",
        f"{took:.0f} s and {memory:.2f} GB",
        "two minutes, 2 GB",
        took < 120 and memory < 2,
    )
