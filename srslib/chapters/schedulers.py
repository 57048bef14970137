"""The tables and charts of the chapter on the schedulers."""

from collections.abc import Iterable, Sequence

import altair as alt
import numpy as np
from IPython.display import HTML

from srslib.audit import models
from srslib.findings.schedulers import score
from srslib.pages import plots
from srslib.pages.charts import show
from srslib.pages.plots import Axis
from srslib.pages.tables import Number, table, with_interval
from srslib.reviews.models import MODELS
from srslib.reviews.record import METRICS, LogRecord
from srslib.schedulers import HalfLifeRegression, Scheduler
from srslib.schedulers.converter import ASSUMED_RECALL
from srslib.schedulers.leitner import boxes
from srslib.topics.benchmark.edition import Benchmark

_BUTTONS = {1: "Again", 2: "Hard", 3: "Good", 4: "Easy"}
_UNITS = ((365, "y"), (1, "d"), (1 / 24, "h"), (1 / 1440, "min"), (1 / 86_400, "s"))


def _duration(days: float) -> Number:
    size, unit = next((one for one in _UNITS if days >= 0.999 * one[0]), _UNITS[-1])
    return Number(f"{float(f'{days / size:.3g}'):g} {unit}")


def intervals(ratings: Sequence[int]) -> HTML:
    """Half-life regression is left out: it has no intervals until it is fitted."""
    rows: dict[str, Iterable[object]] = {
        name: map(_duration, model.interval(model.follow(ratings)))
        for name, model in MODELS.items()
        if isinstance(model, Scheduler) and not isinstance(model, HalfLifeRegression)
    }
    rows["Leitner's box"] = boxes(ratings)
    answers = [f"{turn} {_BUTTONS[rating]}" for turn, rating in enumerate(ratings, 1)]
    return table(
        ({"Scheduler": name, **dict(zip(answers, row, strict=True))} for name, row in rows.items()),
        "The interval after each answer, when every review is on time",
    )


def ranked(record: LogRecord) -> list[str]:
    return [scored.model for scored in record.ranked]


def scores(record: LogRecord, names: Iterable[str], metrics: Iterable[str], caption: str) -> HTML:
    return table(
        (
            {"Model": name} | {METRICS[m]: with_interval(score(record, name, m)) for m in metrics}
            for name in names
        ),
        caption,
    )


def calibration(record: LogRecord) -> HTML:
    data = plots.frame(
        {"model": b.model, "reviews": b.reviews, "forecast": b.forecast, "recalled": b.recalled}
        for b in record.calibration
    )
    whole = {"domain": [0, 1]}
    x, y = (
        Axis("forecast", "Forecast", scale=whole),
        Axis("recalled", "Share recalled", scale=whole),
    )
    first, second = plots.menu("Blue", data.model), plots.menu("Orange", data.model, "SM-2")
    shade = alt.Color("shade:N", scale={"domain": [0, 1]}, legend=None)
    lines = (
        alt.Chart(data)
        .transform_filter("datum.model === blue || datum.model === orange")
        .transform_calculate(shade="datum.model === blue ? 0 : 1")
        .mark_line(point=True)
        .encode(x.x(), y.y(), shade, tooltip=["model:N", "reviews:Q", x.tip(), y.tip()])
    )
    return show(
        (lines + plots.diagonal(0, 1)).add_params(first, second),
        "Share recalled against forecast, for two chosen models, in tenths of the reviews.",
    )


def cross_comparison(record: LogRecord) -> HTML:
    rows = [
        {"player": m.player, "referee": m.referee, "value": m.value}
        for m in record.cross_comparison
    ]
    axis = Axis("value", "Universal metric, count-weighted", ".3f", {"type": "sqrt"})
    order, words = ranked(record), "Each model's universal metric under each referee, on the log."
    return plots.heat(rows, ("player", order), ("referee", order), axis, words)


def conversions(record: LogRecord) -> HTML:
    rows = [{"due": c.recall_when_due, "bias": c.mean_bias} for c in record.conversions]
    x, y = Axis("due", "Recall assumed on the due day", ".0%"), Axis("bias", "Mean bias", "+.3f")
    return show(
        plots.curves(rows, x, y) + plots.rule(y=0) + plots.rule(x=ASSUMED_RECALL),
        "SM-2's mean bias for each value of the converter's constant. The benchmark takes 90%.",
    )


def among_users(record: LogRecord, bench: Benchmark) -> HTML:
    """Only for models that the benchmark runs as we do."""

    def row(what: str, value: float, quantiles: list[float], form: str) -> dict[str, object]:
        own, median = (Number(format(number, form)) for number in (value, quantiles[50]))
        below = np.interp(value, quantiles, np.linspace(0, 1, len(quantiles)))
        return {"What": what, "This learner": own, "Median user": median, "Users below": below}

    rows = [
        row(f"Log loss of {label}", value, bench.files[name].metrics["LogLoss"].quantiles, ".3f")
        for label in (models.SM2, "AVG", "MOVING-AVG")
        if (name := bench.find(label)) and (value := record.value(label, "log_loss").value)
    ]
    if (cohort := bench.models.cohort()) is not None:
        sizes = bench.record.cohorts[cohort].size_quantiles
        rows.append(row("Reviews scored", record.scored, sizes, ",.0f"))
    return table(rows, "This learner among the benchmark's users", formats={"Users below": ".0%"})
