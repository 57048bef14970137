"""Simulated learners, whose true recall is known as a real learner's never is.

There are three kinds: one learner's reviews, on which to try a metric; studies under a scheduler,
which count the work that it gives; and the Leitner queue network.
"""

from srslib.simulation.learner import (
    DIFFICULTY_EFFECT,
    forecasters,
    modelled_recall,
    simulate_learner,
)
from srslib.simulation.queue import approximate_queue, simulate_queue
from srslib.simulation.studying import study
from srslib.simulation.workload import compare_workloads, fewest_reviews

__all__ = [
    "DIFFICULTY_EFFECT",
    "approximate_queue",
    "compare_workloads",
    "fewest_reviews",
    "forecasters",
    "modelled_recall",
    "simulate_learner",
    "simulate_queue",
    "study",
]
