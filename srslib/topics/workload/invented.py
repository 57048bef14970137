"""The saving on a few fixed memories, two of which owe nothing to FSRS."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from msgspec.structs import astuple

from srslib.arrays import Floats, Ints
from srslib.errors import InputError
from srslib.once import once
from srslib.schedulers import AGAIN, FSRS5, FSRS6, HARD, Scheduler
from srslib.schedulers.fsrs import FSRS
from srslib.stats.seeds import over_seeds
from srslib.topics.workload.matching import RETENTIONS, RIVALS, SWITCH_AT, VERSIONS, fewest_reviews
from srslib.topics.workload.study import BUTTONS, KNOWN_AT_FIRST, Learners, Outcome, simulate

STRETCHES = (0.5, 0.7, 1.0, 1.4, 2.0, 3.0)
DESIRED = (0.6, 0.7, 0.75, 0.8, 0.83, 0.86, 0.88, 0.9, 0.915, 0.93, 0.945, 0.96, 0.97, 0.98)


@dataclass(frozen=True)
class Settings:
    cards: int = 1000
    days: int = 1095
    seeds: int = 10

    def __post_init__(self) -> None:
        if self.cards < 1 or self.days < 30 or self.seeds < 2:
            raise InputError(f"needs at least 1 card, 30 days and 2 seeds: {self}")


DEFAULT = Settings()


@dataclass(frozen=True, eq=False)
class ExponentialMemory:
    """Exponential forgetting. The state is the days to 90%, and the card's own ease.

    A recall multiplies the days by ``1 + ease * gain``; with ``spacing``, the gain is in
    proportion to how much had been forgotten, up to twice that at 90%. A lapse leaves the
    share ``kept`` of them.
    """

    gain: float
    kept: float
    spacing: bool
    ease: Floats | float = 1.0

    def start(self, rating: Ints) -> Floats:
        days = self.ease * np.where(rating == AGAIN, 1.0, 3.0)
        return np.column_stack(np.broadcast_arrays(days, self.ease))

    def step(self, state: Floats, elapsed: Floats, rating: Ints) -> Floats:
        days, ease = state.T
        effort = np.minimum((1 - self.recall(state, elapsed)) / 0.1, 2) if self.spacing else 1
        grown = days * (1 + ease * self.gain * effort)
        days = np.where(rating == AGAIN, np.maximum(days * self.kept, ease), grown)
        return np.column_stack([np.minimum(days, 1e6), ease])

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return 0.9 ** (elapsed / state[:, 0])


class Subject(NamedTuple):
    """A memory, and the versions of FSRS that schedule it with their default parameters."""

    name: str
    memory: FSRS | ExponentialMemory
    versions: tuple[str, ...] = ("FSRS-6", "FSRS-5")
    buttons: int = 2


SUBJECTS = {
    "fsrs-5-2-buttons": Subject("FSRS-5, 2 buttons", FSRS5(), ("FSRS-5",)),
    "fsrs-2-buttons": Subject("FSRS-6, 2 buttons", FSRS6(), ("FSRS-6",)),
    "fsrs-4-buttons": Subject("FSRS-6, 4 buttons", FSRS6(), ("FSRS-6",), buttons=4),
    "spacing": Subject("Spacing", ExponentialMemory(gain=1.5, kept=0.3, spacing=True)),
    "counting": Subject("Counting", ExponentialMemory(gain=1.2, kept=0.1, spacing=False)),
}
"""By their word in a figure's id."""


def run(
    scheduler: Scheduler, subject: Subject, settings: Settings = DEFAULT, stretch: float = 1.0
) -> Outcome:
    """One value for each seed."""
    random = np.random.default_rng(0)
    hard, good, _ = np.cumsum(BUTTONS[subject.buttons])

    def answer(cards: Ints, chance: Floats | float) -> Ints:
        button, luck = random.random((2, len(cards)))
        return np.where(luck < chance, HARD + (button >= hard) + (button >= good), AGAIN)

    first = answer(np.arange(settings.seeds * settings.cards), KNOWN_AT_FIRST)
    memory, ease = subject.memory, np.exp(0.3 * random.standard_normal(len(first)))
    if isinstance(memory, ExponentialMemory):
        memory = replace(memory, ease=ease)
    learners = Learners(first.reshape(settings.seeds, -1), answer, np.zeros(settings.seeds, bool))
    return simulate(scheduler, memory, learners, settings.days, stretch)


@once
def runs(settings: Settings = DEFAULT) -> pd.DataFrame:
    """A row for each subject, scheduler, setting and seed."""
    tables = []
    for word, subject in SUBJECTS.items():
        outcomes = {
            (version, level): run(VERSIONS[version](level), subject, settings)
            for version in subject.versions
            for level in DESIRED
        } | {
            (name, stretch): run(rival.scheduler, subject, settings, stretch)
            for name, rival in RIVALS.items()
            for stretch in STRETCHES
        }
        tables += [
            pd.DataFrame(outcome._asdict()).assign(
                subject=word, scheduler=scheduler, setting=setting, seed=range(settings.seeds)
            )
            for (scheduler, setting), outcome in outcomes.items()
        ]
    return pd.concat(tables)


def savings(table: pd.DataFrame) -> pd.DataFrame:
    """The share of a rival's reviews that FSRS saves, and the retention that the rival achieved.

    ``match`` is a meaning of retention, or "switch" for FSRS at 90% whatever it achieves. Where
    FSRS never reaches the rival's retention, there is no row.
    """
    is_fsrs, rows = table.scheduler.isin(VERSIONS), []
    for (word, version), points in table[is_fsrs].groupby(["subject", "scheduler"], sort=False):
        curve = points.pivot(index="setting", columns="seed", values=["reviews", *RETENTIONS])
        rivals = table[~is_fsrs & (table.subject == word)]
        for (name, stretch), rival in rivals.groupby(["scheduler", "setting"], sort=False):
            needed = {
                match: fewest_reviews(
                    rival[match].to_numpy(), curve[match].to_numpy(), curve.reviews.to_numpy()
                )
                for match in RETENTIONS
            } | {"switch": curve.reviews.loc[SWITCH_AT].to_numpy()}
            for match, cost in needed.items():
                if np.isfinite(cost).all():
                    saved = astuple(over_seeds(1 - cost / rival.reviews.to_numpy()))
                    level = rival.get(match, rival.at_review).mean()
                    rows.append((word, version, name, stretch, match, level, *saved))
    columns = ["subject", "version", "rival", "stretch", "match", "retention"]
    return pd.DataFrame(rows, columns=[*columns, "saving", "low", "high"])
