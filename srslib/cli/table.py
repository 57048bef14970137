"""``srslib table``"""

import argparse

from srslib.audit.naming import Names
from srslib.audit.table import tabulate
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.report.table import FORMATS
from srslib.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument("--format", choices=list(FORMATS), default="markdown")
    parser.add_argument(
        "--add",
        action="append",
        default=[],
        metavar="NAME[=LABEL]",
        help="give a result file (a name or path) a row in its cohort's tables; can be repeated",
    )


def run(args: argparse.Namespace) -> int:
    if not inputs.names_a_source(args):
        raise InputError("table needs the result files. Give --source, as in `--source .`")
    snapshot = inputs.open_source(args).snapshot(args.commit, readme=False)
    tables = tabulate(snapshot, Names(args.labels), args.add)
    print(printable(FORMATS[args.format](tables.rankings)), end="")
    if tables.notes:
        options.note("Notes", *(f"- {note}" for note in tables.notes))
    return int(not tables.sound)
