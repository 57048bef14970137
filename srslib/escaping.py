"""Text from an input, written so that it stays text. ``markdown.escape`` is the third such."""

import re

_LATEX = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "&%$#_"},
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "±": r"$\pm$",
        "×": r"$\times$",
        "÷": r"$\div$",
        "²": "$^2$",
        "↑": r"$\uparrow$",
        "↓": r"$\downarrow$",
        "θ": r"$\theta$",
    }
)


def latex(plain: str) -> str:
    r"""
    >>> print(latex("sched_penalties: 99%"))
    sched\_penalties: 99\%
    """
    return plain.translate(_LATEX)


def spreadsheet(text: str) -> str:
    """Text that a spreadsheet would run as a formula starts with a quote.

    >>> spreadsheet("=1+1"), spreadsheet("SM-2")
    ("'=1+1", 'SM-2')
    """
    return f"'{text}" if re.match(r"\s*[-+=@]|[\t\r]", text) else text
