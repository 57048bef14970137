"""``srslib diff``"""

import argparse

from srslib.api import Audit
from srslib.changes import changes
from srslib.cli import inputs, options
from srslib.report.diff import blocks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    options.add_source(parser, commit=False)
    parser.add_argument(
        "--claims", action="store_true", help="also run the chapters at both, to compare verdicts"
    )
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    source = inputs.open_source(args)
    old, new = (Audit(source.snapshot(rev), labels=args.labels) for rev in (args.old, args.new))
    diff = changes(old, new, claims=args.claims)
    options.show(args.format, diff, blocks(diff))
    return 0
