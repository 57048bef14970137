"""How the benchmark turns an interval into a chance of recall."""

from dataclasses import dataclass

from srslib.arrays import Floats
from srslib.schedulers.base import Scheduler, check_chance

ASSUMED_RECALL = 0.9


@dataclass(frozen=True)
class Converted(Scheduler):
    """A scheduler that forecasts nothing, read as ``recall_when_due ** (elapsed / interval)``."""

    recall_when_due: float = ASSUMED_RECALL

    def __post_init__(self) -> None:
        check_chance("recall_when_due", self.recall_when_due)

    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        return self.recall_when_due ** (elapsed / self.interval(state))
