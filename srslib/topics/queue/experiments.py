"""The three experiments on the Leitner queue network."""

import numpy as np
import pandas as pd
from msgspec.structs import astuple

from srslib.once import once
from srslib.stats.seeds import over_seeds
from srslib.topics.queue import events
from srslib.topics.queue.flow import Network, balance, optimum

HOUR, SEEDS = 3600, 8
LEARNER = Network(difficulty=0.01, budget=0.2)
SPANS = (2, 20)
"""Hours of study."""
BUDGETS = (0.1, 0.2, 0.3, 0.4, 0.5)
DIFFICULTIES = (0.001, 0.003, 0.01, 0.03, 0.1)


def sweep(network: Network, loads: np.ndarray, spans: tuple[int, ...]) -> pd.DataFrame:
    """Items mastered an hour, at arrival rates that are multiples of the approximation's best.

    Reviews are always shared among the decks as they are at that best rate.
    """
    best, rows = optimum(network), []
    for load in loads:
        arrival = load * best.arrival
        trials = [
            events.run(network, arrival, best.shares, max(spans) * HOUR, s) for s in range(SEEDS)
        ]
        for hours in spans:
            found = over_seeds([HOUR * trial.throughput(hours * HOUR) for trial in trials])
            rows.append((load, HOUR * arrival, hours, *astuple(found)))
    return pd.DataFrame(rows, columns=["load", "arrival", "hours", "mastered", "low", "high"])


@once
def collapse() -> pd.DataFrame:
    return sweep(LEARNER, np.arange(1, 21) / 10, SPANS)


def _best_rates(networks: list[Network]) -> pd.DataFrame:
    rows = []
    for network in networks:
        best, trials = optimum(network), sweep(network, np.arange(8, 25) / 20, (10,))
        rows.append(
            {
                "budget": HOUR * network.budget,
                "difficulty": network.difficulty,
                "approximation": HOUR * best.arrival,
                "simulation": trials.arrival[trials.mastered.idxmax()],
                **{f"deck {k}": share for k, share in enumerate(best.shares, 1)},
            }
        )
    return pd.DataFrame(rows)


@once
def by_budget() -> pd.DataFrame:
    return _best_rates([Network(LEARNER.difficulty, budget) for budget in BUDGETS])


@once
def by_difficulty() -> pd.DataFrame:
    return _best_rates([Network(difficulty, LEARNER.budget) for difficulty in DIFFICULTIES])


@once
def decks(load: float = 0.4, hours: int = 100) -> pd.DataFrame:
    """Each deck's reviews an hour and share recalled, by approximation and by simulation."""
    best = optimum(LEARNER)
    steady = balance(LEARNER, load * best.arrival, best.shares)
    assert steady, "a load below 1 has a steady state"
    run = events.run(LEARNER, steady.arrival, best.shares, hours * HOUR, seed=0)
    return pd.DataFrame(
        {
            "Deck": range(1, LEARNER.decks + 1),
            "Reviews, approximated": HOUR * steady.used,
            "Reviews, simulated": np.array(run.reviews) / hours,
            "Recall, approximated": steady.recall,
            "Recall, simulated": 1 - np.array(run.lapses) / run.reviews,
        }
    )
