"""Sentences that the run fills in. Text from an input stays text."""

import html
import re
from collections.abc import Iterable, Sequence
from inspect import cleandoc
from urllib.parse import quote

from IPython.display import Markdown

from srslib.book.output import emit
from srslib.citing.model import Figure, signed

# As a character reference a sign is inert in Markdown, in MyST and in HTML alike.
_LIVE = re.compile(r'[\\`*_{}\[\]<>&|~$#!@:="^]|^[-+%]|(?<=\d)[.)](?!\d)')
_PLACE = r"\{(?P<name>[A-Za-z_]\w*)(?::(?P<format>[^{}]*))?\}"
_MATHS_OR_PLACE = re.compile(rf"(?P<maths>\$\$.*?\$\$|\$.*?\$)|{_PLACE}", re.DOTALL)


class Markup(str):
    """Markup that we wrote ourselves, and that is therefore not escaped.

    A table's cell takes it only as HTML. A passage takes Markdown too.
    """


def escape(text: str) -> Markup:
    return Markup(_LIVE.sub(lambda sign: f"&#{ord(sign[0])};", " ".join(text.split())))


def figure_link(figure: Figure, text: str | None = None) -> Markup:
    """A figure's value, linked to its citation. A dagger marks one from a faulty file."""
    shown = html.escape(figure.text if text is None else text) + "<sup>†</sup>" * figure.faulty
    if not figure.cell:  # a reader's own result, whose id would cite another number
        return Markup(shown)
    caveats = f' title="{html.escape(" ".join(figure.caveats))}"' if figure.caveats else ""
    # The citation then shows first the form that was clicked.
    form = "" if text in (None, figure.text) else f"?as={quote(text or '', safe='')}"
    address = f"figures.html{form}#{figure.id}"
    return Markup(f'<a class="figure-link" href="{address}"{caveats}>{shown}</a>')


def inline(value: object, spec: str = "") -> Markup:
    if isinstance(value, Markup):
        return value
    if isinstance(value, Figure):
        return figure_link(value, signed(value.value, spec) if spec else None)
    if value is None:
        raise TypeError("None has no place in a sentence")
    number = value.item() if hasattr(value, "dtype") else value  # type: ignore[attr-defined]
    if isinstance(number, int | float):
        return Markup(signed(number, spec or ("," if isinstance(number, int) else "")))
    return escape(format(value, spec))


def fill(template: str, /, **values: object) -> Markup:
    r"""Put values in place of ``{name}`` or ``{name:format}``, to make a part of a passage.

    Text is escaped, and a figure links to its citation. Never put an input's text in the template
    itself. Raises KeyError for a name with no value; within ``$…$`` the braces that belong to
    LaTeX stay.

    >>> print(fill("{model} has {users} users: $x^{n}$", model="*A*", users=9999))
    &#42;A&#42; has 9,999 users: $x^{n}$
    """

    def value_of(place: re.Match[str]) -> str:
        if place["name"] not in values:
            raise KeyError(f"the passage has {place[0]}, and no such value was given")
        return inline(values[place["name"]], place["format"] or "")

    def in_maths(place: re.Match[str]) -> str:
        is_argument = re.search(r"(\\[A-Za-z]+\*? ?|[}^_\]])$", place.string[: place.start()])
        is_latex = place["name"] not in values and (is_argument or len(place["name"]) == 1)
        return place[0] if is_latex else value_of(place)

    def replace(match: re.Match[str]) -> str:
        return re.sub(_PLACE, in_maths, match[0]) if match["maths"] else value_of(match)

    return Markup(_MATHS_OR_PLACE.sub(replace, cleandoc(template)))


def say(template: str, /, **values: object) -> None:
    """Show a passage of Markdown, filled in as by :func:`fill` unless it has been."""
    emit(Markdown(template if isinstance(template, Markup) else fill(template, **values)))


def linked(text: str, address: str | None) -> Markup:
    """Text that links to a web address, if one is known."""
    shown = escape(text)
    return Markup(f'<a href="{html.escape(address)}">{shown}</a>') if address else shown


def agreeing(number: Figure | int, one: str, many: str) -> Markup:
    """A count and the words that agree with it.

    >>> agreeing(1, "differs", "differ"), agreeing(2, "differs", "differ")
    ('1 differs', '2 differ')
    """
    value = number.value if isinstance(number, Figure) else number
    return fill("{number} {words}", number=number, words=one if value == 1 else many)


def listing(items: Iterable[object], last: str = "and") -> Markup:
    """Items as a phrase.

    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    words = [inline(item) for item in items]
    return Markup(f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])))


def sentences(parts: Iterable[object]) -> Markup:
    """Sentences as one passage. Those that are None, False or empty are left out."""
    return Markup(" ".join(inline(part) for part in parts if part))


def bullets(items: Iterable[object]) -> Markup:
    """Items as a list."""
    return Markup("\n".join(f"- {inline(item)}" for item in items))


def equations(*lines: Sequence[object]) -> Markup:
    """Displayed equations, a line each. A side is LaTeX of ours, or a SymPy expression."""
    sides = ([s if isinstance(s, str) else latex(s) for s in line] for line in lines)
    body = r" \\ ".join(f"{first} &= {' = '.join(rest)}" for first, *rest in sides)
    return Markup(f"\n\n$$\n\\begin{{aligned}} {body} \\end{{aligned}}\n$$\n\n")


def latex(expression: object) -> Markup:
    """A SymPy expression, with 1 − R where SymPy would write −(R − 1)."""
    import sympy

    formula = sympy.sympify(expression)
    chances = (x for x in formula.free_symbols if x.name in ("R", "B"))
    flips = {x - 1: -sympy.Symbol(rf"\left(1 - {x}\right)") for x in chances}
    return Markup(sympy.latex(formula.xreplace(flips), ln_notation=True))


def missing(what: str, /, **values: object) -> None:
    """Say, in place of a section's evidence, what this run lacks."""
    say(box("notice", fill("**Not in this run.** {what}", what=fill(what, **values))))


def box(kind: str, markdown: Markup) -> Markup:
    """A passage set apart: a ``notice``, or another class that the book's style sheet has."""
    return Markup(f'<div class="{kind}">\n\n{markdown}\n\n</div>')
