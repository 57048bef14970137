"""Sentences that the run fills in. Text from an input stays text."""

import html
import re
from collections.abc import Iterable, Sequence
from inspect import cleandoc

from IPython.display import Markdown, display
from msgspec import structs

from srslib.citing.model import Figure, signed
from srslib.markdown import escape


class Markup(str):
    """Markup that we wrote ourselves, and that is therefore not escaped."""


class _Trial(Figure):
    """A figure from other settings than the book's. Its id would cite another number."""


def citable_if(default_settings: bool, figures: dict[str, Figure]) -> dict[str, Figure]:
    """The figures of a simulation. From a reader's own settings they link to no citation."""
    if default_settings:
        return figures
    words = "With these settings the numbers have no citations, and the comments may not fit them."
    say(box("notice", fill(words)))
    return {name: _Trial(**structs.asdict(figure)) for name, figure in figures.items()}


def figure_link(figure: Figure, text: str | None = None) -> str:
    """HTML for a figure's value, linked to its citation. A dagger marks one with a caveat."""
    shown = html.escape(figure.text if text is None else text)
    if isinstance(figure, _Trial):
        return shown
    link = f'<a class="figure-link" href="figures.html#{figure.id}"'
    if figure.caveats:
        return f'{link} title="{html.escape(" ".join(figure.caveats))}">{shown}<sup>†</sup></a>'
    return f"{link}>{shown}</a>"


def _inline(value: object, spec: str = "") -> str:
    if isinstance(value, Markup):
        return value
    if isinstance(value, Figure):
        return figure_link(value, signed(value.value, spec) if spec else None)
    if isinstance(value, str):
        return escape(value)
    if isinstance(value, int | float) or hasattr(value, "dtype"):
        return signed(value, spec or ("," if isinstance(value, int) else ""))  # type: ignore[arg-type]
    return escape(format(value, spec))


def fill(template: str, /, **values: object) -> Markup:
    r"""Put values in place of ``{name}`` or ``{name:format}``, and leave other braces alone.

    >>> print(fill("{model} has {users} users: $x^{2}$", model="*A*", users=9999))
    \*A\* has 9,999 users: $x^{2}$
    """

    def replace(match: re.Match[str]) -> str:
        name, spec = match.group(1), match.group(2) or ""
        return _inline(values[name], spec) if name in values else match.group()

    return Markup(re.sub(r"\{(\w+)(?::([^{}]*))?\}", replace, cleandoc(template)))


def say(template: str, /, **values: object) -> None:
    """Show a passage of Markdown, filled in as by :func:`fill` unless it has been."""
    display(Markdown(template if isinstance(template, Markup) else fill(template, **values)))


def linked(text: str, address: str | None) -> Markup:
    """Text that links to a web address, if one is known."""
    return Markup(
        f'<a href="{html.escape(address)}">{escape(text)}</a>' if address else escape(text)
    )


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
    words = [_inline(item) for item in items]
    return Markup(f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])))


def bullets(items: Iterable[object]) -> Markup:
    return Markup("\n".join(f"- {_inline(item)}" for item in items))


def equations(*lines: Sequence[object]) -> Markup:
    """Displayed equations, a line each. A side is LaTeX of ours, or a SymPy expression."""
    sides = ([s if isinstance(s, str) else latex(s) for s in line] for line in lines)
    body = r" \\ ".join(f"{first} &= {' = '.join(rest)}" for first, *rest in sides)
    return Markup(f"\n\n$$\n\\begin{{aligned}} {body} \\end{{aligned}}\n$$\n\n")


def latex(expression: object) -> Markup:
    """A SymPy expression, with 1 − R where SymPy would write −(R − 1)."""
    import sympy

    found = sympy.sympify(expression)
    chances = (x for x in found.free_symbols if x.name in ("R", "B"))
    flips = {x - 1: -sympy.Symbol(rf"\left(1 - {x}\right)") for x in chances}
    return Markup(sympy.latex(found.xreplace(flips), ln_notation=True))


def missing(what: str, /, **values: object) -> None:
    """Say, in place of a section's evidence, what this run lacks."""
    say(box("notice", fill("**Not in this run.** {what}", what=fill(what, **values))))


def box(kind: str, markdown: Markup) -> Markup:
    """A passage set apart: a ``notice``, or another class that book.css styles."""
    return Markup(f'<div class="{kind}">\n\n{markdown}\n\n</div>')
