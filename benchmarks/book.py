"""Building the book, building it again, and the share of the chapters that run schedulers."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks.harness import Result, python, seconds
from benchmarks.pinned import COMMIT, SOURCE
from srslib.site import notebooks
from srslib.storage import bundled

RELEASE = "fdf93db"


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as out:
        words = ["-m", "srslib", "build", "--out", out]
        (first, _, _), (again, _, printed) = (
            python(words, SRSLIB_CACHE=f"{out}/cache") for _ in range(2)
        )
        rerun = int(printed.split("Notebooks: ")[1].split()[0])
        chapters = [bundled(f"book/{name}.ipynb") for name in ("schedulers", "workload", "queue")]
        with mock.patch.dict(os.environ, SRSLIB_CACHE=f"{out}/another-cache"):
            took = seconds(lambda: notebooks.run(chapters, {}, Path(out, "store")), repeats=1)
    yield Result(
        "`build`, then again with nothing changed",
        f"{first:.0f} s, then {again:.0f} s with {rerun} notebooks rerun",
        "none rerun",
        rerun == 0,
    )
    yield _against_the_release()
    yield Result("The three chapters that run schedulers", f"{took:.0f} s", "a minute", took <= 60)


def _against_the_release() -> Result:
    """The first release is taken from this repository's history, and timed in the same run."""
    with tempfile.TemporaryDirectory() as scratch:
        old = Path(scratch, "release")
        subprocess.run(["git", "clone", "-q", bundled(""), old], check=True)
        subprocess.run(["git", "-C", old, "checkout", "-q", RELEASE], check=True)
        then, now = (
            python(
                [
                    "-P",
                    "-m",
                    "srslib",
                    "build",
                    "--source",
                    SOURCE,
                    "--commit",
                    COMMIT,
                    "--out",
                    f"{scratch}/out{place}",
                ],
                PYTHONPATH=str(code),
                SRSLIB_CACHE=f"{scratch}/cache{place}",
            )[0]
            for place, code in enumerate([old, bundled("")])
        )
    return Result(
        "Cold `build` from a source",
        f"{now:.0f} s, {now / then:.1f}× the first release's {then:.0f} s",
        "twice",
        now <= 2 * then,
    )
