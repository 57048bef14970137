"""The one table of what each metric is called, and of which way is better."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from srslib.spelling import key

Better = Literal["lower", "higher", "nearer zero"]
Values = TypeVar("Values")


class Metric(NamedTuple):
    """What a metric is called, and which of its values are better."""

    name: str
    """Its key in a result file, and its name in all of our tables and records."""
    heading: str
    phrase: str
    """Its name inside a sentence."""
    word: str | None
    """Its word in a figure's id. None for a metric that we do not know."""
    better: Better | None
    always_defined: bool = True
    """False if a user can rightly have no value, as one who never forgot has no AUC."""
    aliases: tuple[str, ...] = ()
    """Its other names. Case, spaces and punctuation never matter."""

    def badness(self, values: Values) -> Values:
        """A number, an array or a column, turned so that lower is better.

        >>> describe("AUC").badness(0.7), describe("MBE").badness(-0.1)
        (-0.7, 0.1)
        """
        return badness(values, self.better)


def badness(values: Values, better: Better | None) -> Values:
    """Scores, turned so that lower is better. With no direction they stay as they are."""
    if better == "higher":
        return -values  # type: ignore[operator]
    return abs(values) if better == "nearer zero" else values  # type: ignore[arg-type]


_TABLE = (
    Metric("LogLoss", "Log loss", "log loss", "log-loss", "lower"),
    Metric("RMSE(bins)", "RMSE (bins)", "RMSE (bins)", "rmse-bins", "lower"),
    Metric("AUC", "AUC", "AUC", "auc", "higher", False),
    Metric("RMSE", "RMSE", "RMSE", "rmse", "lower"),
    Metric("ICI", "ICI", "ICI", "ici", "lower"),
    Metric("MBE", "Mean bias", "mean bias", "mbe", "nearer zero"),
    Metric("smECE", "smECE", "smECE", "smece", "lower"),
    Metric("precision@90", "Precision at 90%", "precision at 90%", "precision-90", "higher", False),
    Metric("recall@90", "Recall at 90%", "recall at 90%", "recall-90", "higher", False),
    Metric("ECE", "ECE", "ECE", "ece", "lower"),
    Metric("MAE", "MAE", "MAE", "mae", "lower"),
    Metric("Brier", "Brier score", "Brier score", "brier", "lower"),
    Metric("R2", "R²", "R²", "r2", "higher", False),
    Metric(
        "UM",
        "Universal metric",
        "universal metric",
        "um",
        "lower",
        aliases=("Average universal metric",),
    ),
    Metric("UM+ max", "UM+ max", "UM+ max", "um-plus-max", "lower"),
    Metric("UM+ mean", "UM+ mean", "UM+ mean", "um-plus-mean", "lower", aliases=("UM+ avg",)),
    Metric("Opponent score", "Opponent score", "opponent score", "opponent-score", "higher"),
)
METRICS = {metric.name: metric for metric in _TABLE}
"""Every metric that we know, by name, in the order in which a reader meets them."""
HEADLINE_METRICS = ("LogLoss", "RMSE(bins)", "AUC")
"""Those that the benchmark's README prints."""

_BY_KEY = {
    key(spelling): metric
    for metric in _TABLE
    for spelling in (metric.name, metric.heading, *metric.aliases)
}


def describe(spelling: str, among: Iterable[str] = ()) -> Metric:
    """A metric's names and direction, however it is spelt.

    One that we do not know has no direction. It keeps its spelling, unless a name ``among``
    those already in use differs from it only in case, spaces or punctuation.

    >>> loss = describe("Log Loss↓")
    >>> loss.name, loss.heading, loss.phrase, loss.word, loss.better
    ('LogLoss', 'Log loss', 'log loss', 'log-loss', 'lower')
    >>> describe("Time (ms)", among=["time_ms"])[:5]
    ('time_ms', 'time_ms', 'time_ms', None, None)
    """
    if known := _BY_KEY.get(key(spelling)):
        return known
    name = next((name for name in among if key(name) == key(spelling)), spelling)
    return Metric(name, name, name, None, None, always_defined=False)


def in_order(names: Iterable[str]) -> list[str]:
    """Metrics' names in the order of ``METRICS``, and then of the alphabet.

    >>> in_order(["time", "AUC", "LogLoss"])
    ['LogLoss', 'AUC', 'time']
    """
    return sorted(names, key=lambda name: ([*METRICS, name].index(name), name))
