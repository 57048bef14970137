"""``srslib publish``"""

import argparse
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from srslib import records
from srslib.cli import build, inputs, options
from srslib.markdown import count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("site", type=Path, metavar="SITE", help="the folder that is served")
    build.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    given = inputs.gather(args, args.baseline)
    from srslib.site import editions
    from srslib.site.build import build as build_book

    record = given.all_records().get("record") or records.stored("record")
    edition = editions.edition_of(record)
    editions.check_site(args.site)
    if not record.history and (history := editions.published_history(args.site, record)):
        options.note("Keeping the history that was published for this commit.")
        record = structs.replace(record, history=history)
        given = replace(given, records=given.records | {"record": record})
    address = args.site_url and f"{args.site_url}/{edition.folder}"
    html = build_book(args.out, given.all_records(), given.sources, address)
    edition = editions.add(args.site, edition, html)
    if edition.earlier:
        lacking = count(
            len(edition.moved), "page, section or figure", "pages, sections and figures"
        )
        options.note(
            f"Earlier builds of this commit are kept in {', '.join(edition.earlier)}. "
            f"This build lacks {lacking} of theirs, to which the old addresses still lead."
        )
    print(args.site / edition.folder / "index.html")
    return 0
