"""Simulated workload: how many reviews FSRS saves over SM-2."""
