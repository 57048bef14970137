"""``srslib cite``"""

import argparse
import re

from srslib.citing import citation, search
from srslib.citing.catalogue import Catalogue
from srslib.citing.model import Figure
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.terminal import one_line, printable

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
    parser.add_argument("--format", choices=(*citation.FORMATS, "latex", "json"), default="text")
    inputs.add_arguments(parser)
    options.add_site_url(parser)


def run(args: argparse.Namespace) -> int:
    catalogue, question = inputs.gather(args).catalogue, " ".join(args.wanted)
    ids = question.lower().split()
    is_listing = args.all or not args.wanted
    if not args.wanted:
        figures = list(catalogue.figures().values())
    elif not args.all and ids and all(map(_LOOKS_LIKE_AN_ID.fullmatch, ids)):
        figures = _by_ids(catalogue, ids)
    else:
        figures = _by_words(catalogue, question, args.all)
    if args.format == "json":
        entries = [citation.entry(figure, args.site_url) for figure in figures]
        options.show("json", entries if is_listing or entries[1:] else entries[0], ())
    elif args.format == "latex":
        print(citation.macros(figures))
    elif args.format == "text" and is_listing:
        print(printable(_listing(figures)))
    else:
        write = citation.FORMATS[args.format]
        print(printable("\n\n".join(write(figure, args.site_url) for figure in figures)))
    return 0


def _by_ids(catalogue: Catalogue, ids: list[str]) -> list[Figure]:
    figures = list(map(catalogue.find, ids))
    for asked, figure in zip(ids, figures, strict=True):
        if figure.id != asked:
            options.note(f"A result file was renamed, so {asked} is now {figure.id}.")
    return figures


def _by_words(catalogue: Catalogue, question: str, every: bool) -> list[Figure]:
    figures = catalogue.figures()
    index = search.index(figures.values(), catalogue.claims())
    ids, is_partial = search.search(index, question)
    matches = [figures[figure_id] for figure_id in ids]
    if not matches:
        raise InputError(f"no figure matches {question!r}. `srslib cite` lists all.")
    if is_partial:
        raise InputError(
            f"no figure matches all of {question!r}. These are the nearest, each a partial match:",
            *_listing(matches[:_OTHERS_SHOWN]).splitlines(),
            "Cite one by its id, or try other words.",
        )
    if every:
        return matches
    printed = 2 if ids[0] in index.ranges else 1
    if others := matches[printed:]:
        options.note(
            f"The best of {len(matches):,} matches is printed; --all lists them. The next:"
        )
        options.note(*_listing(others[:_OTHERS_SHOWN]).splitlines(), "")
    return matches[:printed]


def _listing(figures: list[Figure]) -> str:
    rows = ([f.id, f.text, f.title + " (retired)" * f.retired, f.measured_on] for f in figures)
    return "\n".join(one_line("\t".join(row)) for row in rows)
