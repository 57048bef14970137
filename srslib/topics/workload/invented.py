"""How many reviews each scheduler asks for, and the retention that it achieves.

With no daily limit, cards do not affect each other. So all cards of all seeds take their first
review together, then their second, until each one's next review falls past the end.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from msgspec.structs import astuple
from scipy.special import logit

from srslib.arrays import Floats, Ints
from srslib.once import once
from srslib.schedulers import AGAIN, EASY, FSRS6, GOOD, HARD, SM2, AnkiSM2, Scheduler
from srslib.schedulers.base import whole_days
from srslib.stats.seeds import over_seeds
from srslib.topics.workload.memory import MEMORIES, Memory

DAYS, CARDS, SEEDS, KNOWN_AT_FIRST = 1095, 1000, 10, 0.75
FSRS = "FSRS-6"
RIVALS: dict[str, Scheduler] = {"SM-2": SM2(), "Anki SM-2": AnkiSM2()}
STRETCHES = (0.5, 0.7, 1.0, 1.4, 2.0, 3.0)
DESIRED = (0.6, 0.7, 0.75, 0.8, 0.83, 0.86, 0.88, 0.9, 0.915, 0.93, 0.945, 0.96, 0.97, 0.98)
RETENTIONS = {"at_review": "at review", "over_time": "over time"}
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)


@dataclass(frozen=True)
class Outcome:
    """One value for each seed."""

    reviews: Floats
    """Per card."""
    at_review: Floats
    """The mean chance of recall when a card comes up."""
    over_time: Floats
    """The mean chance of recall over every day of every card's life."""


def simulate(
    scheduler: Scheduler, memory: Memory, stretch: float = 1.0, cards: int = CARDS, seed: int = 0
) -> Outcome:
    """Cards are added evenly over the period. ``stretch`` scales every interval, unknown to the
    scheduler, as a way to move a retention that SM-2 has no setting for.
    """
    random = np.random.default_rng(seed)
    run = np.repeat(np.arange(SEEDS), cards)
    left = np.tile(DAYS - np.arange(cards) * DAYS // cards, SEEDS).astype(float)
    life = np.bincount(run, left)

    def answers(chance: Floats) -> Ints:
        pressed = random.choice([HARD, GOOD, EASY], len(chance), p=memory.buttons)
        return np.where(random.random(len(chance)) < chance, pressed, AGAIN)

    rating = answers(np.full(len(run), KNOWN_AT_FIRST))
    belief, truth = scheduler.start(rating), memory.start(rating, random.standard_normal(len(run)))
    reviews, recalled, known = np.zeros((3, SEEDS))
    while len(run):
        planned = scheduler.interval(belief)
        wait = whole_days(stretch * planned)
        span = np.minimum(wait, left)
        heights = np.array([memory.recall(truth, span * (1 + node) / 2) for node in _NODES])
        known += np.bincount(run, span * (_WEIGHTS @ heights) / 2, SEEDS)
        due = wait <= left
        run, left, planned, wait = run[due], (left - wait)[due], planned[due], wait[due]
        chance = memory.recall(truth[due], wait)
        rating = answers(chance)
        reviews += np.bincount(run, minlength=SEEDS)
        recalled += np.bincount(run, chance, SEEDS)
        belief = scheduler.step(belief[due], planned, rating)
        truth = memory.step(truth[due], wait, rating)
    return Outcome(reviews / cards, recalled / reviews, known / life)


@once
def runs() -> pd.DataFrame:
    """A row for each memory, scheduler, setting and seed."""
    setups: list[tuple[str, float, Scheduler, float]] = [(FSRS, r, FSRS6(r), 1.0) for r in DESIRED]
    setups += [(name, s, rival, s) for name, rival in RIVALS.items() for s in STRETCHES]
    return pd.concat(
        pd.DataFrame(vars(simulate(scheduler, memory, stretch))).assign(
            memory=kind, scheduler=name, setting=setting, seed=range(SEEDS)
        )
        for kind, memory in MEMORIES.items()
        for name, setting, scheduler, stretch in setups
    )


def reviews_at(retention: float, retentions: Floats, reviews: Floats) -> float:
    """Read a workload off a curve, log against logit. Outside the curve it is NaN."""
    order = np.argsort(retentions)
    line = logit(retentions[order]), np.log(reviews[order])
    return float(np.exp(np.interp(logit(retention), *line, left=np.nan, right=np.nan)))


def at_defaults(table: pd.DataFrame) -> pd.DataFrame:
    """The saving of FSRS asked for 90% over each rival as it comes, whatever they achieve."""
    fsrs = table[(table.scheduler == FSRS) & (table.setting == 0.9)].set_index("memory")
    rivals = table[(table.scheduler != FSRS) & (table.setting == 1)]
    rows = []
    for (memory, rival), own in rivals.groupby(["memory", "scheduler"], sort=False):
        saved = over_seeds(1 - fsrs.reviews[memory].to_numpy() / own.reviews.to_numpy())
        rows.append(
            (memory, rival, own.at_review.mean(), fsrs.at_review[memory].mean(), *astuple(saved))
        )
    return pd.DataFrame(rows, columns=["memory", "rival", "own", "fsrs", "saving", "low", "high"])


def savings(table: pd.DataFrame) -> pd.DataFrame:
    """The share of a rival's reviews that FSRS saves, at the retention that the rival achieved."""
    curves = dict(list(table[table.scheduler == FSRS].groupby(["memory", "seed"])))
    rows = []
    rivals = table[table.scheduler != FSRS].groupby(["memory", "scheduler", "setting"], sort=False)
    for (memory, rival, stretch), own in rivals:
        for kind in RETENTIONS:
            needed = [
                reviews_at(level, *curves[memory, seed][[kind, "reviews"]].to_numpy().T)
                for seed, level in zip(own.seed, own[kind], strict=True)
            ]
            saved = over_seeds(1 - np.array(needed) / own.reviews.to_numpy())
            rows.append((memory, rival, stretch, kind, own[kind].mean(), *astuple(saved)))
    columns = ["memory", "rival", "stretch", "kind", "retention", "saving", "low", "high"]
    return pd.DataFrame(rows, columns=columns)
