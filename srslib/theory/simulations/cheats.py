"""Cheats against the perfect forecaster, on the same simulated reviews."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from srslib import metrics
from srslib.arrays import Floats
from srslib.theory import learner, penalties
from srslib.theory.learner import CONSTANT, PERFECT

SEED, REVIEWS = 2, 200_000
POPULATIONS = {"Uniform": (0.8,), "Mixed": (0.5, 0.95, 0.95)}
"""The chances of recall of equal groups. Both average 0.8."""
ALL_IN, ROUNDED, SHRUNK = "Always 0.999", "Nearer of 0.001, 0.999", "Truth ÷ 100"
AT_BET, AT_TRUTH = "E at the bet", "E at the truth"


def constant_bets() -> pd.DataFrame:
    """The squared penalty of constant bets, and of the perfect forecaster."""
    random, rows = np.random.default_rng(SEED), []
    for population, chances in POPULATIONS.items():
        truth = np.resize(chances, REVIEWS)
        outcomes = random.random(REVIEWS) < truth
        perfect = metrics.brier_score(outcomes, truth)
        for bet in np.arange(50, 101, 2) / 100:
            paid = metrics.brier_score(outcomes, np.full(REVIEWS, bet))
            rows.append((population, bet, paid, perfect))
    return pd.DataFrame(rows, columns=["population", "bet", "constant", "perfect"])


def hindsight_wins(population: str, reviews: int, trials: int = 2000) -> float:
    """How often a cheat that is told the sample's own average pays less than the truth does."""
    truth = np.resize(POPULATIONS[population], reviews)
    outcomes = np.random.default_rng(SEED).random((trials, reviews)) < truth
    bets = (outcomes.mean(axis=1, keepdims=True), truth)
    cheat, perfect = (penalties.penalty("Squared", outcomes, bet).mean(axis=1) for bet in bets)
    return float(np.mean(cheat < perfect - 1e-12))


@cache
def _players() -> tuple[Floats, dict[str, Floats]]:
    one = learner.simulate(REVIEWS, SEED)
    return one.recalled, {
        PERFECT: one.truth,
        CONSTANT: np.full(REVIEWS, one.truth.mean()),
        ALL_IN: np.full(REVIEWS, 0.999),
        ROUNDED: np.where(one.truth > 0.5, 0.999, 0.001),
        SHRUNK: one.truth / 100,
    }


@cache
def gamed() -> pd.DataFrame:
    recalled, players = _players()
    rows = {
        name: {
            "Log loss": metrics.log_loss(recalled, bets),
            "Brier score": metrics.brier_score(recalled, bets),
            "Absolute error": penalties.penalty("Absolute", recalled, bets).mean(),
            "AUC": metrics.auc(recalled, bets),
            "Rank correlation": spearmanr(recalled, bets).statistic if np.ptp(bets) else np.nan,
        }
        for name, bets in players.items()
    }
    return pd.DataFrame(rows).T


@cache
def normalised() -> pd.DataFrame:
    """The mean normalised penalty, in both readings of where E is taken."""
    recalled, players = _players()
    rows = {
        name: {
            f"{kind}, {reading}": penalties.normalised(kind, recalled, bets, level).mean()
            for kind in ("Squared", "Logarithmic")
            for reading, level in ((AT_BET, bets), (AT_TRUTH, players[PERFECT]))
        }
        for name, bets in players.items()
        if name != SHRUNK
    }
    return pd.DataFrame(rows).T


def forgetting_index() -> pd.DataFrame:
    """Two groups recalled at 0.7 and 0.9, and three ways to bet on them."""
    truth = np.resize([0.7, 0.9], REVIEWS)
    outcomes = np.random.default_rng(SEED).random(REVIEWS) < truth
    rows = {}
    for pair in ((0.7, 0.9), (0.8, 0.8), (0.9, 0.7)):
        bets = np.resize(pair, REVIEWS)
        rows[f"{pair[0]} and {pair[1]}"] = {
            "Forgetting index": 1 - bets.mean(),
            "B−W": metrics.mean_bias(outcomes, bets),
            "Brier score": metrics.brier_score(outcomes, bets),
            "Expected Brier score": penalties.expected("Squared", truth, bets).mean(),
        }
    return pd.DataFrame(rows).T


def one_bin() -> tuple[float, float]:
    """RMSE (bins) and the mean absolute error of four bets, all wrong, in one bin."""
    outcomes, bets, same = [0, 1, 1, 0], [1, 0, 0, 1], [1] * 4
    binned = metrics.rmse_bins(outcomes, bets, elapsed_days=same, review_number=same, lapses=same)
    return binned, float(penalties.penalty("Absolute", outcomes, bets).mean())
