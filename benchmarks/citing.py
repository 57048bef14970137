"""``cite`` and ``verify`` as a user runs them. Cold means an empty cache."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import pinned
from benchmarks.harness import Result, cold

OTHER_COMMIT = "c4a0ba7"
FIGURE = "wins.fsrs-5.over.sm2.log-loss"


def measure() -> Iterator[Result]:
    pandas = cold("-c", "import pandas", repeats=5).seconds
    cite = cold("-m", "srslib", "cite", "FSRS-5 win rate against SM-2", repeats=5)
    assert FIGURE in cite.printed, cite.printed
    yield Result(
        "Cold `cite` by words",
        f"{cite.seconds:.2f} s, {cite.seconds / pandas:.1f}× `import pandas`",
        "3×",
        cite.seconds <= 3 * pandas,
    )

    at_commit = ("--source", pinned.SOURCE, "--commit", OTHER_COMMIT)
    check = cold("-m", "srslib", "check", *at_commit).seconds
    with tempfile.TemporaryDirectory() as folder:
        paper = Path(folder, "paper.md")
        paper.write_text(f"It wins for [99.6%](book/figures.html#{FIGURE}).", encoding="utf-8")
        verify = cold("-m", "srslib", "verify", str(paper), *at_commit)
    assert "99." in verify.printed, verify.printed
    yield Result(
        "Cold `verify` of a win rate at another commit",
        f"{verify.seconds:.1f} s, {verify.seconds / check:.1f}× a cold `check`",
        "1.5×",
        verify.seconds <= 1.5 * check,
    )
