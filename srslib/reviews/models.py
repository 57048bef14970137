"""The models that are scored on a log."""

from srslib import schedulers
from srslib.reviews.record import ANKI, CALIBRATED_ANKI, DUOLINGO_HLR, FITTED_FSRS, FSRS, HLR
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
    FITTED_FSRS: schedulers.FittedFSRS(),
    "SM-2, calibrated": schedulers.Calibrated(schedulers.SM2()),
    CALIBRATED_ANKI: schedulers.Calibrated(schedulers.AnkiSM2()),
}
"""These are also the referees of the universal metric."""
VARIANTS: dict[str, Model] = {
    "HLR, no half-life term": schedulers.HalfLifeRegression(alpha=0.0),
    "HLR, no half-life term or L2": schedulers.HalfLifeRegression(alpha=0.0, l2=0.0),
}
