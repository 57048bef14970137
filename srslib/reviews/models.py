"""The models that are scored on a log."""

from srslib import schedulers
from srslib.reviews.record import ANKI, DUOLINGO_HLR, FSRS, HLR
from srslib.schedulers.base import Model

MODELS: dict[str, Model] = {
    FSRS: schedulers.FSRS6(),
    "SM-2": schedulers.SM2(),
    ANKI: schedulers.AnkiSM2(),
    DUOLINGO_HLR: schedulers.HalfLifeRegression(),
    "Ebbinghaus": schedulers.Ebbinghaus(),
    "Leitner": schedulers.Leitner(),
    "Pimsleur": schedulers.Pimsleur(),
    "AVG": schedulers.Average(),
    "MOVING-AVG": schedulers.MovingAverage(),
    HLR: schedulers.HalfLifeByLogLoss(),
}
VARIANTS: dict[str, Model] = {
    "HLR, no half-life term": schedulers.HalfLifeRegression(alpha=0.0),
    "HLR, no half-life term or L2": schedulers.HalfLifeRegression(alpha=0.0, l2=0.0),
}
