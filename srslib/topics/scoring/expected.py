"""The expected penalty, and which penalties make the true chance the best bet."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from srslib import metrics
from srslib.citing import Figure, Ruling, citable
from srslib.once import once
from srslib.records import Context
from srslib.sources.printed import rounds_to
from srslib.topics.scoring.basis import DERIVED, Settings, label, wozniak_claim
from srslib.topics.scoring.learner import forecasters, simulate
from srslib.topics.scoring.penalties import CHANCES, PENALTIES, Penalty, expected, is_proper

CITABLE = Settings(seed=1)
LEVELS = {"at-0-5": 0.5, "at-0-9": 0.9, "at-0-97": 0.97}


def _power(exponent: float) -> Penalty:
    return lambda error: np.abs(error) ** exponent


@once
def proper_exponents() -> list[float]:
    """The n, in tenths up to 8, for which |B − W|ⁿ is proper."""
    return [n for n in np.arange(1, 81) / 10 if is_proper(_power(n))]


@once
def brier_parts(settings: Settings) -> pd.DataFrame:
    learner = simulate(settings.reviews, settings.seed)
    forecasts, rows = forecasters(learner, settings.seed), {}
    for name in ("perfect", "hopeful", "constant"):
        reviews = learner.recalled, forecasts[name].round(2)
        rows[name] = metrics.brier_score(*reviews), *metrics.brier_parts(*reviews)
    columns = ["brier-score", "brier-reliability", "brier-resolution", "brier-uncertainty"]
    return pd.DataFrame(rows, columns).T


@citable("theory")
def figures(context: Context, settings: Settings = CITABLE) -> Iterator[Figure]:
    for name, penalty in PENALTIES.items():
        for word, chance in LEVELS.items():
            yield DERIVED.figure(
                f"theory.expected.{name}.{word}",
                f"Expected {label(name).lower()} penalty of an honest bet at R = {chance}",
                expected(penalty, chance, chance),
            )
    title = "The exponent at which a power of the error is proper"
    yield DERIVED.figure("theory.proper-exponent", title, proper_exponents()[0], format=".0f")
    yield from settings.cells(
        "theory.brier",
        brier_parts(settings),
        "{column} of the forecaster {row}, in the split of the Brier score",
        "Bets are rounded to hundredths.",
    )


@wozniak_claim(
    "theory.expected-values",
    "A perfect forecaster's squared penalty depends on the chance of recall.",
    evidence="expected-curves",
    quoted="0.25, 0.09 and 0.0291",
)
def expected_values(context: Context, ruling: Ruling) -> None:
    for (word, chance), quoted in zip(LEVELS.items(), ("0.25", "0.09", "0.0291"), strict=True):
        value = ruling.show(figures(context)[f"theory.expected.squared.{word}"])
        ruling.test(f"At R = {chance} it is {quoted}.", rounds_to(value, quoted))


@wozniak_claim(
    "theory.peak",
    "Every metric tried is hardest on a perfect forecaster when recall is near one half.",
    evidence="expected-curves",
    note="The fourth power dips there, as the caption of the text's own chart says.",
)
def peak(context: Context, ruling: Ruling) -> None:
    for name in ("squared", "logarithmic", "fourth-power", "absolute"):
        worst = CHANCES[expected(PENALTIES[name], CHANCES, CHANCES).argmax()]
        words = f"The {label(name).lower()} penalty is highest between R = 0.4 and 0.6."
        ruling.test(words, 0.4 <= worst <= 0.6)


@wozniak_claim(
    "theory.exponent-two",
    "Among powers of the error, only the square is valid.",
    evidence="expected-proper",
)
def exponent_two(context: Context, ruling: Ruling) -> None:
    ruling.show(figures(context)["theory.proper-exponent"])
    proper = proper_exponents()
    ruling.test("Under the square, the best bet is the true chance.", 2 in proper, essential=True)
    ruling.test("That is so for no other exponent from 0.1 to 8.", set(proper) <= {2})


@wozniak_claim(
    "theory.murakowski",
    "The logarithmic penalty is smallest when bets match the true chances (Murakowski).",
    evidence="expected-murakowski",
    note="The squared penalty has the same property, so this alone does not make it the best.",
)
def murakowski(context: Context, ruling: Ruling) -> None:
    words = "At each chance from 1% to 99%, the bet with the lowest expected penalty is the truth."
    ruling.test(words, is_proper(PENALTIES["logarithmic"]))


@wozniak_claim(
    "theory.perfect-metric",
    "B−W averages zero for a perfect forecaster, whatever the chance of recall.",
    evidence="cheats-laws",
)
def perfect_metric(context: Context, ruling: Ruling) -> None:
    honest = expected(PENALTIES["signed"], CHANCES, CHANCES)
    ruling.test("Its expectation is zero at each chance from 1% to 99%.", np.allclose(honest, 0))
