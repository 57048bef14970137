"""How metrics can mislead: cheats and poor forecasters against the truth, on the same reviews."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from srslib import metrics
from srslib.arrays import Floats
from srslib.citing import Basis, Figure, citable
from srslib.once import once
from srslib.records import Context
from srslib.topics.scoring import penalties
from srslib.topics.scoring.basis import DERIVED, Settings
from srslib.topics.scoring.learner import forecasters, simulate
from srslib.topics.scoring.penalties import PENALTIES

CITABLE = Settings(seed=2)
POPULATIONS = {"uniform": (0.8,), "mixed": (0.5, 0.95, 0.95)}
"""The chances of recall of equal groups. Both average 0.8."""
SAMPLES = 2_000


@once
def hindsight_wins(population: str, reviews: int, seed: int) -> float:
    """How often a cheat that is told the sample's own average pays less than the truth does."""
    truth = np.resize(POPULATIONS[population], reviews)
    outcomes = np.random.default_rng(seed).random((SAMPLES, reviews)) < truth
    bets = (outcomes.mean(axis=1, keepdims=True), truth)
    cheat, perfect = (np.square(bet - outcomes).mean(axis=1) for bet in bets)
    return float(np.mean(cheat < perfect - 1e-12))


def players(settings: Settings) -> tuple[Floats, dict[str, Floats]]:
    """The simulated learner's outcomes, and the bets of the truth and of each cheat."""
    learner = simulate(settings.reviews, settings.seed)
    return learner.recalled, {
        "perfect": learner.truth,
        "constant": np.full_like(learner.truth, learner.truth.mean()),
        "always-0-999": np.full_like(learner.truth, 0.999),
        "nearer-of-0-001-0-999": np.where(learner.truth > 0.5, 0.999, 0.001),
        "truth-100": learner.truth / 100,
    }


@once
def gamed(settings: Settings) -> pd.DataFrame:
    recalled, forecasts = players(settings)
    rows = {
        name: {
            "log-loss": metrics.log_loss(recalled, bets),
            "brier-score": metrics.brier_score(recalled, bets),
            "absolute-error": np.abs(bets - recalled).mean(),
            "auc": metrics.auc(recalled, bets),
            "rank-correlation": pd.Series(bets).corr(pd.Series(recalled), method="spearman")
            if np.ptp(bets)
            else np.nan,
        }
        for name, bets in forecasts.items()
    }
    return pd.DataFrame(rows).T


@once
def normalised(settings: Settings) -> pd.DataFrame:
    """The mean normalised penalty, in both readings of where E is taken."""
    recalled, forecasts = players(settings)
    rows = {
        name: {
            f"{kind}-{reading}": penalties.normalised(PENALTIES[kind], recalled, bets, level).mean()
            for kind in ("squared", "logarithmic")
            for reading, level in (("e-at-the-bet", bets), ("e-at-the-truth", forecasts["perfect"]))
        }
        for name, bets in forecasts.items()
        if name != "truth-100"
    }
    return pd.DataFrame(rows).T


@once
def forgetting_index(settings: Settings) -> pd.DataFrame:
    """Two groups recalled at 0.7 and 0.9, and three ways to bet on them."""
    truth = np.resize([0.7, 0.9], settings.reviews)
    outcomes = np.random.default_rng(settings.seed).random(settings.reviews) < truth
    pairs = {"0-7-and-0-9": (0.7, 0.9), "0-8-and-0-8": (0.8, 0.8), "0-9-and-0-7": (0.9, 0.7)}
    rows = {}
    for name, pair in pairs.items():
        bets = np.resize(pair, settings.reviews)
        rows[name] = {
            "forgetting-index": 1 - bets.mean(),
            "b-w": metrics.mean_bias(outcomes, bets),
            "brier-score": metrics.brier_score(outcomes, bets),
            "expected-brier-score": penalties.expected(np.square, truth, bets).mean(),
        }
    return pd.DataFrame(rows).T


@once
def binned(settings: Settings) -> pd.DataFrame:
    """Each forecaster's RMSE (bins), and the mean distance from its bets to the true chances."""
    learner = simulate(settings.reviews, settings.seed)
    lapsed = pd.Series(1 - learner.recalled)
    history = {
        "elapsed_days": learner.elapsed_days,
        "review_number": lapsed.groupby(learner.card).cumcount() + 2,  # the first is not scored
        "lapses": lapsed.groupby(learner.card).cumsum() - lapsed,
    }
    rows = {
        name: {
            "rmse-bins": metrics.rmse_bins(learner.recalled, bets, **history),
            "average-error": np.abs(bets - learner.truth).mean(),
        }
        for name, bets in forecasters(learner, settings.seed).items()
    }
    return pd.DataFrame(rows).T


def _of_constant_bets(seed: int) -> Iterator[Figure]:
    for name in ("squared", "absolute"):
        for word, bet in (("bet-0-5", 0.5), ("bet-0-95", 0.95)):
            yield DERIVED.figure(
                f"theory.even-odds.{name}.{word}",
                f"Expected {name} penalty of a bet of {bet} at R = 0.5",
                penalties.expected(PENALTIES[name], 0.5, bet),
            )
    won, lost = penalties.paid(np.square, [1, 0], 0.95)
    for word, paid in (("0-1", 0.1), ("0-15", 0.15)):
        yield DERIVED.figure(
            f"theory.recall-for-penalty.{word}",
            f"Average recall at which always betting 0.95 has a squared penalty of {paid}",
            (lost - paid) / (lost - won),
            format=".1%",
        )
    basis = Basis("simulated", f"By the squared penalty, in {SAMPLES:,} samples, seed {seed}.")
    for population in POPULATIONS:
        for reviews in (30, 300):
            yield basis.figure(
                f"theory.hindsight.{population}.{reviews}",
                f"Share of {population} samples of {reviews} reviews in which betting the "
                "sample's average beats the truth",
                hindsight_wins(population, reviews, seed),
                format=".0%",
            )


@citable("theory")
def figures(context: Context, settings: Settings = CITABLE) -> Iterator[Figure]:
    yield from _of_constant_bets(settings.seed)
    yield from settings.cells(
        "theory.gamed",
        gamed(settings),
        "{column} of the forecaster {row}, in the comparison of cheats",
        "All bet on the same reviews of one learner.",
    )
    yield from settings.cells(
        "theory.normalised",
        normalised(settings),
        "Mean normalised penalty ({column}) of the forecaster {row}",
        "The mean of D/(D+E) over one learner's reviews.",
    )
    yield from settings.cells(
        "theory.index",
        forgetting_index(settings),
        "{column} of bets of {row} on two groups recalled at 0.7 and 0.9",
        "The groups are equal.",
    )
    yield from settings.cells(
        "theory.binned",
        binned(settings),
        "{column} of the forecaster {row}, on a learner whose true recall is known",
        "The average error is the mean distance between the forecast and the true chance.",
    )
