"""The charts of the chapter on the Leitner queue network."""

import numpy as np
import pandas as pd
from IPython.display import HTML

from srslib.pages import plots
from srslib.pages.charts import show
from srslib.pages.plots import Axis
from srslib.topics.queue import experiments as queue

_BEST = Axis("value", "Best new items an hour", ".1f", {"zero": True})
_METHODS = ["approximation", "simulation"]


def collapse(critical: float) -> HTML:
    runs = queue.collapse()
    steady = np.array([0, critical])
    rows = pd.concat(
        [
            runs.assign(by=runs.hours.map("simulated, {} hours".format), low=runs.low.clip(0)),
            pd.DataFrame({"arrival": steady, "mastered": steady, "by": "approximation"}),
        ]
    )
    x, y = Axis("arrival", "New items an hour", ".1f"), Axis("mastered", "Mastered an hour", ".1f")
    return show(
        plots.curves(rows, x, y, "by", points=True),
        "Items mastered against items introduced, simulated and by the approximation.",
    )


def budget() -> HTML:
    rows = queue.by_budget().melt("budget", _METHODS, "by")
    x = Axis("budget", "Budget, in slots an hour", ",.0f", {"zero": True})
    words = "The best rate of new items for each budget, simulated and by the approximation."
    return show(plots.curves(rows, x, _BEST, "by", points=True), words)


def difficulty() -> HTML:
    rows = queue.by_difficulty().melt("difficulty", _METHODS, "by")
    x = Axis("difficulty", "Difficulty θ, per second", "~g", {"type": "log"})
    words = "The best rate of new items for each difficulty, simulated and by the approximation."
    return show(plots.curves(rows, x, _BEST, "by", points=True), words)


def shares() -> HTML:
    rows = [
        {"deck": deck, "share": row[f"deck {deck}"], "difficulty": f"θ = {row.difficulty}"}
        for _, row in queue.by_difficulty().iloc[::2].iterrows()
        for deck in range(1, queue.LEARNER.decks + 1)
    ]
    x, y = Axis("deck", "Deck", "d"), Axis("share", "Share of reviews offered", ".1%")
    words = "The optimal share of reviews for each deck, at three difficulties."
    return show(plots.curves(rows, x, y, "difficulty", points=True), words)
