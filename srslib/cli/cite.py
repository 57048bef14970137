"""``srslib cite``"""

import argparse

from srslib import storage
from srslib.cli import inputs, options
from srslib.figures import citation
from srslib.topics import catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="with none, list the figures")
    parser.add_argument("--format", choices=("text", "bibtex", "json"), default="text")
    inputs.add_arguments(parser)
    options.add_site_url(parser)


def run(args: argparse.Namespace) -> int:
    context = inputs.gather(args).context
    if args.id is not None:
        figures = [catalogue.find(context, args.id)]
    else:
        figures = list(catalogue.figures(context).values())
    if args.format == "json":
        entries = [citation.entry(figure, args.site_url) for figure in figures]
        print(storage.dumps(entries if args.id is None else entries[0]).decode(), end="")
    elif args.format == "bibtex":
        print("\n\n".join(citation.bibtex(figure, args.site_url) for figure in figures))
    elif args.id is None:
        print("\n".join(f"{figure.id}\t{figure.text}\t{figure.title}" for figure in figures))
    else:
        print(citation.text(figures[0], args.site_url))
    return 0
