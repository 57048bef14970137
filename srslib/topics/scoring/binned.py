"""Whether RMSE (bins) says how far off a forecast is on average."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from srslib import metrics
from srslib.figures import Figure, Ruling, citable, claim
from srslib.once import once
from srslib.records import Context
from srslib.topics.scoring.basis import Settings, show_all
from srslib.topics.scoring.cheats import CITABLE
from srslib.topics.scoring.learner import forecasters, simulate


@once
def errors(settings: Settings) -> pd.DataFrame:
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


@citable("theory")
def figures(context: Context, settings: Settings = CITABLE) -> Iterator[Figure]:
    return settings.cells(
        "theory.binned",
        errors(settings),
        "{column} of the forecaster {row}, on a learner whose true recall is known",
        "The average error is the mean distance between the forecast and the true chance.",
    )


@claim(
    "popular.rmse-is-average-error",
    "RMSE (bins) says how far off a model's forecast of recall is on average.",
    source="fsrstutorial",
    evidence="cheats-bins",
    quoted="an RMSE (bins) of 0.05 means off by 5% on average",
    note="Errors cancel within a bin, and squaring makes the worst bins count most.",
)
def is_average_error(context: Context, ruling: Ruling) -> None:
    names = "theory.binned.noisy.rmse-bins", "theory.binned.noisy.average-error"
    show_all(ruling, figures(context), *names)
    imperfect = errors(CITABLE).drop("perfect")
    binned, average = imperfect["rmse-bins"], imperfect["average-error"]
    ruling.test(
        "For each of five simulated forecasters, it is within a quarter of the average error.",
        (binned / average).between(0.75, 1.25).all(),
    )
    ruling.test("It puts them in the same order.", binned.rank().equals(average.rank()))
