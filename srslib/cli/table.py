"""``srslib table``"""

import argparse
from pathlib import Path

from srslib.audit import errata
from srslib.audit.check import check, read_tables
from srslib.audit.naming import Names
from srslib.audit.table import rankings
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.report.layout import Items, lay_out, printable
from srslib.report.table import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument("--format", choices=list(FORMATS), default="markdown")
    parser.add_argument(
        "--add",
        action="append",
        default=[],
        metavar="NAME[=LABEL]",
        help="give result/NAME.jsonl a row in each table of its cohort; can be repeated",
    )


def run(args: argparse.Namespace) -> int:
    if not inputs.names_a_source(args):
        raise InputError("table needs the result files. Give --source, as in `--source .`")
    snapshot, names = inputs.open_source(args).snapshot(args.commit), Names(args.labels)
    requests = (request.partition("=") for request in args.add)
    added = {Path(name).name.removesuffix(".jsonl"): label for name, _, label in requests}
    checked = check(snapshot, names)[0]
    metrics = {metric for file in checked.files for metric in file.metrics}
    tables = rankings(read_tables(snapshot, metrics), checked, names, added)
    print(printable(FORMATS[args.format](tables)), end="")

    models = [model for ranking in tables for model in ranking.models]
    new = {model.file for model in models if model.row is None}
    notes = [f"{name} has a row already." for name in added if name not in new]
    if copied := dict.fromkeys(model.label for model in models if not model.file):
        notes.append(f"Copied from the README, for want of a whole file: {', '.join(copied)}.")
    shown = {model.file for model in models}
    notes += errata.caveats([file.blob for file in checked.files if file.name in shown])
    # A wrong ± or bold mark is one that the tables above have put right.
    notes += [w.message for w in checked.warnings if w.kind not in ("half-width", "bold")]
    if notes:
        options.note(lay_out([Items("Notes", list(dict.fromkeys(notes)))], "text"))
    return int(not any(model.file for model in models))
