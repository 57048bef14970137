"""The book's colours. A model has the same one in every chart."""

import re
import zlib
from collections.abc import Sequence

from srslib.spelling import key

# Okabe and Ito's colours for colour-blind readers, shifted to show on light and dark alike.
BLUE, ORANGE, GREEN, RED = "#2f86c9", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, GREY = "#cc79a7", "#56b4e9", "#8a8f98"
PURPLE, OLIVE, BROWN = "#8f6fd6", "#a8a117", "#a0693d"
PALETTE = [BLUE, ORANGE, GREEN, RED, PINK, SKY, GREY, PURPLE, OLIVE, BROWN]
EMPTY = "#a9adb4"
"""Of a heat map's cell that has no value."""

_NAMES = {
    BLUE: ["FSRS-5"],
    SKY: ["FSRS-5 default param.", "FSRS-5 default", "FSRS-5 defaults", "FSRS-5-dry-run"],
    GREEN: ["FSRS-6", "FSRS-6 fitted"],
    "#5fc9a0": [f"FSRS-6 default{end}" for end in ("", "s", " param.", " parameters")],
    PURPLE: ["FSRS-7"],
    ORANGE: ["SM-2"],
    BROWN: ["SM-2 calibrated"],
    OLIVE: ["SM-2 trainable"],
    RED: ["Anki-SM-2", "Anki default param.", "Anki-default", "Anki-dry-run"],
    PINK: ["Anki-SM-2 trainable", "Anki"],
    "#e8697d": ["Anki calibrated", "Anki SM-2 calibrated"],
    "#c04fc0": ["SM-17"],
    GREY: ["AVG"],
    "#5f7f95": ["MOVING-AVG"],
}
_OF_MODEL = {key(name): colour for colour, names in _NAMES.items() for name in names}
_FOR_OTHER_MODELS = ["#17a2b8", "#6b9e23", "#5a66e0", "#d1407a", "#c99a6b", "#3d8f86", "#b48be0"]
_FAMILY = re.compile(r"fsrs|sm\d|anki|hlr|leitner|dash|gru|lstm|rwkv|actr|ebisu")


def colours_of(labels: Sequence[object]) -> list[str]:
    """A colour for each series of a chart.

    A model that the book often draws has its own. Another model's follows from its name, unless
    the chart has that colour already. Any other series takes the palette's next free colour.

    >>> colours_of(["observed", "SM2", "FSRS-5 †"]) == [GREEN, ORANGE, BLUE]
    True
    """
    names = [key(str(label)) for label in labels]
    colours = [_OF_MODEL.get(name, "") for name in names]
    colours = [colour * (colour not in colours[:place]) for place, colour in enumerate(colours)]
    for place, name in enumerate(names):
        if colours[place]:
            continue
        choices = PALETTE + _FOR_OTHER_MODELS
        if _FAMILY.match(name):
            turn = zlib.crc32(name.encode()) % len(_FOR_OTHER_MODELS)
            choices = _FOR_OTHER_MODELS[turn:] + _FOR_OTHER_MODELS[:turn] + PALETTE
        colours[place] = min(choices, key=colours.count)
    return colours
