"""What Wozniak's text says of cheats and of normalising, and FSRS's tutorial of RMSE (bins)."""

import numpy as np

from srslib.audit.models import SM2
from srslib.citing import Ruling, Verdict, claim
from srslib.records import Context
from srslib.topics.benchmark.edition import Benchmark
from srslib.topics.scoring import cheats, penalties
from srslib.topics.scoring.basis import show_all, wozniak_claim
from srslib.topics.scoring.cheats import CITABLE, figures
from srslib.topics.scoring.penalties import CHANCES, PENALTIES, expected


@wozniak_claim(
    "theory.even-odds",
    "At R = 0.5 a cheat pays the same squared penalty whatever it bets.",
    evidence="cheats-constant",
    quoted="0.25",
    note="It is true of the absolute penalty.",
)
def even_odds(context: Context, ruling: Ruling) -> None:
    names = "theory.even-odds.squared.bet-0-5", "theory.even-odds.squared.bet-0-95"
    honest, cheat = show_all(ruling, figures(context), *names)
    ruling.test("Bets of 0.5 and 0.95 have the same expected penalty.", np.isclose(honest, cheat))


@wozniak_claim(
    "theory.cheat-beats-perfect",
    "A perfect forecaster can lose ground to a cheat who always bets the same.",
    evidence="cheats-constant",
    note="The cheat pays less only on other, easier reviews, or by luck or hindsight in a sample.",
)
def cheat_beats_perfect(context: Context, ruling: Ruling) -> None:
    for name in ("squared", "logarithmic"):
        # A cheat that gains at no single chance of recall cannot gain on a mixture of them.
        paid = expected(PENALTIES[name], CHANCES[:, None], CHANCES)
        ruling.test(
            f"At some chance of recall, a wrong bet has the lowest expected {name} penalty.",
            (paid < paid.diagonal()[:, None]).any(),
        )


@wozniak_claim(
    "theory.cheat-beats-imperfect",
    "A constant bet can beat a reasonable but imperfect algorithm.",
    evidence="cheats-constant",
    follows_commit=True,
)
def cheat_beats_imperfect(context: Context, ruling: Ruling) -> None:
    bench = Benchmark(context.record)
    duel = context.record.duel(bench.find("AVG"), bench.find(SM2), "LogLoss")
    wins = ruling.show(bench.wins(duel) if duel else None, "a comparison of AVG with SM-2")
    ruling.test("AVG has a lower log loss than SM-2 for most of the benchmark's users.", wins > 0.5)


@wozniak_claim(
    "theory.hindsight",
    "A cheat that is given the data's own average recall wins on some data.",
    evidence="cheats-constant",
)
def hindsight(context: Context, ruling: Ruling) -> None:
    wins = show_all(
        ruling, figures(context), "theory.hindsight.uniform.300", "theory.hindsight.mixed.300"
    )
    ruling.test("On one of two populations it beats the truth in most samples.", max(wins) > 0.5)


@wozniak_claim(
    "theory.typical-penalty",
    "Always betting 0.95 has a small squared penalty on typical SuperMemo data.",
    evidence="cheats-constant",
    quoted="0.1 to 0.15",
    note="Our figures are the rates of recall that the quoted range implies.",
)
def typical_penalty(context: Context, ruling: Ruling) -> None:
    show_all(
        ruling, figures(context), "theory.recall-for-penalty.0-1", "theory.recall-for-penalty.0-15"
    )
    ruling.editorial(Verdict.OUTSIDE, "Those collections are private.")


@wozniak_claim(
    "theory.gamed",
    "Absolute error and AUC can be gamed, and rank correlation does not suit two outcomes.",
    evidence="cheats-gamed",
)
def can_be_gamed(context: Context, ruling: Ruling) -> None:
    names = "theory.gamed.perfect.absolute-error", "theory.gamed.always-0-999.absolute-error"
    honest, cheat = show_all(ruling, figures(context), *names)
    truth, shrunk = (cheats.gamed(CITABLE).loc[name] for name in ("perfect", "truth-100"))
    ruling.test("Always betting 0.999 beats the truth on absolute error.", cheat < honest)
    ruling.test("Bets that are 100 times too low have the truth's AUC.", shrunk.auc >= truth.auc)
    ruling.test("Even the truth has a rank correlation under 0.5.", truth["rank-correlation"] < 0.5)


@wozniak_claim(
    "theory.forgetting-index",
    "Different forecasts can share one forgetting index.",
    evidence="cheats-index",
)
def shared_index(context: Context, ruling: Ruling) -> None:
    spread = cheats.forgetting_index(CITABLE).std()
    ruling.test(
        "Three ways to bet on two groups have one index, though their Brier scores differ.",
        spread["forgetting-index"] < 1e-9 < spread["expected-brier-score"],
    )


@wozniak_claim(
    "theory.normalised-properties",
    "D/(D+E) is 0 at D = 0, is one half at D = E, and rises with D.",
    evidence="cheats-normalised",
    note="A sure bet that wins has D = E = 0, where the formula is 0/0.",
)
def normalised_properties(context: Context, ruling: Ruling) -> None:
    free, typical = penalties.normalised(np.square, 0, [0, 0.3], level=0.9)
    rising = np.diff(penalties.normalised(np.square, 0, CHANCES, level=0.9)) > 0
    ruling.test("At R = 0.9, where E = 0.09, a squared penalty of 0 gives 0.", free == 0)
    ruling.test("A penalty of 0.09 gives one half.", np.isclose(typical, 0.5))
    ruling.test("Each larger penalty gives more.", rising.all())


@wozniak_claim(
    "theory.normalised-cap",
    "The normalised metric is at most 1/(1+E).",
    evidence="cheats-normalised",
    note="The logarithmic penalty has no bound, so its normalised form tends to 1.",
)
def normalised_cap(context: Context, ruling: Ruling) -> None:
    for name in ("squared", "logarithmic"):
        cap = 1 / (1 + expected(PENALTIES[name], CHANCES, CHANCES))
        worst = penalties.normalised(PENALTIES[name], 0, 1, level=CHANCES)
        ruling.test(f"The worst bet keeps within it under the {name} penalty.", all(worst <= cap))


@wozniak_claim(
    "theory.normalising-sifts",
    "Normalising sifts out cheats.",
    evidence="cheats-normalised",
    note="We tried the squared and the logarithmic penalty, with E at the bet and at the truth.",
)
def normalising_sifts(context: Context, ruling: Ruling) -> None:
    names = (f"theory.normalised.{x}.squared-e-at-the-bet" for x in ("perfect", "always-0-999"))
    show_all(ruling, figures(context), *names)
    scores = cheats.normalised(CITABLE)
    caught = scores > scores.loc["perfect"]
    ruling.test("The truth beats a cheat who bets the average.", caught.loc["constant"].all())
    ruling.test(
        "In at least one form of the metric, the truth beats a cheat who always bets 0.999.",
        caught.loc["always-0-999"].any(),
        essential=True,
    )


@wozniak_claim(
    "theory.uniform-population",
    "On a uniform population, a cheat that bets the right average is as good as perfect.",
    evidence="cheats-laws",
)
def uniform_population(context: Context, ruling: Ruling) -> None:
    ruling.editorial(Verdict.SUPPORTED, "True by definition: the two make the same bets.")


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
    imperfect = cheats.binned(CITABLE).drop("perfect")
    binned, average = imperfect["rmse-bins"], imperfect["average-error"]
    ruling.test(
        "For each of five simulated forecasters, it is within a quarter of the average error.",
        (binned / average).between(0.75, 1.25).all(),
    )
    ruling.test("It puts them in the same order.", binned.rank().equals(average.rank()))
