"""The pinned commit's files, and what SciPy takes for one of their intervals."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from scipy import stats

from benchmarks.harness import Cost, cold, seconds
from srslib.sources.provenance import UPSTREAM
from srslib.sources.results import read_results
from srslib.sources.snapshot import Source

COMMIT = "3993541"
_BUNDLE = Path(os.environ.get("SRSLIB_SHARED", "../shared"), "data", "srs-benchmark.bundle")
SOURCE = str(_BUNDLE.resolve()) if _BUNDLE.exists() else UPSTREAM


@cache
def contents() -> dict[str, bytes]:
    snapshot = Source(SOURCE).snapshot(COMMIT)
    return dict(snapshot.read(snapshot.blobs))


def results() -> dict[str, bytes]:
    return {path: content for path, content in contents().items() if path.endswith(".jsonl")}


@cache
def cold_check() -> Cost:
    return cold("-m", "srslib", "check", "--source", SOURCE, "--commit", COMMIT)


@cache
def scipy_cell() -> float:
    """Seconds for one BCa interval over user indices: the mean of two plain and two weighted."""
    file = read_results("SM2", contents()["result/SM2.jsonl"])

    def cell(metric: str, weighted: bool) -> float:
        values, sizes = file.defined(metric)

        def mean(users: np.ndarray, axis: int) -> np.ndarray:
            return np.average(values[users], axis, sizes[users] if weighted else None)

        users = (np.arange(len(values)),)
        options = {"confidence_level": 0.99, "random_state": 42, "batch": 200}
        return seconds(lambda: stats.bootstrap(users, mean, **options), repeats=1)

    return float(np.mean([cell(m, w) for m in ("LogLoss", "AUC") for w in (False, True)]))
