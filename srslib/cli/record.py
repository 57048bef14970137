"""``srslib record``"""

import argparse
from pathlib import Path

from srslib import storage
from srslib.cli import inputs
from srslib.errors import InputError
from srslib.records import KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(args: argparse.Namespace) -> int:
    records = inputs.gather(args).context.all_given()
    if not records:
        raise InputError(
            "nothing to record: give --source, --commit, --later-tables, --sm17-source or --reviews"
        )
    for name, record in records.items():
        storage.save(record, args.out / KINDS[name].file)
        print(args.out / KINDS[name].file)
    return 0
