"""The benchmark's models that need no training, under the names of their result files."""

import json

import numpy as np

from srslib.arrays import Floats
from srslib.rescore.protocol import Reviews, scores
from srslib.schedulers import FSRS5, FSRS6, SM2, Average, Model, MovingAverage
from srslib.schedulers.anki import EASY_BONUS, HARD_FACTOR, BenchmarkAnki
from srslib.schedulers.fsrs import FSRS5_DEFAULTS, FSRS6_DEFAULTS
from srslib.schedulers.sm2 import STARTING_EASE
from srslib.schedulers.split import Scoreable, forecast


class BenchmarkSM2(SM2):
    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        """The converter in upstream's order of operations, whose rounding decides AUC's ties."""
        return np.exp(np.log(self.recall_when_due) * elapsed / self.interval(state))


class SameDaySM2(BenchmarkSM2):
    sees_same_day = True


MODELS: dict[str, Model] = {
    "SM2": BenchmarkSM2(),
    "SM2-short": SameDaySM2(),
    "AVG": Average(),
    "MOVING-AVG": MovingAverage(),
    "FSRS-5-dry-run": FSRS5(),
    "FSRS-6-default": FSRS6(),
    "Anki-dry-run": BenchmarkAnki(swapped=True),
    "Anki-default": BenchmarkAnki(),
}

# The first intervals for Good and Easy come first; the factors for Again and for all, last.
_ANKI_DEFAULTS = (1.0, 4.0, STARTING_EASE, EASY_BONUS, HARD_FACTOR, 0.0, 1.0)
_PARAMETERS = {
    "FSRS-5-dry-run": FSRS5_DEFAULTS,
    "FSRS-6-default": FSRS6_DEFAULTS,
    "Anki-dry-run": _ANKI_DEFAULTS,
    "Anki-default": _ANKI_DEFAULTS,
}


def result_lines(user: int, reviews: Reviews, models: list[str]) -> dict[str, str]:
    """Each model's line for a user's filtered reviews. It is empty if they are too few."""
    if not reviews.enough:
        return dict.fromkeys(models, "")
    scored, lines = Scoreable.of(reviews), {}
    for name in models:
        metrics = scores(scored, forecast(MODELS[name], reviews)[0])
        line: dict[str, object] = {"metrics": metrics, "user": user, "size": len(scored.rows)}
        if name in _PARAMETERS:
            line["parameters"] = {"0": _PARAMETERS[name]}
        lines[name] = json.dumps(line) + "\n"
    return lines
