"""Options that several commands share."""

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from srslib import storage
from srslib.report.layout import Block, lay_out
from srslib.terminal import printable_json, printable_lines


def add_source(parser: argparse.ArgumentParser, *, commit: bool = True) -> None:
    parser.add_argument(
        "--source",
        metavar="S",
        help="a git URL, a bundle, a clone, or a folder with README.md and result/",
    )
    if commit:
        parser.add_argument(
            "--commit", metavar="REV", help="the commit to audit; with no source, of upstream"
        )
    parser.add_argument(
        "--labels", type=Path, metavar="CSV", help="more rules for which file a row's label means"
    )


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text")


def add_clock(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timezone",
        type=_zone,
        metavar="ZONE",
        help="the learner's, such as Europe/Warsaw (default: the collection's own, or UTC)",
    )
    parser.add_argument(
        "--day-start",
        type=int,
        choices=range(24),
        metavar="HOUR",
        help="when the learner's day begins (default: the collection's own, or 4)",
    )


def add_users(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--users",
        metavar="WHICH",
        help="the dataset's users to rescore: 1-100,250 or sample:100[:SEED] (default: all)",
    )


def add_site_url(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--site-url", type=_url, metavar="URL", help="where the site is served, for citations"
    )


def add_project_url(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--project-url", type=_url, metavar="URL", help="this project's repository, for readers"
    )


def _url(address: str) -> str:
    if not re.fullmatch(r"https?://[\w.:/~%@+-]+", address):
        raise argparse.ArgumentTypeError(f"{address!r} is not the http(s) address of a folder")
    return address.rstrip("/")


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise argparse.ArgumentTypeError(
            f"{name!r} is not a time zone such as Europe/Warsaw"
        ) from None


def show(form: str, data: object, blocks: Iterable[Block]) -> None:
    if form == "json":
        print(printable_json(storage.dumps(data).decode().rstrip()))
    else:
        print(lay_out(blocks, form))


def note(*lines: str) -> None:
    print(printable_lines(lines), file=sys.stderr, flush=True)
