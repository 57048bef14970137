"""``cite`` and ``verify`` as a user runs them. Cold means an empty cache."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import pinned
from benchmarks.harness import Result, python

OTHER_COMMIT = "c4a0ba7"
FIGURE = "wins.fsrs-5.over.sm2.log-loss"


def cold(*words: str, repeats: int, prints: str = "") -> float:
    """The best of a few runs, each in a new cache."""
    times = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as cache:
            seconds, _, printed = python(words, SRSLIB_CACHE=cache)
        assert prints in printed, printed
        times.append(seconds)
    return min(times)


def measure() -> Iterator[Result]:
    pandas = cold("-c", "import pandas", repeats=5)
    cite = cold("-m", "srslib", "cite", "FSRS-5 win rate against SM-2", repeats=5, prints=FIGURE)
    yield Result(
        "Cold `cite` by words",
        f"{cite:.2f} s, {cite / pandas:.1f}× `import pandas`",
        "3×",
        cite <= 3 * pandas,
    )

    at_commit = ("--source", pinned.SOURCE, "--commit", OTHER_COMMIT)
    check = cold("-m", "srslib", "check", *at_commit, repeats=2)
    with tempfile.TemporaryDirectory() as folder:
        paper = Path(folder, "paper.md")
        paper.write_text(f"It wins for [99.6%](book/figures.html#{FIGURE}).", encoding="utf-8")
        verify = cold("-m", "srslib", "verify", str(paper), *at_commit, repeats=2, prints="99.")
    yield Result(
        "Cold `verify` of a win rate at another commit",
        f"{verify:.1f} s, {verify / check:.1f}× a cold `check`",
        "1.5×",
        verify <= 1.5 * check,
    )
