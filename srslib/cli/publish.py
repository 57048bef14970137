"""``srslib publish``"""

import argparse
from pathlib import Path

from srslib.cli import build, inputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("site", type=Path, metavar="SITE", help="the folder that is served")
    build.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    given = inputs.gather(args, args.baseline)
    from srslib.site import editions
    from srslib.site.build import build as build_book

    edition = editions.Edition.of(given.context.record)
    editions.check_site(args.site)
    address = args.site_url and f"{args.site_url}/{edition.folder}"
    html = build_book(args.out, given.context, given.sources, given.changes, address)
    editions.add(args.site, edition, html)
    print(args.site / edition.folder / "index.html")
    return 0
