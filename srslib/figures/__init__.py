"""Numbers that can be cited, and the claims that they bear on."""

from srslib.figures.claims import Claim, Ruling, Verdict, claim
from srslib.figures.model import Basis, Figure, Input, citable

__all__ = ["Basis", "Claim", "Figure", "Input", "Ruling", "Verdict", "citable", "claim"]
