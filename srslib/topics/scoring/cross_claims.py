"""What Wozniak's text says of cross-comparison."""

import pandas as pd

from srslib.citing import Ruling, Verdict
from srslib.records import Context
from srslib.topics.scoring.basis import show_all, wozniak_claim
from srslib.topics.scoring.cross import CITABLE, by_schedule, cycle, figures, tournament
from srslib.topics.scoring.learner import DIFFICULTY_EFFECT
from srslib.topics.sm17.figures import totals


def _beats(matrix: pd.DataFrame) -> pd.DataFrame:
    """Whether each row wins its contest with each column, in which each referees the other."""
    return matrix < matrix.T


@wozniak_claim("theory.reflexive", "Cross-comparison is reflexive.", evidence="cross-properties")
def reflexive(context: Context, ruling: Ruling) -> None:
    ruling.editorial(Verdict.SUPPORTED, "True by definition: an algorithm draws with itself.")


@wozniak_claim("theory.symmetric", "Cross-comparison is symmetric.", evidence="cross-properties")
def symmetric(context: Context, ruling: Ruling) -> None:
    ruling.editorial(Verdict.SUPPORTED, "True by definition: each side referees the other.")


@wozniak_claim(
    "theory.transitive",
    "Cross-comparison is transitive, though that is harder to prove.",
    evidence="cross-properties",
    note="The text hedges, and proposes one fixed referee. That does give an order.",
)
def transitive(context: Context, ruling: Ruling) -> None:
    show_all(ruling, figures(context), "theory.cycle.a-under-b", "theory.cycle.b-under-a")
    for version in ("unweighted", "weighted"):
        beats = _beats(cycle(version))
        ruling.test(
            f"Where constructed A beats B and B beats C, A beats C, by the {version} metric.",
            beats.loc["a", "c"] or not (beats.loc["a", "b"] and beats.loc["b", "c"]),
            essential=True,
        )
    if real := totals(context).get("sm17.users-with-cycle"):
        ruling.test("No real user has three algorithms in a circle.", not ruling.show(real))


@wozniak_claim(
    "theory.debunks-constant",
    "A constant cheat looks perfect by its own bins, and loses to any reasonable algorithm.",
    evidence="cross-tournament",
)
def debunks_constant(context: Context, ruling: Ruling) -> None:
    ruling.show(figures(context)["theory.standings.constant.universal-metric"])
    matrix = tournament(CITABLE)[0]
    ruling.test(
        "As its own referee, the simulated cheat scores as well as the truth does as its own.",
        matrix.loc["constant", "constant"] <= matrix.loc["perfect", "perfect"],
    )
    ruling.test(
        "It loses its contest with each of the five forecasters that model memory.",
        _beats(matrix)["constant"].drop(["constant", "adversary"]).all(),
    )


@wozniak_claim(
    "theory.dilution",
    "Other metrics dilute the differences between algorithms, and cheats score better by them.",
    evidence="cross-dilution",
    note="Each margin is measured against its own noise, on one simulated learner.",
)
def dilution(context: Context, ruling: Ruling) -> None:
    by_id = figures(context)
    universal = ruling.show(by_id["theory.sharpness.universal-metric"])
    places = tournament(CITABLE)[1].drop("adversary").rank().loc["constant"]
    for name, words in (("brier-score", "the Brier score"), ("log-loss", "log loss")):
        margin = ruling.show(by_id[f"theory.sharpness.{name}"])
        ruling.test(f"The median margin is less clear by {words}.", margin < universal)
        ruling.test(
            f"The constant cheat takes a better place by {words}.",
            places[name] < places["universal-metric"],
        )


@wozniak_claim(
    "theory.weeds-out", "Cross-comparison weeds out poor algorithms.", evidence="cross-adversary"
)
def weeds_out(context: Context, ruling: Ruling) -> None:
    names = (f"theory.standings.{name}.universal-metric" for name in ("perfect", "adversary"))
    show_all(ruling, figures(context), *names)
    beaten = _beats(tournament(CITABLE)[0]).loc["perfect"].drop("perfect")
    ruling.test("The truth beats each of five poorer forecasters.", all(beaten.drop("adversary")))
    ruling.test("It beats an adversary that knows nothing of memory.", beaten["adversary"])


@wozniak_claim(
    "theory.optimisation",
    "Minimising the metric can fit an algorithm's parameter.",
    evidence="cross-fit",
)
def optimisation(context: Context, ruling: Ruling) -> None:
    error = ruling.show(figures(context)["theory.fitted-effect"]) / DIFFICULTY_EFFECT - 1
    ruling.test("In simulation the minimum lies within 10% of the true value.", abs(error) <= 0.1)


@wozniak_claim(
    "theory.league",
    "SM-17 is far ahead of SM-2, Leitner and Pimsleur, and is itself well calibrated.",
    evidence="cross-versions",
    quoted="SM-17 1.1; SM-2 35.3; Leitner 47.7; Pimsleur 60.6 (unweighted, in percent)",
)
def league(context: Context, ruling: Ruling) -> None:
    ruling.editorial(Verdict.OUTSIDE, "The repetitions behind these figures are private.")


@wozniak_claim(
    "theory.fitted-ratio",
    "One of SM-17's parameters was tuned by the metric.",
    evidence="cross-fit",
    quoted="a minimum of 4.7% at a ratio of 9.4",
)
def fitted_ratio(context: Context, ruling: Ruling) -> None:
    ruling.editorial(Verdict.OUTSIDE, "The algorithm and its data are private.")


@wozniak_claim(
    "theory.intervals",
    "The intervals used in learning do not affect a comparison made on its reviews.",
    evidence="cross-intervals",
    note="The text makes an exception for algorithms that do better at some stabilities or chances "
    "of recall than at others. Our failed conditions fall under it. By log loss, only the constant "
    "bet moves: the five models of memory keep their order.",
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
