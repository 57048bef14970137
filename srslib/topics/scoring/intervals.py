"""Whether it matters to a comparison which schedule set the intervals of the reviews."""

from collections.abc import Iterator

import pandas as pd

from srslib import metrics
from srslib.figures import Figure, Ruling, citable
from srslib.once import once
from srslib.records import Context
from srslib.topics.scoring.basis import Settings, show_all, wozniak_claim
from srslib.topics.scoring.cross import CITABLE
from srslib.topics.scoring.learner import SCHEDULES, forecasters, simulate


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
    return settings.cells(
        "theory.schedule",
        by_schedule(settings)["log-loss"],
        "Log loss of the forecaster {row} on reviews set by the schedule {column}",
        "The cards and the memory are the same under every schedule.",
    )


@wozniak_claim(
    "theory.intervals",
    "The intervals used in learning do not affect a comparison made on its reviews.",
    evidence="cross-intervals",
    note="The text makes an exception for algorithms that do better at some stabilities or chances "
    "of recall than at others. That covers any two models that err in different places.",
)
def intervals_do_not_matter(context: Context, ruling: Ruling) -> None:
    names = (f"theory.schedule.constant.{schedule}" for schedule in ("doubling", "tailored"))
    show_all(ruling, figures(context), *names)
    scores = by_schedule(CITABLE)
    places, wins = scores["log-loss"].rank(), scores["wins"]
    ruling.test(
        "The truth comes first under each of four schedules.",
        {*places.idxmin(), *wins.idxmax()} == {"perfect"},
    )
    ruling.test("The others keep their order by log loss.", places.nunique(axis=1).max() == 1)
    ruling.test("Each wins as many contests under every schedule.", wins.nunique(axis=1).max() == 1)
