"""Simulated learners, whose true recall is known as a real learner's never is."""

from srslib.simulation.learner import (
    DIFFICULTY_EFFECT,
    forecasters,
    modelled_recall,
    simulate_learner,
)

__all__ = ["DIFFICULTY_EFFECT", "forecasters", "modelled_recall", "simulate_learner"]
