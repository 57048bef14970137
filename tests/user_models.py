"""Models as a researcher would write them, honest and not."""

import numpy as np

from srslib.schedulers import Model


class CopyOfSM2(Model):
    """From the published rule, over all cards at once."""

    def states(self, history):
        turn = history.earlier(~history.same_day)
        cards = history.card.max() + 1
        interval, ease, streak = np.zeros(cards), np.full(cards, 2.5), np.zeros(cards)
        before = np.zeros(len(history))
        rows = np.flatnonzero(~history.same_day)
        rows = rows[np.argsort(turn[rows].astype(np.uint16), kind="stable")]
        for batch in np.split(rows, np.flatnonzero(np.diff(turn[rows])) + 1):
            card, rating = history.card[batch], history.rating[batch]
            before[batch] = interval[card]
            streak[card] = run = np.where(rating == 1, 0, streak[card] + 1)
            grown = np.minimum(np.round(interval[card] * ease[card] + 0.01 - 1e-9), 36500)
            interval[card] = np.where(run > 2, grown, np.where(run == 2, 6, 1))
            ease[card] = np.maximum(ease[card] + np.array([-0.32, -0.14, 0, 0.1])[rating - 1], 1.3)
        return before[history.spaced]

    def recall(self, state, elapsed):
        return np.exp(np.log(0.9) * elapsed / state)


class Direct(Model):
    """Its state is its forecast, which a function of the history gives for every review."""

    def __init__(self, chances):
        self.chances = chances

    def states(self, history):
        return np.broadcast_to(self.chances(history), len(history))[history.spaced]

    def recall(self, state, elapsed):
        return state


class Learning(Direct):
    """The same with a fit, which changes the model in place."""

    fits = 0

    def fit(self, past):
        self.fits += 1
        self.seen = len(past.recalled)
        return self

    @property
    def fitted(self):
        return self.fits, self.seen
