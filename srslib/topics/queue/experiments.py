"""The experiments on the Leitner queue network. Rates here are per hour."""

from dataclasses import dataclass, replace

import pandas as pd
from msgspec.structs import astuple

from srslib.errors import InputError
from srslib.once import once
from srslib.stats.seeds import over_seeds
from srslib.topics.queue.network import Network, optimum, simulate

HOUR = 3600
LEARNER = Network(difficulty=0.01, budget=0.2)
LONG_HOURS = 20
"""The length of a second, longer study of the same learner."""
VARIED = {"budget": (0.1, 0.2, 0.3, 0.4, 0.5), "difficulty": (0.001, 0.003, 0.01, 0.03, 0.1)}
NEAR_BEST = tuple(step / 20 for step in range(8, 25))
"""The loads among which a best rate is sought: multiples of the approximation's best."""
LIGHT, HEAVY = (0.1, 0.2, 0.3), (1.4, 1.6, 1.8, 2.0)


@dataclass(frozen=True)
class Settings:
    learner: Network = LEARNER
    hours: int = 10
    seeds: int = 8

    def __post_init__(self) -> None:
        if self.hours <= 0 or self.seeds < 2:
            raise InputError(f"needs more than 0 hours and at least 2 seeds: {self}")


DEFAULT = Settings()


@once
def sweep(settings: Settings, loads: tuple[float, ...] = NEAR_BEST) -> pd.DataFrame:
    """Items mastered an hour at each load, with a 99% interval over seeds.

    Reviews are always shared among the decks as they are at the approximation's best rate.
    """
    learner, duration = settings.learner, settings.hours * HOUR
    best, rows = optimum(learner), []
    for load in loads:
        plan = best._replace(arrival=load * best.arrival)
        counts = (simulate(learner, plan, duration, seed) for seed in range(settings.seeds))
        mastered = over_seeds([count / settings.hours for count in counts])
        rows.append((load, HOUR * plan.arrival, *astuple(mastered)))
    return pd.DataFrame(rows, columns=["load", "arrival", "mastered", "low", "high"])


def peak(settings: Settings) -> pd.Series:
    """The row of the sweep at which most items are mastered."""
    return sweep(settings).nlargest(1, "mastered").iloc[0]


@once
def best_rates(settings: Settings, varied: str) -> pd.DataFrame:
    """A row for each value of one of ``VARIED``.

    ``located`` is false if the best load was at an end of those tried, so may lie beyond.
    """
    rows = []
    for value in VARIED[varied]:
        learner = replace(settings.learner, **{varied: value})
        best, simulated = optimum(learner), peak(replace(settings, learner=learner))
        rows.append(
            {
                "budget": HOUR * learner.budget,
                "difficulty": learner.difficulty,
                "approximation": HOUR * best.arrival,
                "simulation": simulated.arrival,
                "located": min(NEAR_BEST) < simulated.load < max(NEAR_BEST),
                "shares": best.shares,
            }
        )
    return pd.DataFrame(rows)
