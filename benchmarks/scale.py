"""A cold ``check`` of the pinned files with every user repeated ten times under new numbers."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import pinned
from benchmarks.harness import Cost, Result, cold


def cold_check(copies: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "result").mkdir()
        readme = re.sub(rb"Total number.*", b"", pinned.contents()["README.md"])
        Path(folder, "README.md").write_bytes(readme)
        for path, content in pinned.results().items():
            parts = (re.sub(rb'("user": \d+)', rb"\g<1>%d" % n, content) for n in range(copies))
            Path(folder, path).write_bytes(b"\n".join(parts))
        return cold("-m", "srslib", "check", "--source", folder, repeats=1)


def measure() -> Iterator[Result]:
    one, (ten, _, memory, _) = cold_check(1).seconds, cold_check(10)
    yield Result(
        "Cold `check` at ten times the users",
        f"{ten:.0f} s, {ten / one:.1f}× as long, and {memory:.2f} GB",
        "about 10× (at most 13×), under 3 GB",
        ten / one <= 13 and memory < 3,
    )
