"""``rescore`` on synthetic users of the dataset's mean size, and on one of its largest."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import fsrs_rs_python
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.harness import Result, python
from srslib.rescore import rescore
from srslib.rescore.workers import cores
from srslib.schedulers.named import MODELS, OPTIMISED

MEAN_ROWS, LARGE_ROWS, DATASET_ROWS = 73_000, 3_000_000, 727_000_000
FEW, MANY = 10, 100
COPY = "tests.user_models:CopyOfSM2"
QUICK = [name for name in MODELS if name not in OPTIMISED]


def synthetic_user(rows: int, seed: int) -> pa.Table:
    """Nine rows a card, a few cards past the cap, and about half the rows scoreable."""
    random = np.random.default_rng(seed)
    keenness = random.lognormal(0, 0.9, rows // 9)
    card = random.choice(len(keenness), rows, p=keenness / keenness.sum())
    gap = np.ceil(random.lognormal(1.8, 1.3, rows)).astype(int) * (random.random(rows) > 0.35)
    gap[np.unique(card, return_index=True)[1]] = -1
    rating = random.choice([1, 2, 3, 4], rows, p=[0.15, 0.1, 0.7, 0.05])
    day = np.arange(rows) // 100
    return pa.table({"card_id": card, "day_offset": day, "rating": rating, "elapsed_days": gap})


def write_users(dataset: Path, users: int, rows: int) -> None:
    for user in range(1, users + 1):
        folder = dataset / "revlogs" / f"user_id={user}"
        folder.mkdir(parents=True)
        pq.write_table(synthetic_user(rows, user), folder / "data.parquet")


def core_seconds(dataset: Path, models: list[str], users: int) -> float:
    """Processor time from Parquet to result file, on one worker."""
    with tempfile.TemporaryDirectory() as out, ThreadPoolExecutor(1) as one:
        start = time.process_time()
        rescore(dataset, models, out, users=f"1-{users}", executor=one, progress=False)
        return time.process_time() - start


def optimiser_seconds(dataset: Path, users: int) -> tuple[float, float]:
    """Processor time for ``FSRS-rs-short``: in all, and inside the optimiser."""
    optimiser, inside = fsrs_rs_python.FSRS([]), []

    class Timed:
        def __init__(self, parameters: list[float]) -> None: ...

        def benchmark(self, items: list) -> list[float]:
            start = time.process_time()
            weights = optimiser.benchmark(items)
            inside.append(time.process_time() - start)
            return weights

    with patch.object(fsrs_rs_python, "FSRS", Timed):
        return core_seconds(dataset, ["FSRS-rs-short"], users), sum(inside)


def command(dataset: Path, *models: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        words = ["-m", "srslib", "rescore", str(dataset), "--model", *models, "--out", out]
        cost = python(words)
    return cost.seconds, cost.gigabytes


def speed(what: str, rate: float) -> Result:
    return Result(what, f"{rate:,.0f} rows a second a core", "500,000", rate >= 500_000)


def projection(what: str, rate: float) -> Result:
    minutes = DATASET_ROWS / rate / 60
    measured = f"{minutes:.0f} core-minutes"
    return Result(f"{what}, projected to {DATASET_ROWS:,} rows", measured, "none", True)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        usual, large = Path(folder, "usual"), Path(folder, "large")
        write_users(usual, MANY, MEAN_ROWS)
        core_seconds(usual, ["SM2"], 1)  # The first call imports statsmodels.
        few, many = (core_seconds(usual, ["SM2"], users) for users in (FEW, MANY))
        rate = MANY * MEAN_ROWS / many
        yield speed(f"`rescore` of SM2, {MANY} users of {MEAN_ROWS:,} rows", rate)
        growth = many / few
        yield Result("the same, against a tenth", f"{growth:.1f} times", "12 times", growth <= 12)
        took, _ = command(usual, "SM2")
        yield Result(
            f"the same as a command, on {cores()} cores", f"{took:.1f} s", "15 s", took < 15
        )
        cost = core_seconds(usual, [COPY], MANY) / many
        what = "a user's vectorised copy of SM2, guard included, against SM2"
        yield Result(what, f"{cost:.2f} times", "1.5 times", cost <= 1.5)
        yield projection("SM2", rate)
        for what, models in {
            "SM2-calibrated": ["SM2-calibrated"],
            "all but fitted FSRS": QUICK,
        }.items():
            yield projection(what, FEW * MEAN_ROWS / core_seconds(usual, models, FEW))
        whole, inside = optimiser_seconds(usual, FEW)
        outside = 1 - inside / whole
        what = "FSRS-rs-short's time outside the optimiser"
        yield Result(what, f"{outside:.0%}", "a third", outside <= 1 / 3)
        yield projection("FSRS-rs-short", FEW * MEAN_ROWS / whole)

        write_users(large, 1, LARGE_ROWS)
        # First, because a child's peak starts from its parent's.
        _, memory = command(large, *QUICK)
        rate = LARGE_ROWS / core_seconds(large, ["SM2"], 1)
        yield speed(f"`rescore` of SM2, one user of {LARGE_ROWS:,} rows", rate)
        yield Result(
            "a worker on that user, all but fitted FSRS", f"{memory:.2f} GB", "1 GB", memory < 1
        )
