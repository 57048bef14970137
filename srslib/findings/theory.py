"""The claims of Wozniak's text on the universal metric."""

from collections.abc import Iterator

import sympy as sp

from srslib.figures import Claim, Figure, Findings, Verdict
from srslib.figures.names import slug
from srslib.findings import theory_benchmark, theory_figures
from srslib.records import Context
from srslib.sources.printed import rounds_to
from srslib.theory.derivations import cheats, cross, expected
from srslib.theory.derivations.expected import B
from srslib.theory.learner import ADVERSARY, CONSTANT, DIFFICULTY_EFFECT, PERFECT
from srslib.theory.simulations import cheats as cheat_runs
from srslib.theory.simulations import cross as cross_runs


def _claim(
    name: str,
    statement: str,
    held: list[bool] | Verdict,
    rule: str,
    evidence: str,
    *ours: Figure,
    quoted: str = "",
    note: str = "",
) -> Claim:
    return Claim(
        id=f"theory.{name}",
        statement=statement,
        source="wozniak2018",
        verdict=held if isinstance(held, Verdict) else Verdict.of(*held),
        rule=rule,
        evidence=evidence,
        quoted=quoted,
        ours=ours,
        note=note,
    )


def _on_expectation() -> Iterator[Claim]:
    own = theory_figures.of_expected()
    quoted = theory_figures.QUOTED_LEVELS
    values = [own[f"theory.expected.squared.at-{slug(level)}"] for level in quoted]
    yield _claim(
        "expected-values",
        "A perfect forecaster's squared penalty depends on the chance of recall.",
        [rounds_to(f.value, text) for f, text in zip(values, quoted.values(), strict=True)],
        "The derived values at R = 0.5, 0.9 and 0.97 are the quoted ones.",
        "expected-curves",
        *values,
        quoted="0.25, 0.09 and 0.0291",
    )
    unsigned = [name for name in expected.PENALTIES if name != "Signed"]
    yield _claim(
        "peak",
        "Every unsigned metric is hardest on a perfect forecaster around R = 0.5.",
        [expected.peaks(name) == [sp.S.Half] for name in unsigned],
        "Each of the four curves has its only maximum there.",
        "expected-curves",
        note="The fourth power dips there, as the text's own caption says.",
    )
    yield _claim(
        "exponent-two",
        "Among powers of the error, only the square is valid.",
        [expected.proper_exponents() == [2]],
        "The truth is the best bet at every R for the exponent 2, and for no other.",
        "expected-proper",
        own["theory.proper-exponent"],
    )
    yield _claim(
        "murakowski",
        "The logarithmic penalty is smallest when bets match the true chances (Murakowski).",
        [expected.is_proper("Logarithmic")],
        "Its expectation is strictly convex in the bet, with zero slope at the truth.",
        "expected-murakowski",
        note="The squared penalty has the same property, so this alone does not make it the best.",
    )
    yield _claim(
        "perfect-metric",
        "B−W averages zero for a perfect forecaster, whatever the chance of recall.",
        [expected.honest("Signed") == 0],
        "Its expectation at B = R is identically zero.",
        "cheats-laws",
    )


def _on_cheats() -> Iterator[Claim]:
    own, gamed = theory_figures.of_cheats(), cheat_runs.gamed()
    yield _claim(
        "even-odds",
        "At R = 0.5 a cheat pays the same squared penalty whatever it bets.",
        [not cheats.at_even_odds("Squared").has(B)],
        "The expected squared penalty there does not depend on the bet.",
        "cheats-constant",
        *(own[f"theory.even-odds.squared.bet-{bet}"] for bet in ("0-5", "0-95")),
        quoted="0.25",
        note="It is true of the absolute penalty alone.",
    )
    yield _claim(
        "cheat-beats-perfect",
        "A constant bet can beat a perfect forecaster in expected squared penalty.",
        [cheats.constant_can_win()],
        "On the same reviews, the constant bet's excess can be negative.",
        "cheats-constant",
        note="It can pay less only on other, easier reviews, or by luck or hindsight in a sample.",
    )
    hindsight = [own[f"theory.hindsight.{kind}.300"] for kind in ("uniform", "mixed")]
    yield _claim(
        "hindsight",
        "A cheat that is given the data's own average recall wins on some data.",
        [hindsight[0].value > 0.5],
        "It beats the true chance in most simulated samples of a uniform population.",
        "cheats-constant",
        *hindsight,
    )
    yield _claim(
        "typical-penalty",
        "Always betting 0.95 has a small squared penalty on typical SuperMemo data.",
        Verdict.OUTSIDE,
        "Those collections are private. Our figures are the recall that the quoted range implies.",
        "cheats-constant",
        *(own[f"theory.recall-for-penalty.{paid}"] for paid in ("0-1", "0-15")),
        quoted="0.1 to 0.15",
    )
    shrunk, perfect = gamed.loc[cheat_runs.SHRUNK], gamed.loc[PERFECT]
    yield _claim(
        "gamed",
        "Absolute error and AUC can be gamed, and rank correlation does not suit two outcomes.",
        [
            gamed["Absolute error"].idxmin() != PERFECT,
            *(abs(shrunk[m] - perfect[m]) < 1e-9 for m in ("AUC", "Rank correlation")),
        ],
        "In simulation a cheat beats the truth on the first, and absurd bets tie it on the others.",
        "cheats-gamed",
        *(own[f"theory.gamed.{slug(p)}.absolute-error"] for p in (PERFECT, cheat_runs.ROUNDED)),
    )
    index = cheat_runs.forgetting_index()
    yield _claim(
        "forgetting-index",
        "Different forecasts can share one forgetting index.",
        [index["Forgetting index"].std() < 1e-9 < index["Expected Brier score"].std()],
        "Bets of 0.8 and 0.8, and of 0.7 and 0.9, have one index and different expected scores.",
        "cheats-index",
    )
    yield _claim(
        "normalised-properties",
        "D/(D+E) is 0 at D = 0, is one half at D = E, and rises with D.",
        cheats.stated_properties(),
        "Each holds symbolically, for E above zero.",
        "cheats-normalised",
        note="A sure bet that wins has D = E = 0, where the formula is 0/0.",
    )
    yield _claim(
        "normalised-cap",
        "The normalised metric is at most 1/(1+E).",
        [cheats.ceiling(name) == 1 / (1 + cheats.E) for name in ("Squared", "Logarithmic")],
        "That is its limit at the worst bet, for the squared and the logarithmic penalty.",
        "cheats-normalised",
        note="The logarithmic penalty has no bound, so its normalised form tends to 1.",
    )
    yield _claim(
        "normalising-sifts",
        "Normalising sifts out cheats.",
        (cheat_runs.normalised().idxmin() == PERFECT).tolist(),
        "The truth scores best in simulation, for either penalty and either reading of E.",
        "cheats-normalised",
        *(
            own[f"theory.normalised.{slug(player)}.squared-e-at-the-bet"]
            for player in (PERFECT, cheat_runs.ALL_IN)
        ),
        note="It does punish a bet on the average. It rewards bets near 0 and 1.",
    )
    yield _claim(
        "uniform-population",
        "On a uniform population, a cheat that bets the right average is as good as perfect.",
        [cheats.constant_excess().subs({B: cheats.m, cheats.v: 0}) == 0],
        "Its excess penalty is zero when the chance of recall does not vary.",
        "cheats-laws",
    )


def _on_cross_comparison() -> Iterator[Claim]:
    own, table = theory_figures.of_cross(), cross_runs.standings()
    matrix = cross_runs.tournament()
    under = {pair: own[f"theory.cycle.{pair[0]}-under-{pair[1]}"] for pair in ("ab", "ba", "aa")}
    yield _claim(
        "reflexive",
        "Cross-comparison is reflexive.",
        [cross.ties_with_itself(), under["aa"].value == 0],
        "Two readings: an algorithm ties with itself; it scores zero as its own referee.",
        "cross-properties",
        under["aa"],
    )
    yield _claim(
        "symmetric",
        "Cross-comparison is symmetric.",
        [cross.order_is_immaterial(), under["ab"].value == under["ba"].value],
        "Two readings: the winner is the same in either order; A under B equals B under A.",
        "cross-properties",
        under["ab"],
        under["ba"],
    )
    yield _claim(
        "transitive",
        "Cross-comparison is transitive, though that is harder to prove.",
        [not cross.has_cycle(weighted=weighted) for weighted in (True, False)],
        "Three constructed forecasters form no cycle, in either version of the metric.",
        "cross-properties",
        note="The text hedges, and proposes one fixed referee. That does give an order.",
    )
    yield _claim(
        "debunks-constant",
        "A constant cheat looks perfect by its own bins, and a good classifier exposes it.",
        [matrix.loc[CONSTANT, CONSTANT] < 0.01, matrix.loc[CONSTANT, PERFECT] > 0.05],
        "In simulation it scores under 0.01 as its own referee, and over 0.05 under the truth.",
        "cross-tournament",
        own["theory.standings.constant.universal-metric"],
    )
    lead = table.loc[CONSTANT] / table.loc[PERFECT]
    yield _claim(
        "dilution",
        "Other metrics dilute the differences between algorithms.",
        [lead["Universal metric"] > lead[other] for other in ("Brier score", "Log loss")],
        "In simulation the constant bet's score is a larger multiple of the perfect one's.",
        "cross-adversary",
        note="Brier score and log loss include a part that no forecaster can avoid.",
    )
    poor = table["Universal metric"].drop(PERFECT) > table.loc[PERFECT, "Universal metric"]
    yield _claim(
        "weeds-out",
        "Cross-comparison weeds out poor algorithms.",
        [bool(poor.drop(ADVERSARY).all()), bool(poor[ADVERSARY])],
        "In simulation the truth beats every honest rival, and an adversary too.",
        "cross-adversary",
        *(own[f"theory.standings.{slug(p)}.universal-metric"] for p in (PERFECT, ADVERSARY)),
    )
    yield _claim(
        "optimisation",
        "Minimising the metric can fit an algorithm's parameter.",
        [abs(own["theory.fitted-effect"].value - DIFFICULTY_EFFECT) <= 0.2],
        "In simulation the minimum lies within a tenth of the true value.",
        "cross-fit",
        own["theory.fitted-effect"],
    )
    yield _claim(
        "league",
        "SM-17 is far ahead of SM-2, Leitner and Pimsleur, and is itself well calibrated.",
        Verdict.OUTSIDE,
        "The repetitions behind these figures are private.",
        "cross-versions",
        quoted="SM-17 1.1; SM-2 35.3; Leitner 47.7; Pimsleur 60.6 (unweighted, in percent)",
    )
    yield _claim(
        "fitted-ratio",
        "One of SM-17's parameters was tuned by the metric.",
        Verdict.OUTSIDE,
        "The algorithm and its data are private.",
        "cross-fit",
        quoted="a minimum of 4.7% at a ratio of 9.4",
    )


def findings(context: Context) -> Findings:
    parts = theory_figures.of_expected(), theory_figures.of_cheats(), theory_figures.of_cross()
    return Findings(
        [figure for part in parts for figure in part.figures],
        [
            *_on_expectation(),
            theory_benchmark.claim(context.record),
            *_on_cheats(),
            *_on_cross_comparison(),
        ],
    )
