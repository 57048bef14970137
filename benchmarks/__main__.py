"""Run the benchmarks, or those named. The status is 1 if a target is missed."""

import os
import platform
import sys
from importlib import import_module

NAMES = (
    "intervals",
    "commands",
    "citing",
    "asking",
    "scale",
    "cross_comparison",
    "score",
    "rescore",
    "learners",
    "by_hand",
    "book",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"no benchmark {', '.join(unknown)}: there are {', '.join(NAMES)}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    missed = False
    for name in sys.argv[1:] or NAMES:
        for result in import_module(f"benchmarks.{name}").measure():
            met = "yes" if result.met else "**no**"
            print(f"| {result.what} | {result.measured} | {result.target} | {met} |", flush=True)
            missed |= not result.met
    sys.exit(missed)
