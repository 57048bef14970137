"""``srslib score``"""

import argparse
from pathlib import Path

from srslib.cli import models, options
from srslib.report.score import blocks
from srslib.reviews.run import score
from srslib.schedulers.named import by_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "log", type=Path, metavar="LOG", help="a review-log CSV, or an .anki2, .colpkg or .apkg"
    )
    models.add_models(parser, required=False)
    options.add_clock(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    with models.running(args.model):
        more = by_name(args.model) if args.model else {}
        record = score(args.log, args.timezone, args.day_start, more)
    options.show(args.format, record, blocks(record))
    return 0
