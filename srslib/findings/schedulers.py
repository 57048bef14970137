"""The figures of one review log, and the survey's findings on Duolingo's data."""

from typing import Any

import numpy as np

from srslib.figures import Claim, Figure, Findings, Input, Verdict
from srslib.figures.names import slug
from srslib.records import Context
from srslib.reviews.record import METRICS, Conversion, LogRecord

_DUOLINGO = {
    "hlr-error": "Half-life regression has a much lower absolute error than the baselines.",
    "hlr-auc": "Its AUC is close to the best baseline's.",
    "hlr-half-life-term": "The half-life term of its loss matters.",
    "hlr-lexemes": "Features of single words add little, and may overfit.",
    "hlr-production": "In production it kept more learners than the Leitner system did.",
}


def _figure(record: LogRecord, name: str, title: str, value: float, **more: Any) -> Figure:
    clock = f"days start at {record.day_start:02}:00, {record.timezone}"
    return Figure(
        id=f"schedulers.{name}",
        title=f"{title}, on one learner's log",
        value=value,
        origin="recomputed",
        method=f"Five folds of a time-series split, {record.scored:,} reviews scored; {clock}.",
        inputs=(Input(record.source, record.blob),),
        **more,
    )


def score(record: LogRecord, model: str, metric: str) -> Figure | None:
    found = record.value(model, metric)
    if found.value is None:
        return None
    kind = " (count-weighted, mean over referees)" * (metric == "universal_metric")
    return _figure(
        record,
        f"{slug(model)}.{slug(METRICS[metric])}",
        f"{METRICS[metric]}{kind} of {model}",
        found.value,
        format=".3f",
        low=found.low,
        high=found.high,
        interval=f"99%, from {record.resamples:,} resamples of cards",
    )


def unbiased_conversion(record: LogRecord) -> Figure | None:
    """The converter's constant at which SM-2 has no bias, if it lies in the range tried."""
    biases, dues = np.transpose([(c.mean_bias, c.recall_when_due) for c in record.conversions])
    due = float(np.interp(0, biases, dues, left=np.nan, right=np.nan))
    title = "The converter's constant at which SM-2 has no bias"
    return None if np.isnan(due) else _figure(record, "unbiased-constant", title, due, format=".3f")


def best_conversion(record: LogRecord) -> Conversion:
    return min(record.conversions, key=lambda one: one.log_loss)


def findings(context: Context) -> Findings:
    record = context.reviews
    found = [
        _figure(record, "scored", "Reviews scored", record.scored, format=",d"),
        _figure(record, "recalled", "Share recalled", record.recalled, format=".1%"),
        unbiased_conversion(record),
        *(score(record, s.model, m) for s in record.models + record.variants for m in METRICS),
    ]
    claims = [
        Claim(
            id=f"survey.{name}",
            statement=statement,
            source="survey",
            verdict=Verdict.OUTSIDE,
            rule="The finding is Settles and Meeder's, on Duolingo's data, which we do not have.",
            evidence="schedulers-hlr",
        )
        for name, statement in _DUOLINGO.items()
    ]
    return Findings([figure for figure in found if figure], claims)
