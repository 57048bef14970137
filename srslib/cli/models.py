"""``--model``, which ``score`` and ``rescore`` share."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from srslib.schedulers.named import MODELS


def add_models(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument(
        "--model",
        nargs="+",
        action="extend",
        required=required,
        default=[],
        metavar="MODEL",
        help=f"your own, as [NAME=]package.module:Class, or any of {', '.join(MODELS)}",
    )


@contextmanager
def running(models: list[str]) -> Iterator[None]:
    """Let a user's module be in the current folder, and keep what it prints out of the report."""
    before = list(sys.path)
    if any(":" in model for model in models):
        sys.path.insert(0, os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.path[:] = before
