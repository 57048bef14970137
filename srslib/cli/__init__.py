"""The ``srslib`` command. Only the module of the command that runs is imported."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from srslib import __version__
from srslib.errors import BuildError, InputError
from srslib.terminal import printable_lines

_COMMANDS = {
    "build": "audit a commit and build the book",
    "check": "check the README's rows against the result files",
    "history": "find when each cell stopped and started reproducing",
    "diff": "show what changed between two commits",
    "compare": "compare two result files, user by user",
    "table": "print the README's tables from the result files",
    "cite": "print a figure and its citation, or list the figures",
    "verify": "say whether the figures that a paper cites still hold",
    "rescore": "write result files from the benchmark's raw reviews",
    "score": "score the schedulers on a review log",
    "publish": "build the book into a site that keeps every audited commit",
    "record": "write the records that a book is built from",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It quotes the arguments, which a shell may have made of files' names."""
        super().error(printable_lines([message]))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: see docs/commands.md."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(prog="srslib", description="The audit of the spaced-repetition benchmark.")
    parser.add_argument("--version", action="version", version=f"srslib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:
            module = import_module(f"srslib.cli.{name}")
            module.add_arguments(own)
    args = parser.parse_args(words)
    try:
        return int(module.run(args))
    except KeyboardInterrupt:
        return _fail(130, "interrupted")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit flushes again
        return 141
    except InputError as error:
        return _fail(2, *map(str, error.args))
    except OSError as error:
        return _fail(2, f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except BuildError as error:
        return _fail(3, *str(error).split("\n"))


def script() -> None:
    """The entry point of the process, which a request to terminate ends as tidily as Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(main())


def _fail(status: int, message: str, *more: str) -> int:
    print(printable_lines([f"srslib: {message}", *more]), file=sys.stderr)
    return status
