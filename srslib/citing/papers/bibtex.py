"""BibTeX, read as leniently as BibTeX reads it. Only this book's entries are looked into."""

import re

from pybtex.database.input.bibtex import LowLevelParser

from srslib.citing.papers import latex
from srslib.citing.papers.page import BLOCK, Link, Page


def write(page: Page, source: str, macros: latex.Macros) -> None:
    """A reference manager may have changed an entry's key, its braces and its fields' order."""
    first_line = page.line
    parser = LowLevelParser(source, macros={}, handle_error=lambda _: None)
    for command, body in parser:
        if command.lower() in ("string", "preamble") or not body[0]:
            continue
        key, fields = body[0], {name.lower(): "".join(parts) for name, parts in reversed(body[1])}
        # A note may name another figure, so it comes last.
        values = [fields[name] for name in sorted(fields, key=lambda name: name == "note")]
        target = " ".join(re.sub(r"[{}\\]", "", " ".join([key, *values])).split())
        if "srslib" not in target and "figures.html" not in target:
            continue
        page.end(BLOCK)
        start = len(page.text)
        line = page.line = first_line + source.count("\n", 0, parser.command_start)
        latex.write(
            page, re.sub(r"\\?%", r"\\%", " ".join(fields.get("title", "").split())), macros
        )
        doubt = "" if "title" in fields else "its entry has no title that BibTeX can read"
        page.links.append(Link(start, len(page.text), target, line, True, key, doubt))
    page.end(BLOCK)
