"""The text's uses of B−W beyond a contest: calibration, heat maps, fitting and cost."""

import numpy as np
import pandas as pd

from srslib import metrics
from srslib.arrays import Floats
from srslib.theory.learner import PERFECT
from srslib.theory.simulations.cross import field

WINDOW, POINTS = 2000, 120
ALL = "All"
STABILITIES = ("under 3", "3–10", "10–30", "30–100", "over 100")
DIFFICULTIES = ("0–0.2", "0.2–0.4", "0.4–0.6", "0.6–0.8", "0.8–1")


def two_way_average(values: Floats, window: int) -> Floats:
    """The mean of a trailing average run forwards and one run backwards, whose lags cancel.

    >>> two_way_average(np.array([0.0, 1, 2, 3]), 2)
    array([0.25, 1.  , 2.  , 2.75])
    """
    forwards, backwards = (
        pd.Series(run).rolling(window, min_periods=1).mean().to_numpy()
        for run in (values, values[::-1])
    )
    return (forwards + backwards[::-1]) / 2


def calibration(player: str) -> pd.DataFrame:
    """Points evenly spaced in reviews, so they thin out where the forecasts do."""
    one, bets = field()
    # Equal forecasts are shuffled, since the log is in order of review number.
    order = np.lexsort((np.random.default_rng(0).random(len(one.truth)), bets[player]))
    picks = np.linspace(WINDOW, len(order) - WINDOW, POINTS).astype(int)
    columns = {"forecast": bets[player], "recalled": one.recalled}
    smooth = {
        name: two_way_average(values[order], WINDOW)[picks] for name, values in columns.items()
    }
    return pd.DataFrame(smooth).assign(player=player)


def heat_map(player: str) -> pd.DataFrame:
    """B−W, and the universal metric under the player's own bins, by stability and difficulty.

    A margin weighs its cells by their reviews: a mean for B−W, and a root mean square for the
    other.
    """
    one, bets = field()
    reviews = pd.DataFrame(
        {
            "stability": np.array(STABILITIES)[np.digitize(one.stability, [3, 10, 30, 100])],
            "difficulty": np.array(DIFFICULTIES)[(one.difficulty * 5).astype(int)],
            "won": one.recalled,
            "bet": bets[player],
        }
    )
    cells = pd.DataFrame(
        {
            "stability": stability,
            "difficulty": difficulty,
            "reviews": len(own),
            "signed": len(own) * metrics.mean_bias(own.won, own.bet),
            "rms": len(own) * metrics.universal_metric(own.won, own.bet, own.bet) ** 2,
        }
        for (stability, difficulty), own in reviews.groupby(["stability", "difficulty"])
    )
    margins = [{}, {"stability": ALL}, {"difficulty": ALL}, {"stability": ALL, "difficulty": ALL}]
    pooled = pd.concat(cells.assign(**margin) for margin in margins)
    sums = pooled.groupby(["stability", "difficulty"], as_index=False).sum()
    return sums.assign(signed=sums.signed / sums.reviews, rms=np.sqrt(sums.rms / sums.reviews))


def fit() -> pd.DataFrame:
    """The metric and the log loss, for each guess at how much difficulty matters."""
    one, _ = field()
    rows = []
    for effect in np.arange(41) / 10:
        bets = one.forecast(one.modelled_stability(effect))
        own = metrics.universal_metric(one.recalled, bets, bets)
        rows.append((effect, own, metrics.log_loss(one.recalled, bets)))
    return pd.DataFrame(rows, columns=["effect", "universal metric", "log loss"])


def by_cost() -> pd.DataFrame:
    """Each player under the perfect referee, when a review counts as its interval in days."""
    one, bets = field()
    costs = {"Score by count": None, "Score by interval": one.elapsed_days}
    return pd.DataFrame(
        {
            title: {
                name: metrics.universal_metric(one.recalled, own, bets[PERFECT], cost=cost)
                for name, own in bets.items()
            }
            for title, cost in costs.items()
        }
    )
