"""``check``, ``history`` and ``compare`` as a user runs them. Cold means an empty cache."""

import tempfile
from collections.abc import Iterator

from benchmarks import pinned
from benchmarks.harness import Result, python


def cold_and_warm(*command: str) -> tuple[float, float]:
    """The best of two, each in a new cache."""
    words = ["-m", "srslib", *command, "--source", pinned.SOURCE, "--commit", pinned.COMMIT]
    times = []
    for _ in range(2):
        with tempfile.TemporaryDirectory() as cache:
            times.append([python(words, SRSLIB_CACHE=cache).seconds for _ in range(2)])
    cold, warm = map(min, zip(*times, strict=True))
    return cold, warm


def measure() -> Iterator[Result]:
    (cold, warm), (history, _) = cold_and_warm("check"), cold_and_warm("history")
    cells = cold / pinned.scipy_cell()
    yield Result("Cold `check`", f"{cold:.1f} s, or {cells:.1f} SciPy cells", "4 cells", cells <= 4)
    yield Result(
        "Repeated `check`", f"{warm:.2f} s, {warm / cold:.2f} of cold", "a fifth", 5 * warm <= cold
    )
    yield Result(
        "Cold `history`",
        f"{history:.1f} s, {history / cold:.1f}× a cold `check`",
        "2×",
        history <= 2 * cold,
    )
    compare, _ = cold_and_warm("compare", "FSRS-5-recency", "FSRS-5")
    cells = compare / pinned.scipy_cell()
    yield Result(
        "Cold `compare`", f"{compare:.1f} s, or {cells:.1f} SciPy cells", "2 cells", cells <= 2
    )
