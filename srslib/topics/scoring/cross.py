"""Cross-comparison on a simulated learner whose true recall is known."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import numpy as np
import pandas as pd

from srslib import metrics
from srslib.arrays import Floats
from srslib.citing import Basis, Figure, citable
from srslib.once import once
from srslib.records import Context
from srslib.topics.scoring.basis import DERIVED, Settings, label
from srslib.topics.scoring.learner import SCHEDULES, Learner, adversary, forecasters, simulate

CITABLE = Settings(seed=3)
CYCLE = {"a": (0.56, 0.64, 0.4), "b": (0.4, 0.56, 0.64), "c": (0.64, 0.4, 0.56)}
"""Three forecasters' bets on three equal groups of reviews, each recalled half the time."""
DRAWS, PARTS = 200, 25


@cache
def field(settings: Settings) -> tuple[Learner, dict[str, Floats]]:
    learner = simulate(settings.reviews, settings.seed)
    return learner, forecasters(learner, settings.seed)


def cycle(version: Literal["weighted", "unweighted"] = "weighted") -> pd.DataFrame:
    """The tournament of ``CYCLE``. One recall and one lapse in each group make it exact."""
    bets = {name: groups * 2 for name, groups in CYCLE.items()}
    return metrics.cross_comparison([1, 1, 1, 0, 0, 0], bets, version=version)


@once
def tournament(settings: Settings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The matrix and the standings, with an adversary that plays against these very referees."""
    learner, honest = field(settings)
    recalled = learner.recalled
    bets = honest | {"adversary": adversary(recalled, list(honest.values()))}
    matrix = metrics.cross_comparison(recalled, bets)
    plus = metrics.cross_comparison(recalled, bets, version="plus")
    under_others = ~np.eye(len(bets), dtype=bool)
    standings = {
        "universal-metric": matrix.where(under_others)[list(honest)].mean(axis=1),
        "um-plus-worst": plus.where(under_others)[list(honest)].max(axis=1),
        "log-loss": {name: metrics.log_loss(recalled, bets[name]) for name in bets},
        "brier-score": {name: metrics.brier_score(recalled, bets[name]) for name in bets},
    }
    return matrix, pd.DataFrame(standings)


@once
def sharpness(settings: Settings) -> pd.Series:
    """For each metric, the median margin between two forecasters in units of its own noise.

    The noise is the margin's standard deviation over equal parts of the learner's cards. Unlike a
    ratio of scores, this does not depend on where a metric puts its zero.
    """
    learner, forecasts = field(settings)
    margins: dict[str, list[Floats]] = {"universal-metric": [], "brier-score": [], "log-loss": []}
    pairs = np.triu_indices(len(forecasts), 1)
    for part in range(PARTS):
        chosen = learner.card % PARTS == part
        recalled, bets = learner.recalled[chosen], {n: b[chosen] for n, b in forecasts.items()}
        matrix = metrics.cross_comparison(recalled, bets).to_numpy()
        margins["universal-metric"].append((matrix - matrix.T)[pairs])
        for name, score in (("brier-score", metrics.brier_score), ("log-loss", metrics.log_loss)):
            scores = [score(recalled, forecast) for forecast in bets.values()]
            margins[name].append(np.subtract.outer(scores, scores)[pairs])
    parts = {name: pd.DataFrame(rows) for name, rows in margins.items()}
    return pd.Series({name: (p.mean() / p.std()).abs().median() for name, p in parts.items()})


@once
def noise(settings: Settings) -> pd.Series:
    """What a perfect forecaster scores as its own referee, on logs of several sizes."""
    random, floors = np.random.default_rng(settings.seed), {}
    for reviews in (100, 300, 1000, 3000, 10_000, 30_000):
        truth = random.choice(field(settings)[0].truth, reviews)
        draws = (random.random(reviews) < truth for _ in range(DRAWS))
        scores = [metrics.universal_metric(outcomes, truth, truth) for outcomes in draws]
        floors[reviews] = np.sqrt(np.mean(np.square(scores)))
    return pd.Series(floors)


@once
def fixed_referees(settings: Settings) -> pd.DataFrame:
    """Everyone's score under one referee, and that of a parrot who only learns its bins' means."""
    learner, bets = field(settings)
    columns = {}
    for referee in ("blind", "noisy", "ladder"):
        parrot = pd.Series(learner.truth).groupby(np.rint(10 * bets[referee])).transform("mean")
        columns[f"score-under-{referee}"] = {
            name: metrics.universal_metric(learner.recalled, forecast, bets[referee])
            for name, forecast in (bets | {"parrot": parrot}).items()
        }
    return pd.DataFrame(columns)


@once
def fit(settings: Settings) -> pd.DataFrame:
    """The metric and the log loss, for each guess at how much difficulty matters."""
    learner, rows = field(settings)[0], {}
    for effect in np.arange(41) / 10:
        bets = learner.forecast(learner.modelled_stability(effect))
        rows[effect] = {
            "universal-metric": metrics.universal_metric(learner.recalled, bets, bets),
            "log-loss": metrics.log_loss(learner.recalled, bets),
        }
    return pd.DataFrame(rows).T


@once
def by_cost(settings: Settings) -> pd.DataFrame:
    learner, forecasts = field(settings)
    costs = {"score-by-count": None, "score-by-interval": learner.elapsed_days}
    rows = {
        name: {
            column: metrics.universal_metric(learner.recalled, bets, learner.truth, cost=cost)
            for column, cost in costs.items()
        }
        for name, bets in forecasts.items()
    }
    return pd.DataFrame(rows).T


@once
def by_schedule(settings: Settings) -> dict[str, pd.DataFrame]:
    """Each forecaster's log loss, and the contests that it wins, on each schedule's reviews."""
    losses, wins = {}, {}
    for schedule in SCHEDULES:
        learner = simulate(settings.reviews, settings.seed, schedule)
        bets = forecasters(learner, settings.seed)
        losses[schedule] = {name: metrics.log_loss(learner.recalled, bets[name]) for name in bets}
        matrix = metrics.cross_comparison(learner.recalled, bets)
        wins[schedule] = (matrix < matrix.T).sum(axis=1)
    return {"log-loss": pd.DataFrame(losses), "wins": pd.DataFrame(wins)}


@citable("theory")
def figures(context: Context, settings: Settings = CITABLE) -> Iterator[Figure]:
    for player, referee in ("ab", "ba", "aa"):
        yield DERIVED.figure(
            f"theory.cycle.{player}-under-{referee}",
            f"Universal metric (count-weighted) of {player.upper()} under {referee.upper()} in "
            "the constructed cycle",
            cycle().loc[player, referee],
        )
    drawn = f"The root mean square over {DRAWS} draws of the outcomes, seed {settings.seed}."
    for reviews, floor in noise(settings).items():
        yield Basis("simulated", drawn).figure(
            f"theory.floor.{reviews}",
            f"Universal metric (count-weighted) of a perfect forecaster on {reviews:,} reviews",
            floor,
            "It is its own referee.",
            format=".3f",
        )
    for name, margin in sharpness(settings).items():
        yield settings.basis.figure(
            f"theory.sharpness.{name}",
            f"{label(name)}: the median margin between two forecasters, in standard deviations",
            margin,
            f"Over the pairs of six forecasters, and {PARTS} equal parts of the cards.",
            format=".1f",
        )
    yield settings.basis.figure(
        "theory.fitted-effect",
        "The effect of difficulty that minimises the universal metric",
        fit(settings)["universal-metric"].idxmin(),
        format=".1f",
    )
    yield from settings.cells(
        "theory.standings",
        tournament(settings)[1],
        "{column} of the forecaster {row}, in the tournament with an adversary",
        "The universal metric is count-weighted, and a mean over the other referees.",
    )
    yield from settings.cells(
        "theory.referee",
        fixed_referees(settings),
        "{column} as referee, the universal metric of the forecaster {row}",
        "Count-weighted.",
    )
    yield from settings.cells(
        "theory.cost",
        by_cost(settings),
        "{column} of the forecaster {row}: its universal metric with Perfect as referee",
        "A review counts once, or as many times as its interval has days.",
    )
    yield from settings.cells(
        "theory.schedule",
        by_schedule(settings)["log-loss"],
        "Log loss of the forecaster {row} on reviews set by the schedule {column}",
        "The cards and the memory are the same under every schedule.",
    )
