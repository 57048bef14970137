"""``srslib compare``"""

import argparse

from srslib.audit import errata
from srslib.audit.compare import compare
from srslib.audit.lookup import find_pair
from srslib.audit.naming import Names
from srslib.cli import inputs, options
from srslib.report.compare import blocks, data, verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a result file's name or path, or a row's label")
    parser.add_argument("second", metavar="B", help="the file to compare it with")
    options.add_source(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    has_source = inputs.names_a_source(args)
    snapshot = inputs.open_source(args).snapshot(args.commit, readme=False) if has_source else None
    first, second = find_pair(args.first, args.second, snapshot, Names(args.labels))
    comparison = compare(*first, *second)
    caveats = errata.caveats([first[1].blob, second[1].blob])
    fields = {
        "verdict": verdict(comparison),
        "caveats": caveats,
        "provenance": snapshot.provenance if snapshot else None,
        **data(comparison),
    }
    options.show(args.format, fields, blocks(comparison, caveats))
    return int(bool(comparison.left_out))
