"""Papers in LaTeX, Markdown and BibTeX, each turned into the text that its reader will see."""

from collections.abc import Iterable
from pathlib import Path

from srslib.citing.papers import bibtex, latex, markdown
from srslib.citing.papers.page import Page
from srslib.errors import InputError

_LATEX = (".tex", ".ltx", ".latex", ".bbl", ".sty", ".cls")


def read(paths: Iterable[Path]) -> list[Page]:
    """The files are read together, because one may define the macros of another."""
    sources = {path: _source(path) for path in paths}
    macros: latex.Macros = {}
    for _ in range(2):  # the first time round only collects the macros
        pages = [_page(path, source, macros) for path, source in sources.items()]
    return pages


def _source(path: Path) -> str:
    # Other people's entries may be in any encoding, and ours are in ASCII.
    errors = "replace" if path.suffix.lower() == ".bib" else "strict"
    try:
        source = path.read_text(encoding="utf-8-sig", errors=errors)
        if "\0" in source:
            raise UnicodeError
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Give a .bib, .tex or Markdown file.") from error
    return source


def _page(path: Path, source: str, macros: latex.Macros) -> Page:
    page, suffix = Page(str(path), source), path.suffix.lower()
    try:
        if suffix == ".bib":
            bibtex.write(page, source, macros)
        elif suffix in _LATEX:
            latex.write(page, source, macros)
        else:
            markdown.write(page, source, macros)
    except RecursionError as error:
        raise InputError(f"{path}: its groups are nested too deeply to be read.") from error
    for line, entries in page.bibliographies:
        page.line = line
        bibtex.write(page, entries, macros)
    return page
