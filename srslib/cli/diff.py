"""``srslib diff``"""

import argparse

from srslib.audit.naming import Names
from srslib.audit.run import audit
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.report.diff import blocks
from srslib.topics.catalogue import changes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    options.add_source(parser, commit=False)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    source, names = inputs.open_source(args), Names(args.labels)
    audits = []
    for snapshot in (source.snapshot(args.old), source.snapshot(args.new)):
        try:
            audits.append(audit(snapshot, names))
        except InputError as error:
            raise InputError(f"at {snapshot.provenance.where}, {error}") from error
    diff = changes(*audits[0], *audits[1])
    options.show(args.format, diff, blocks(diff))
    return 0
