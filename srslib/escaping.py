"""Text from an input, written so that it stays text. ``markdown.escape`` is the third such."""

import functools
import re

from pylatexenc.latexencode import RULE_DICT, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

from srslib.terminal import one_line

# BibTeX counts braces even after a backslash.
_BRACES = {ord("{"): r"\textbraceleft", ord("}"): r"\textbraceright"}
_LATEX = UnicodeToLatexEncoder(
    conversion_rules=[UnicodeToLatexConversionRule(RULE_DICT, _BRACES), "defaults"],
    unknown_char_policy="unihex",
    unknown_char_warning=False,
)
_sign_in_latex = functools.cache(_LATEX.unicode_to_latex)


def latex(plain: str) -> str:
    r"""One line, in ASCII. A sign that LaTeX has no command for is written as its code point.

    >>> print(latex("sched_penalties: 99%"))
    sched\_penalties: 99\%
    """
    return re.sub(r"[^A-Za-z0-9 .,:;()/-]+", lambda run: _sign_in_latex(run[0]), one_line(plain))


def spreadsheet(text: str) -> str:
    """Text that a spreadsheet would run as a formula starts with a quote.

    >>> spreadsheet("=1+1"), spreadsheet("SM-2")
    ("'=1+1", 'SM-2')
    """
    return f"'{text}" if re.match(r"\s*[-+=@]|[\t\r]", text) else text
