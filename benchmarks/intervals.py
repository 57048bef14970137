"""Reading the pinned commit's files and resampling them, against the plain ways."""

import json
from collections.abc import Iterator

import numpy as np

from benchmarks import pinned
from benchmarks.harness import Result, python, seconds
from srslib.sources.results import read_results

_CHILD = f"""
from benchmarks.harness import seconds
from srslib.audit.files import load_files
from srslib.sources.snapshot import Source
from srslib.stats import estimate
files = load_files(Source({pinned.SOURCE!r}).snapshot({pinned.COMMIT!r}))
both = "plain", "weighted"
means = [(f, m, w) for f in files.values() for m in f.results.metrics for w in both]
print(seconds(lambda: estimate([f.sample(m, w) for f, m, w in means])), len(means))
"""


def by_json_loads(content: bytes) -> dict[str, np.ndarray]:
    rows = [json.loads(line) for line in content.decode().splitlines()]
    columns = {name: np.array([row[name] for row in rows]) for name in ("user", "size")}
    names = rows[0]["metrics"]
    return columns | {n: np.array([row["metrics"].get(n) for row in rows], float) for n in names}


def measure() -> Iterator[Result]:
    files = pinned.results()
    ours = seconds(lambda: [read_results(path, content) for path, content in files.items()])
    plain = seconds(lambda: [by_json_loads(content) for content in files.values()])
    yield Result(
        f"Reading {len(files)} files into columns",
        f"{ours:.2f} s, {plain / ours:.1f}× faster than a json.loads loop ({plain:.1f} s)",
        "4× faster",
        plain / ours >= 4,
    )
    _, _, memory, printed = python(["-c", _CHILD])
    ours, cells = map(float, printed.split()[-2:])
    ratio = cells * pinned.scipy_cell() / ours
    yield Result(
        f"All {cells:.0f} BCa intervals",
        f"{ours:.1f} s and {memory:.2f} GB, {ratio:.0f}× faster than SciPy "
        f"({pinned.scipy_cell():.2f} s a cell)",
        "100× faster, under 1 GB",
        ratio >= 100 and memory < 1,
    )
