"""Numbers that can be cited, and the claims that they bear on."""

from srslib.citing.claims import Claim, Ruling, Verdict, claim
from srslib.citing.model import Basis, Figure, Input, citable

__all__ = ["Basis", "Claim", "Figure", "Input", "Ruling", "Verdict", "citable", "claim"]
