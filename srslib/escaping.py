"""Text from an input, written so that it stays text. ``markdown.escape`` is the third such."""

import re

from pylatexenc.latexencode import unicode_to_latex


def latex(plain: str) -> str:
    r"""In ASCII. A sign that LaTeX has no command for is written as its code point.

    >>> print(latex("sched_penalties: 99%"))
    sched\_penalties: 99\%
    """
    return unicode_to_latex(plain, unknown_char_policy="unihex", unknown_char_warning=False)


def spreadsheet(text: str) -> str:
    """Text that a spreadsheet would run as a formula starts with a quote.

    >>> spreadsheet("=1+1"), spreadsheet("SM-2")
    ("'=1+1", 'SM-2')
    """
    return f"'{text}" if re.match(r"\s*[-+=@]|[\t\r]", text) else text
