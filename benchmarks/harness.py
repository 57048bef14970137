"""What every benchmark shares: a stopwatch, a child process's cost, and a line of results."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Result:
    what: str
    measured: str
    target: str
    met: bool


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    """With those of the processes that it started."""
    gigabytes: float
    """Of memory, at the peak."""
    printed: str


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def python(arguments: Sequence[str], **environment: str) -> Cost:
    """Run Python to its end."""
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | environment,
    )
    assert child.stdout
    printed = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    # `srslib check` ends with 1 when a cell differs; so does a crash.
    if child.returncode not in (0, 1) or "Traceback" in printed:
        raise RuntimeError(f"{arguments} failed:\n{printed}")
    peak = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak, printed)


def cold(*arguments: str, repeats: int = 2, **environment: str) -> Cost:
    """The quickest of a few runs of Python, each with an empty cache."""
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as cache:
            costs.append(python(arguments, SRSLIB_CACHE=cache, **environment))
    return min(costs)
