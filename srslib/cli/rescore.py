"""``srslib rescore``"""

import argparse
from contextlib import nullcontext
from pathlib import Path

from srslib.audit.naming import Names
from srslib.cli import options
from srslib.errors import InputError
from srslib.report.rescore import run_blocks, verdict_blocks
from srslib.rescore import workers
from srslib.rescore.against import Published
from srslib.rescore.run import rescore
from srslib.schedulers.named import MODELS
from srslib.sources.snapshot import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dataset", type=Path, metavar="DATASET", help="holds revlogs/user_id=N/data.parquet"
    )
    parser.add_argument(
        "--model",
        nargs="+",
        action="extend",
        required=True,
        metavar="NAME",
        help=f"any of {', '.join(MODELS)}",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for NAME.jsonl")
    options.add_users(parser)
    parser.add_argument("--against", metavar="S", help="compare with this source's result files")
    parser.add_argument("--commit", metavar="REV", help="the commit of that source")
    parser.add_argument("--jobs", type=int, metavar="N", help="workers (default: one a core)")
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    if args.jobs is not None and args.jobs < 1:
        raise InputError(f"--jobs is {args.jobs}, and must be at least 1")
    published = None
    if args.against is not None:
        published = Published(Source(args.against).snapshot(args.commit), Names(), args.model)
    elif args.commit is not None:
        raise InputError("--commit needs --against")
    with workers.pool(args.jobs) if args.jobs else nullcontext() as executor:
        rescored = rescore(args.dataset, args.model, args.out, users=args.users, executor=executor)
    verdict = published.judge(rescored, args.users) if published else None
    data = {
        "files": {name: str(path) for name, path in rescored.files.items()},
        "scored": len(rescored.scored),
        "too_few": rescored.too_few,
        "damaged": [{"user": user, "message": why} for user, why in rescored.damaged.items()],
        "resumed": rescored.resumed,
        "verdict": verdict,
    }
    blocks = [*run_blocks(rescored), *(verdict_blocks(verdict) if verdict else [])]
    options.show(args.format, data, blocks)
    for message in rescored.damaged.values():
        options.note(f"srslib: {message}")
    return 2 if rescored.damaged else int(verdict is not None and not verdict.agrees)
