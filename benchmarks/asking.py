"""The cost of what is asked for, against a cold ``check``. Cold means an empty cache."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import pinned
from benchmarks.harness import Result, cold

THREE = ("LogLoss", "RMSE(bins)", "AUC")
SIX_MORE = ("RMSE", "ICI", "MBE", "smECE", "precision@90", "recall@90")


def check_with(more: tuple[str, ...]) -> float:
    """The pinned files with the three printed metrics, and ``more`` made up from log loss."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "result").mkdir()
        Path(folder, "README.md").write_bytes(pinned.contents()["README.md"])
        for path, content in pinned.results().items():
            lines = [json.loads(line) for line in content.splitlines()]
            for line in lines:
                printed = {name: line["metrics"][name] for name in THREE}
                invented = {m: round(printed["LogLoss"] / n, 6) for n, m in enumerate(more, 2)}
                line["metrics"] = printed | invented
            Path(folder, path).write_text("\n".join(map(json.dumps, lines)))
        return cold("-m", "srslib", "check", "--source", folder).seconds


def measure() -> Iterator[Result]:
    three, nine = check_with(()), check_with(SIX_MORE)
    yield Result(
        "Cold `check` of nine metrics, three of them printed",
        f"{nine:.1f} s, {nine / three:.2f}× that of three",
        "as with three (at most 1.25×, as all nine are parsed)",
        nine <= 1.25 * three,
    )
    check = pinned.cold_check().seconds
    opening = f"import srslib; audit = srslib.load({pinned.SOURCE!r}, {pinned.COMMIT!r})"
    pairs = cold("-c", f"{opening}; audit.pairs()").seconds
    yield Result(
        "Cold `Audit.pairs()`",
        f"{pairs:.1f} s, {pairs / check:.2f}× a cold `check`",
        "1.5×",
        pairs <= 1.5 * check,
    )
