"""Building the book: cold, again, after an edit, and against an earlier release."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import nbformat

from benchmarks import pinned
from benchmarks.harness import Cost, Result, cold, python, seconds
from srslib.citing import chapters
from srslib.site import notebooks
from srslib.storage import bundled

RELEASE = "e86fb9a"
EDITED = "fitting"
_BUILD = ("-P", "-m", "srslib", "build")
"""With ``-P``, the code is that of ``PYTHONPATH``, and not of the current folder."""


def measure() -> Iterator[Result]:
    yield from _rebuilds()
    yield _against_the_release()
    simulating = [chapters.book()[name] for name in ("schedulers", "workload", "queue")]
    with tempfile.TemporaryDirectory() as out, mock.patch.dict(os.environ, SRSLIB_CACHE=out):
        took = seconds(lambda: notebooks.run(simulating, {}, Path(out, "store")), repeats=1)
    yield Result("The three chapters that run schedulers", f"{took:.0f} s", "a minute", took <= 60)


def _rebuilds() -> Iterator[Result]:
    """From the stored records, in a copy of the project."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        for folder in ("srslib", "book", "data"):
            shutil.copytree(bundled(folder), project / folder)
        for file in ("_config.yml", "_toc.yml"):
            shutil.copyfile(bundled(file), project / file)

        def build() -> Cost:
            words = [*_BUILD, "--out", f"{scratch}/out"]
            return python(words, PYTHONPATH=str(project), SRSLIB_CACHE=f"{scratch}/cache")

        first, again = build(), build()
        _edit(project / "book" / f"{EDITED}.ipynb")
        edited = build()
    yield Result(
        "`build`, then again with nothing changed",
        f"{first.seconds:.0f} s, then {again.seconds:.0f} s with {len(_rerun(again))} rerun",
        "no notebook rerun",
        bool(_rerun(first)) and not _rerun(again),
    )
    yield Result(
        f"`build` after an edit to the code of `{EDITED}`",
        f"{edited.seconds:.0f} s, rerunning {', '.join(sorted(_rerun(edited)))}",
        "that notebook, and those that read its figures",
        _rerun(edited) == set(filter(_depends_on_edit, chapters.book())),
    )


def _edit(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("edited = True"))
    nbformat.write(notebook, path)


def _rerun(build: Cost) -> set[str]:
    """The notebooks that a build reported running."""
    return set(re.findall(r"\[\d+/\d+\] (\S+) \(", build.printed))


def _depends_on_edit(name: str) -> bool:
    return name == EDITED or any(map(_depends_on_edit, chapters.book()[name].reads))


def _against_the_release() -> Result:
    """The release is taken from this repository's history, and timed in the same run."""
    with tempfile.TemporaryDirectory() as scratch:
        old = Path(scratch, "release")
        subprocess.run(["git", "clone", "-q", bundled(""), old], check=True)
        subprocess.run(["git", "-C", old, "checkout", "-q", RELEASE], check=True)
        words = [*_BUILD, "--source", pinned.SOURCE, "--commit", pinned.COMMIT]
        then, now = (
            cold(*words, "--out", f"{scratch}/out{place}", repeats=1, PYTHONPATH=str(code)).seconds
            for place, code in enumerate([old, bundled("")])
        )
    return Result(
        "Cold `build` from the bundle",
        f"{now:.0f} s, {now / then:.2f}× the {then:.0f} s of release {RELEASE}",
        "no slower",
        now <= then,
    )
