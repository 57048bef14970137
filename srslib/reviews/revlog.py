"""What the rows of Anki's ``revlog`` table mean, in a collection or saved as CSV."""

import numpy as np
import pandas as pd

from srslib.reviews.log import EARLIEST, LATEST, Kind

COLUMNS = ("cid", "id", "ease", "type", "factor")
LAST_INTERVAL = "lastivl"
"""A further column, which only the v1 scheduler's rows need."""
_LEARNING, _RELEARNING, _FILTERED, _MANUAL, _RESCHEDULED = 0, 2, 3, 4, 5
THREE_BUTTONS = (
    "This collection is on Anki's old v1 scheduler, whose learning steps have no Hard button. "
    "Their second and third buttons were read as Good and Easy, as Anki's own upgrade does."
)


def entries(table: pd.DataFrame) -> pd.DataFrame:
    """The entries of a :class:`Log`. A factor of 0 marks a reset or cramming only by its type."""
    manual, no_factor = table.type >= _MANUAL, table.factor == 0
    kind = np.select(
        [
            (table.type == _MANUAL) & no_factor,
            manual | ~table.ease.between(1, 4) | ~table.id.between(EARLIEST, LATEST),
            (table.type == _FILTERED) & no_factor,
        ],
        [Kind.RESET, Kind.MANUAL, Kind.CRAMMING],
        Kind.ANSWER,
    )
    # A card can be in a filtered deck at any stage, so such a row does not tell the stage.
    learning = (table.type == _LEARNING).astype(float).mask(table.type == _FILTERED)
    columns = {"card": table.cid, "time": table.id, "rating": table.ease}
    return pd.DataFrame(columns | {"kind": kind, "learning": learning})


def with_four_buttons(table: pd.DataFrame) -> pd.DataFrame:
    """Renumber the v1 scheduler's learning steps, whose buttons were Again, Good and Easy."""
    return table.assign(ease=table.ease + (_is_step(table) & table.ease.isin([2, 3])))


def may_have_three_buttons(table: pd.DataFrame) -> bool:
    """Whether steps used the second button, and nothing shows that a later scheduler wrote them."""
    pressed = set(table.ease[_is_step(table)])
    return 2 in pressed and 4 not in pressed and not (table.type == _RESCHEDULED).any()


def may_hide_steps(table: pd.DataFrame) -> bool:
    """Whether the table lacks what tells a v1 step in a filtered deck from a review there."""
    return LAST_INTERVAL not in table and bool((table.type == _FILTERED).any())


def _is_step(table: pd.DataFrame) -> pd.Series:
    """In a filtered deck a step has that deck's type, but follows a wait in (negative) seconds."""
    after_seconds = table.get(LAST_INTERVAL, 0) < 0
    return table.type.isin([_LEARNING, _RELEARNING]) | ((table.type == _FILTERED) & after_seconds)
