"""LaTeX as it is printed: macros expanded, comments gone, and citations marked."""

import functools
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from srslib.citing.papers.page import BLOCK, CELL, ROW, UNREAD, Link, Page

_CITES = [
    spelling
    for name in re.split(
        " ",
        "cite citep citet citealp citealt citenum citeauthor citeyear citeyearpar autocite "
        "parencite textcite footcite smartcite supercite fullcite footfullcite",
    )
    for spelling in (name, name.capitalize())
]
_DEFINERS = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand")
_PRINTED = {
    **dict.fromkeys(
        re.split(
            " ",
            "label index vspace hspace phantom hphantom vphantom color cellcolor rowcolor cline "
            "includegraphics documentclass usepackage bibliography bibliographystyle "
            "addbibresource nocite todo geometry hypersetup linespread",
        ),
        ("*[{", ""),
    ),
    **dict.fromkeys(["ref", "eqref", "pageref", "cref", "Cref", "autoref"], ("*{", "§")),
    "footnote": ("[{", "(#2)"),
    "footnotetext": ("[{", f"{UNREAD}(#2)"),  # its mark, and so its number, is somewhere else
    **dict.fromkeys(["section", "subsection", "subsubsection", "chapter"], ("*[{", r"\par #3\par")),
    **dict.fromkeys(["frac", "tfrac", "dfrac", "nicefrac"], ("{{", "#1/#2")),
    **dict.fromkeys(["multicolumn", "multirow", "resizebox"], ("{{{", "#3")),
    **dict.fromkeys(["SI", "qty"], ("[{{", "#2 #3")),
    **dict.fromkeys(["SIrange", "qtyrange"], ("[{{{", "#2 to #3 #4")),
    **dict.fromkeys(["input", "include", "Sexpr", "py", "directlua"], ("{", UNREAD)),
    **dict.fromkeys(["setlength", "setcounter"], ("{{", "")),
    "numrange": ("[{{", "#2 to #3"),
    "num": ("[{", "#2"),
    "textcolor": ("[{{", "#3"),
    "textsuperscript": ("{", "^#1"),
    "caption": ("*[{", r"\par #3\par"),
    "item": ("[", r"\par #1 "),
}
"""A macro's arguments, as pylatexenc spells them, and what it prints."""
_SIGNS = {
    **dict.fromkeys(
        re.split(
            " ",
            "bf bfseries it itshape em rm sf tt sc boldmath centering noindent small footnotesize "
            "scriptsize large Large left right toprule midrule bottomrule hline relax protect "
            "xspace expandafter maketitle else fi ! - / @",
        ),
        "",
    ),
    **dict.fromkeys([",", ";", ":", " ", "\n", "quad", "qquad", "newblock", "thinspace"], " "),
    **dict.fromkeys(["%", "percent"], "%"),
    "textminus": "-",
    "textpm": "±",
    "textgreater": ">",
    "textless": "<",
    "_": "_",
}
_TABLES = ("table", "tabular", "tabularx", "longtable", "array", "figure")
_MOST_EXPANSIONS = 100
"""Inside one macro, so that one which calls itself comes to an end."""


def _context() -> macrospec.LatexContextDb:
    arguments = {
        **{name: spec for name, (spec, _) in _PRINTED.items()},
        **dict.fromkeys(_CITES, "*[[{"),
        **dict.fromkeys(_DEFINERS, "*{[[{"),
        **{"href": "{{", "url": "{", "srsfig": "{", "bibitem": "[{"},
    }
    verbatim = macrospec.VerbatimArgsParser
    context = macrospec.LatexContextDb()
    context.add_context_category(
        "papers",
        macros=[
            *(macrospec.MacroSpec(name, spec) for name, spec in arguments.items()),
            macrospec.MacroSpec("verb", verbatim("verb-macro")),
            macrospec.MacroSpec("\\", macrospec.MacroStandardArgsParser("*[", True)),
        ],
        environments=[
            macrospec.EnvironmentSpec("verbatim", verbatim("verbatim-environment")),
            macrospec.EnvironmentSpec("tabular", "[{"),
            macrospec.EnvironmentSpec("tabularx", "{{"),
            macrospec.EnvironmentSpec("thebibliography", "{"),
        ],
        specials=[macrospec.SpecialsSpec("&")],
    )
    return context


_CONTEXT, _KNOWN = _context(), latex2text.get_default_latex_context_db()


Macros = dict[str, set[tuple[int, str]]]
"""Each definition that the files give a name: its number of arguments, and its body."""


def write(page: Page, source: str, macros: Macros) -> None:
    # A per cent sign starts no comment in an address.
    source = re.sub(r"\\(href|url)\{[^{}]*\}", lambda url: re.sub(r"\\?%", r"\\%", url[0]), source)
    _Printer(page, macros).source(page.set_bibtex_aside(source))


@functools.lru_cache(1024)
def _parse(source: str) -> list[Any]:
    """The parser stops at a brace that closes nothing, and LaTeX goes on."""
    walker, nodes, place = latexwalker.LatexWalker(source, _CONTEXT, tolerant_parsing=True), [], 0
    while place < len(source):
        part, start, length = walker.get_latex_nodes(place)
        nodes += part
        place = max(start + length, place + 1)
    return nodes


@functools.lru_cache(1024)
def _line_ends(source: str) -> list[int]:
    return [end.start() for end in re.finditer("\n", source)]


def _inside(node: Any) -> str:
    """An argument's source, without its braces."""
    if node is None:
        return ""
    source: str = node.latex_verbatim()
    return source[1:-1] if isinstance(node, latexwalker.LatexGroupNode) else source


def _name(node: Any) -> str:
    return getattr(node, "macroname", "")


class _Printer:
    def __init__(self, page: Page, macros: Macros) -> None:
        self.page, self.macros = page, macros
        self.tables = self.expansions = self.depth = 0

    def source(self, source: str) -> None:
        """Print a file, or what a macro expands to."""
        first_line = self.page.line
        self.nodes(_parse(source), first_line)
        self.page.line = first_line

    def nodes(self, nodes: Iterable[Any], first_line: int) -> None:
        rest = deque(filter(None, nodes))
        while rest:
            node = rest.popleft()
            self.page.line = first_line + bisect_left(_line_ends(node.parsing_state.s), node.pos)
            if isinstance(node, latexwalker.LatexCharsNode):
                self.characters(node.chars)
            elif isinstance(node, latexwalker.LatexCommentNode):
                self.comment(node)
            elif isinstance(node, latexwalker.LatexSpecialsNode):
                self.page.end(CELL if self.tables else "")
            elif isinstance(node, latexwalker.LatexMacroNode):
                self.macro(node, rest)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self.environment(node, first_line)
            else:
                self.nodes(node.nodelist, first_line)

    def characters(self, characters: str) -> None:
        characters = characters.replace("~", " ").replace("---", "—").replace("--", "–")
        for place, part in enumerate(re.split(r"(?<=\n)[ \t]*(?=\n)", characters)):
            if place:
                self.paragraph()
            self.page.write(part)

    def paragraph(self) -> None:
        self.page.end(ROW if self.tables else BLOCK)

    def comment(self, node: Any) -> None:
        # After a digit, the sign was probably meant as "per cent", and the line's rest is lost.
        if node.parsing_state.s[node.pos - 1 : node.pos].isdigit():
            self.page.write(f" {UNREAD}")
            place, doubt = len(self.page.text), "a % with no backslash makes it part of a comment"
            self.page.links.append(Link(place, place, node.comment, self.page.line, doubt=doubt))
        self.page.comments.append(node.comment)

    def environment(self, node: Any, first_line: int) -> None:
        name = node.environmentname.rstrip("*")
        if name == "comment":
            self.page.comments.append(node.latex_verbatim())
        elif name == "verbatim":
            self.page.write(getattr(node.nodeargd, "verbatim_text", ""))
        else:
            is_table = name in _TABLES
            if is_table or name == "document":
                self.paragraph()
            self.tables += is_table
            self.nodes(node.nodelist, first_line)
            self.tables -= is_table
            if is_table:
                self.paragraph()

    def macro(self, node: Any, rest: deque[Any]) -> None:
        name, page = node.macroname, self.page
        arguments = [_inside(argument) for argument in getattr(node.nodeargd, "argnlist", [])]
        if name in ("def", "gdef", "edef"):
            self.primitive_definition(rest)
        elif name == "iffalse":
            while rest and _name(rest[0]) not in ("else", "fi"):
                page.comments.append(rest.popleft().latex_verbatim())
        elif name == "\\":
            page.end(ROW) if self.tables else page.write(" ")
        elif name == "par":
            self.paragraph()
        elif arguments:
            self.macro_with_arguments(name, arguments)
        elif name in self.macros:
            self.defined(name, rest)
        elif name in _SIGNS:
            page.write(_SIGNS[name])
        elif not (name.isalpha() and rest and _inside(rest[0]) and _is_group(rest[0])):
            sign = getattr(_KNOWN.get_macro_spec(name), "simplify_repl", UNREAD)
            page.write(sign if isinstance(sign, str) and len(sign) < 2 else "")
        # What is left only changes the look of the group that follows.

    def macro_with_arguments(self, name: str, arguments: list[str]) -> None:
        page, start, line = self.page, len(self.page.text), self.page.line
        last = arguments[-1].replace("\\", "")
        if name in _CITES:
            page.cite(re.sub("%.*", "", last))
            for note in filter(None, arguments[1:-1]):  # a bare number is a page's
                self.expand("(p. #1) " if note.isdigit() else "(#1) ", [note])
        elif name in _DEFINERS:
            _, defined, count, default, body = arguments
            takes = int(count) if count.isdigit() else 0
            definition = (takes, UNREAD if default else body)
            self.macros.setdefault(defined.strip(" \\"), set()).add(definition)
        elif name == "nocite":
            page.comments.append(last)
        elif name == "bibitem":
            page.end(BLOCK)
            page.links.append(Link(len(page.text), len(page.text), "", line, key=last))
        elif name == "href":
            self.expand(arguments[1], [])
            page.links.append(Link(start, len(page.text), arguments[0].replace("\\", ""), line))
        elif name == "srsfig":
            self.defined(f"srslib:{last}", deque())
            page.links.append(Link(start, len(page.text), f"srslib:{last}", line))
        elif name in _PRINTED:
            self.expand(_PRINTED[name][1], arguments)
        else:
            page.write(last)

    def primitive_definition(self, rest: deque[Any]) -> None:
        head = ""
        while rest and not _is_group(rest[0]):
            head += rest.popleft().latex_verbatim()
        name = re.match(r"\\csname\s*(.*?)\\endcsname|\\([A-Za-z]+)", head)
        if not (rest and name):
            return
        body = _inside(rest.popleft())
        self.macros.setdefault(name[1] or name[2], set()).add((head.count("#"), body))
        if name[1] and name[1].startswith("srslib:") and not name[1].endswith(":caveat"):
            self.page.end(BLOCK)
            start, line = len(self.page.text), self.page.line
            self.expand(body, [])
            self.page.links.append(Link(start, len(self.page.text), name[1], line, defines=True))
            self.page.end(BLOCK)

    def defined(self, name: str, rest: deque[Any]) -> None:
        """Which of several definitions is in force would take LaTeX itself to say."""
        if len(self.macros.get(name, ())) != 1:
            return self.page.write(UNREAD)
        ((count, body),) = self.macros[name]
        taken: list[str] = []
        while len(taken) < count and rest and _is_group(rest[0]):
            taken.append(_inside(rest.popleft()))
        self.expand(body if len(taken) == count else UNREAD, taken)

    def expand(self, body: str, arguments: list[str]) -> None:
        self.expansions = self.expansions + 1 if self.depth > 1 else 0
        if self.expansions > _MOST_EXPANSIONS:
            return self.page.write(UNREAD)
        given = {f"#{place}": argument for place, argument in enumerate(arguments, 1)}
        self.depth += 1
        self.source(re.sub(r"#\d", lambda mark: given.get(mark[0], ""), body))
        self.depth -= 1


def _is_group(node: Any) -> bool:
    return isinstance(node, latexwalker.LatexGroupNode)
