"""``srslib record``"""

import argparse
from pathlib import Path

from srslib import storage
from srslib.citing import chapters
from srslib.cli import inputs
from srslib.errors import InputError
from srslib.records import KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(args: argparse.Namespace) -> int:
    given = inputs.gather(args)
    if not (records := given.all_records()):
        raise InputError(
            "nothing to record: give --source, --commit, --later-tables, --sm17-source or --reviews"
        )
    stepping = (name for name, notebook in chapters.book().items() if notebook.calls("step"))
    findings = [chapters.findings(name, given.parameters) for name in stepping]
    for name, record in chapters.with_steps(records, findings).items():
        storage.save(record, args.out / KINDS[name].file)
        print(args.out / KINDS[name].file)
    return 0
