"""Cross-comparison on a simulated learner whose true recall is known."""

from functools import cache

import numpy as np
import pandas as pd

from srslib import metrics
from srslib.arrays import Floats
from srslib.metrics._bins import referee_bins
from srslib.once import once
from srslib.theory import learner
from srslib.theory.derivations.cross import CYCLE, TRUTH
from srslib.theory.learner import ADVERSARY, PERFECT, Learner

SEED, REVIEWS = 3, 200_000


@cache
def field() -> tuple[Learner, dict[str, Floats]]:
    one = learner.simulate(REVIEWS, SEED)
    return one, learner.forecasters(one, SEED)


def curves() -> pd.DataFrame:
    one, bets = field()
    return pd.concat(
        metrics.bias_curve(one.recalled, bets[player], bets[referee]).assign(
            player=player, referee=referee
        )
        for player in bets
        for referee in bets
    )


def tournament() -> pd.DataFrame:
    one, bets = field()
    return metrics.cross_comparison(one.recalled, bets)


def against_others(matrix: pd.DataFrame) -> pd.DataFrame:
    """A tournament without the cells in which a forecaster referees itself."""
    return matrix.mask(np.eye(len(matrix), dtype=bool))


@once
def standings() -> pd.DataFrame:
    """Everyone's scores once an adversary joins, which plays against these very referees."""
    one, honest = field()
    bets = honest | {ADVERSARY: learner.adversary(one.recalled, list(honest.values()))}
    plain, plus = (
        against_others(metrics.cross_comparison(one.recalled, bets, version=version))[list(honest)]
        for version in ("weighted", "plus")
    )
    return pd.DataFrame(
        {
            "Universal metric": plain.mean(axis=1),
            "UM+, worst": plus.max(axis=1),
            "Log loss": {name: metrics.log_loss(one.recalled, b) for name, b in bets.items()},
            "Brier score": {name: metrics.brier_score(one.recalled, b) for name, b in bets.items()},
        }
    )


def cycle() -> pd.DataFrame:
    """The constructed cycle, on random outcomes."""
    reviews = 3 * REVIEWS
    outcomes = np.random.default_rng(SEED).random(reviews) < float(TRUTH)
    bets = {name: np.tile(np.array(own, dtype=float), REVIEWS) for name, own in CYCLE.items()}
    return metrics.cross_comparison(outcomes, bets)


def floor(truth: Floats) -> float:
    """The root of a perfect forecaster's expected squared metric, as its own referee."""
    variance = pd.Series(truth * (1 - truth)).groupby(referee_bins(truth)).mean()
    return float(np.sqrt(variance.sum() / len(truth)))


@once
def noise(trials: int = 200) -> pd.DataFrame:
    """What a perfect forecaster scores on logs of several sizes, by formula and by drawing."""
    random, rows = np.random.default_rng(SEED), []
    for reviews in (100, 300, 1000, 3000, 10_000, 30_000):
        truth = random.choice(field()[0].truth, reviews)
        draws = (random.random(reviews) < truth for _ in range(trials))
        scores = [metrics.universal_metric(outcomes, truth, truth) for outcomes in draws]
        rows.append((reviews, floor(truth), np.sqrt(np.mean(np.square(scores)))))
    return pd.DataFrame(rows, columns=["reviews", "formula", "simulated"])


def fixed_referee(referee: str) -> pd.Series:
    """Everyone's score under one referee, and that of a player who only learns its bins' means."""
    one, bets = field()
    parrot = pd.Series(bets[PERFECT]).groupby(referee_bins(bets[referee])).transform("mean")
    players = bets | {"Parrot": parrot.to_numpy()}
    return pd.Series(
        {n: metrics.universal_metric(one.recalled, b, bets[referee]) for n, b in players.items()}
    )
