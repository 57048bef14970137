"""One chapter run by papermill with a source, against a ``check``. Both are cold, in CPU time."""

import tempfile
from collections.abc import Iterator

from benchmarks import pinned
from benchmarks.harness import Result, cold
from srslib.storage import bundled

CHAPTERS = ("rows", "who-wins", "aggregation", "sm2")
"""They simulate nothing. The last two also run the chapters whose figures they read."""
TARGET = 1.5


def measure() -> Iterator[Result]:
    check = pinned.cold_check().cpu_seconds
    for name in CHAPTERS:
        with tempfile.TemporaryDirectory() as folder:
            files = str(bundled(f"book/{name}.ipynb")), f"{folder}/{name}.ipynb"
            parameters = "-r", "source", pinned.SOURCE, "-r", "commit", pinned.COMMIT
            took = cold("-m", "papermill", *files, *parameters, repeats=1).cpu_seconds
        yield Result(
            f"The chapter `{name}` by hand with a source, cold",
            f"{took:.1f} CPU s, {took / check:.1f}× a cold `check`",
            f"{TARGET}×",
            took <= TARGET * check,
        )
