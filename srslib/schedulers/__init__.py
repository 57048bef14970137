"""The systems of the survey, each a :class:`Model` that forecasts recall.

Those that also choose intervals are a :class:`Scheduler`, which steps many cards at once.
Ratings are Anki's: 1 Again, 2 Hard, 3 Good, 4 Easy. Again is a lapse. Times are in days.

>>> import numpy as np
>>> sm2, good = SM2(), np.array([GOOD])
>>> state = sm2.start(good)
>>> state = sm2.step(state, sm2.interval(state), good)
>>> sm2.interval(state), sm2.recall(state, np.array([6.0]))
(array([6.]), array([0.9]))
"""

from srslib.schedulers.anki import AnkiSM2, BenchmarkAnki
from srslib.schedulers.average import Average, MovingAverage
from srslib.schedulers.base import AGAIN, EASY, GOOD, HARD, History, Model, Scheduler, Training
from srslib.schedulers.converter import ASSUMED_RECALL, Calibrated
from srslib.schedulers.ebbinghaus import Ebbinghaus
from srslib.schedulers.fsrs import FSRS5, FSRS6
from srslib.schedulers.fsrs_fitted import FittedFSRS
from srslib.schedulers.hlr import HalfLifeByLogLoss, HalfLifeRegression
from srslib.schedulers.leitner import Leitner, boxes
from srslib.schedulers.pimsleur import Pimsleur
from srslib.schedulers.sm2 import SM2

__all__ = [
    "AGAIN",
    "ASSUMED_RECALL",
    "EASY",
    "FSRS5",
    "FSRS6",
    "GOOD",
    "HARD",
    "SM2",
    "AnkiSM2",
    "Average",
    "BenchmarkAnki",
    "Calibrated",
    "Ebbinghaus",
    "FittedFSRS",
    "HalfLifeByLogLoss",
    "HalfLifeRegression",
    "History",
    "Leitner",
    "Model",
    "MovingAverage",
    "Pimsleur",
    "Scheduler",
    "Training",
    "boxes",
]
