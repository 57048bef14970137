"""``srslib rescore``"""

import argparse
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from srslib.audit.naming import Names
from srslib.cli import models, options
from srslib.errors import InputError
from srslib.report.rescore import run_blocks, verdict_blocks
from srslib.rescore import workers
from srslib.rescore.against import Published
from srslib.rescore.run import rescore
from srslib.schedulers.named import named
from srslib.sources.snapshot import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dataset",
        type=Path,
        metavar="DATASET",
        help="a folder with revlogs/user_id=N/data.parquet, or a CSV log of several learners",
    )
    models.add_models(parser, required=True)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for NAME.jsonl")
    options.add_users(parser)
    parser.add_argument(
        "--filters",
        choices=("benchmark", "cap", "outliers", "none"),
        default="benchmark",
        help="which of the benchmark's filters to apply (default: benchmark, which is both)",
    )
    options.add_clock(parser)
    parser.add_argument("--against", metavar="S", help="compare with this source's result files")
    parser.add_argument("--commit", metavar="REV", help="the commit of that source")
    parser.add_argument("--jobs", type=int, metavar="N", help="workers (default: one a core)")
    options.add_format(parser)


def _published(args: argparse.Namespace) -> Published | None:
    if args.against is None:
        if args.commit is not None:
            raise InputError("--commit needs --against")
        return None
    source = Path(args.against).expanduser()
    if args.out.resolve() in (source.resolve(), (source / "result").resolve()):
        raise InputError(
            f"{args.out}: it holds the files that --against is to check. Write to another folder."
        )
    return Published(Source(args.against).snapshot(args.commit, readme=False), Names())


def run(args: argparse.Namespace) -> int:
    if args.jobs is not None and args.jobs < 1:
        raise InputError(f"--jobs is {args.jobs}, and must be at least 1")
    wanted = {name: str(model) for name, model in named(args.model).items()}
    published, verdict = _published(args), None
    with (
        models.running(args.model),
        workers.pool(args.jobs) if args.jobs else nullcontext() as executor,
    ):
        score = partial(
            rescore,
            args.dataset,
            users=args.users,
            filters=args.filters,
            timezone=args.timezone,
            day_start=args.day_start,
            executor=executor,
        )
        if published:
            rescored, verdict = published.judge(score, wanted, args.out, args.users)
        else:
            rescored = score(wanted, args.out)
    data = {
        "files": {name: str(path) for name, path in rescored.files.items()},
        "scored": len(rescored.scored),
        "too_few": rescored.too_few,
        "damaged": [{"user": user, "message": why} for user, why in rescored.damaged.items()],
        "resumed": rescored.resumed,
        "notes": rescored.notes,
        "verdict": verdict,
    }
    blocks = [*run_blocks(rescored), *(verdict_blocks(verdict) if verdict else [])]
    options.show(args.format, data, blocks)
    for message in rescored.damaged.values():
        options.note(f"srslib: {message}")
    return 2 if rescored.damaged else int(verdict is not None and not verdict.agrees)
