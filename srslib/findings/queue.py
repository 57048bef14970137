"""The Leitner queue network's figures, and the three findings that the survey reports of it."""

import numpy as np

from srslib.figures import Claim, Figure, Findings, Verdict
from srslib.findings.made import simulated
from srslib.records import Context
from srslib.topics.queue import experiments as queue
from srslib.topics.queue.flow import optimum

_SETTING = (
    f"θ = {queue.LEARNER.difficulty} per second, {queue.LEARNER.budget * queue.HOUR:.0f} slots an "
    f"hour, {queue.LEARNER.decks} decks"
)
_METHOD = f"Discrete-event simulation, {queue.SEEDS} seeds; unless varied, {_SETTING}."


def figures() -> Findings:
    long = queue.collapse().query(f"hours == {max(queue.SPANS)}")
    peak, last = long.loc[long.mastered.idxmax()], long.iloc[-1]
    budgets, hardness = queue.by_budget(), queue.by_difficulty()
    span = f"over {max(queue.SPANS)} hours"
    critical = Figure(
        id="queue.critical-arrival-rate",
        title="Highest steady rate of new items an hour, by the mean-recall approximation",
        value=queue.HOUR * optimum(queue.LEARNER).arrival,
        origin="derived",
        method=f"Flow balance, maximised with scipy.optimize; {_SETTING}.",
        format=".0f",
    )
    fit = np.corrcoef(budgets.budget, budgets.simulation)[0, 1] ** 2
    ends = {"easiest": hardness.iloc[0], "hardest": hardness.iloc[-1]}
    rows = [
        ("best-arrival-rate", f"Best rate of new items an hour, {span}", peak.arrival, ".0f"),
        (
            "peak-throughput",
            f"Items mastered an hour at the best rate, {span}",
            peak.mastered,
            ".0f",
        ),
        (
            "overloaded-throughput",
            f"Items mastered an hour at twice the critical rate, {span}",
            last.mastered,
            ".1f",
        ),
        ("linearity", "R² of a line through the best rate against the budget", fit, ".3f"),
    ] + [
        (
            f"best-rate.{n}",
            f"Best rate of new items an hour at θ = {r.difficulty}",
            r.simulation,
            ".0f",
        )
        for n, r in ends.items()
    ]
    return Findings(
        [critical, *(simulated(f"queue.{n}", t, v, _METHOD, format=f) for n, t, v, f in rows)]
    )


def findings(context: Context) -> Findings:
    own, hardness = figures(), queue.by_difficulty()
    light = queue.collapse().query(f"hours == {max(queue.SPANS)} and load <= 0.4")
    peak, overloaded = own["queue.peak-throughput"], own["queue.overloaded-throughput"]

    def claim(name: str, statement: str, held: list[bool], rule: str, *ours: Figure) -> Claim:
        return Claim(
            id=f"survey.queue-{name}",
            statement=statement,
            source="survey",
            verdict=Verdict.of(*held),
            rule=rule,
            evidence=f"queue-{name}",
            ours=ours,
            note="Simulated: this tests Reddy and others' model, not real learners.",
        )

    claims = [
        claim(
            "collapse",
            "Throughput rises with the rate of new items, and collapses past a critical rate.",
            [(light.mastered > 0.9 * light.arrival).all(), overloaded.value < peak.value / 2],
            "At light loads nine items in ten are mastered; overloaded, under half the peak is.",
            peak,
            overloaded,
        ),
        claim(
            "budget",
            "The best rate of new items grows about linearly with the budget.",
            [
                own["queue.linearity"].value >= 0.98
                and queue.by_budget().simulation.is_monotonic_increasing
            ],
            "It rises over a fivefold range of budgets, and a line explains 98% of its variance.",
            own["queue.linearity"],
        ),
        claim(
            "difficulty",
            "Harder items call for fewer new ones, and more time on the lower decks.",
            [
                hardness.simulation.is_monotonic_decreasing,
                (hardness["deck 1"] + hardness["deck 2"]).is_monotonic_increasing,
            ],
            "As θ rises, the simulated best rate falls and the optimal share of decks 1 and 2 "
            "rises.",
            own["queue.best-rate.easiest"],
            own["queue.best-rate.hardest"],
        ),
    ]
    return Findings(own.figures, claims)
