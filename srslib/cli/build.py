"""``srslib build``"""

import argparse
from pathlib import Path

from srslib.cli import inputs, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    options.add_site_url(parser)
    options.add_project_url(parser)
    parser.add_argument("--baseline", metavar="REV", help="add a page of changes since REV")
    parser.add_argument("--out", type=Path, default=Path("_build"), metavar="DIR")


def run(args: argparse.Namespace) -> int:
    given = inputs.gather(args, args.baseline)
    from srslib.site.build import build  # slow to import, so only once the input is good

    html = build(args.out, given.all_records(), given.sources, args.site_url)
    print(html / ("book/schedulers.html" if args.reviews else "index.html"))
    return 0
