"""``srslib cite``"""

import argparse
import re

from srslib import storage
from srslib.citing import Figure, citation, search
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.records import Context
from srslib.topics import catalogue

_OTHERS_SHOWN = 5
_LOOKS_LIKE_AN_ID = re.compile(r"[a-z]+(17)?\.[\w.-]+")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "wanted",
        nargs="*",
        metavar="ID",
        help="one id or more, or words to search for; with none, list the figures",
    )
    parser.add_argument("--all", action="store_true", help="list every match, and not the best")
    parser.add_argument("--format", choices=("text", "bibtex", "latex", "json"), default="text")
    inputs.add_arguments(parser)
    options.add_site_url(parser)


def run(args: argparse.Namespace) -> int:
    context, question = inputs.gather(args).context, " ".join(args.wanted)
    ids = question.lower().split()
    is_listing = args.all or not args.wanted
    if not args.wanted:
        figures = list(catalogue.figures(context).values())
    elif not args.all and ids and all(map(_LOOKS_LIKE_AN_ID.fullmatch, ids)):
        figures = _by_ids(context, ids)
    else:
        figures = _by_words(context, question, args.all)
    if args.format == "json":
        entries = [citation.entry(figure, args.site_url) for figure in figures]
        print(storage.dumps(entries if is_listing or entries[1:] else entries[0]).decode(), end="")
    elif args.format == "latex":
        print(citation.macros(figures))
    elif args.format == "bibtex":
        print("\n\n".join(citation.bibtex(figure, args.site_url) for figure in figures))
    elif is_listing:
        print(_listing(figures))
    else:
        print("\n\n".join(citation.text(figure, args.site_url) for figure in figures))
    return 0


def _by_ids(context: Context, ids: list[str]) -> list[Figure]:
    figures = list(map(catalogue.Catalogue(context).find, ids))
    for asked, figure in zip(ids, figures, strict=True):
        if figure.id != asked:
            options.note(f"A result file was renamed, so {asked} is now {figure.id}.")
    return figures


def _by_words(context: Context, question: str, every: bool) -> list[Figure]:
    matches = (
        search.ranked(catalogue.figures(context).values(), question)
        if search.terms(question)
        else []
    )
    if not matches:
        raise InputError(
            f"no figure matches {question!r}. Try fewer words; `srslib cite` lists all."
        )
    if matches[1:] and not every:
        options.note(
            f"The best of {len(matches):,} matches is printed; --all lists them. The next:"
        )
        options.note(_listing(matches[1 : 1 + _OTHERS_SHOWN]) + "\n")
    return matches if every else matches[:1]


def _listing(figures: list[Figure]) -> str:
    return "\n".join(f"{figure.id}\t{figure.text}\t{figure.title}" for figure in figures)
