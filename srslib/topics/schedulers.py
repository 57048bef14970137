"""The figures of one learner's review log, and the survey's findings on Duolingo's data."""

from collections.abc import Iterator

import numpy as np

from srslib.citing import Basis, Figure, Input, Ruling, Verdict, citable, claim
from srslib.records import Context
from srslib.reviews.record import ANKI, DUOLINGO_HLR, FSRS, HLR, METRICS, LogRecord, label

_MODEL_IDS = {
    FSRS: "fsrs-6",
    "SM-2": "sm-2",
    ANKI: "anki-sm-2",
    HLR: "hlr-by-log-loss",
    DUOLINGO_HLR: "hlr",
    "HLR, no half-life term": "hlr-no-half-life-term",
    "HLR, no half-life term or L2": "hlr-no-half-life-term-or-l2",
    "Ebbinghaus": "ebbinghaus",
    "Leitner": "leitner",
    "Pimsleur": "pimsleur",
    "AVG": "avg",
    "MOVING-AVG": "moving-avg",
}
_ONE_LOG = "on one learner's log"


def _basis(log: LogRecord) -> Basis:
    method = (
        f"Five folds of a time-series split, {log.scored:,} reviews scored; "
        f"days start at {log.day_start_time}, {log.timezone}."
    )
    return Basis("recomputed", method, inputs=(Input(log.source, log.blob),))


def score(log: LogRecord, model: str, metric: str) -> Figure | None:
    """One model's value of one metric, unless the log leaves it undefined."""
    value = log.value(model, metric)
    if value.value is None:
        return None
    kind = " (count-weighted, mean over referees)" if metric == "universal_metric" else ""
    return _basis(log).figure(
        f"schedulers.{_MODEL_IDS[model]}.{metric.replace('_', '-')}",
        f"{METRICS[metric]}{kind} of {label(model)}, {_ONE_LOG}",
        value,
        format=".3f",
        interval=f"99%, from {log.resamples:,} resamples of cards",
    )


@citable("schedulers")
def figures(context: Context) -> Iterator[Figure | None]:
    log, figure = context.reviews, _basis(context.reviews).figure
    yield figure("schedulers.scored", f"Reviews scored, {_ONE_LOG}", log.scored, format=",d")
    yield figure("schedulers.recalled", f"Share recalled, {_ONE_LOG}", log.recalled, format=".1%")
    yield from (score(log, model, metric) for model in log.by_name for metric in METRICS)
    if log.fsrs_lead and log.has_both_outcomes:
        yield figure(
            "schedulers.fsrs-lead",
            f"Log loss of Anki's SM-2 minus that of FSRS-6 with default parameters, {_ONE_LOG}",
            log.fsrs_lead,
            format=".3f",
            interval=f"99% paired, from {log.resamples:,} resamples of cards",
        )
    if log.blocks:
        first, *later = (block.recalls / block.reviews for block in log.blocks)
        title = f"Share recalled in the first of six blocks, {_ONE_LOG}"
        yield figure("schedulers.first-block-recalled", title, first, format=".0%")
        title = f"Lowest share recalled in the last five of six blocks, {_ONE_LOG}"
        yield figure("schedulers.later-blocks-least-recalled", title, min(later), format=".0%")
    biases, dues = np.transpose([(c.mean_bias, c.recall_when_due) for c in log.conversions])
    unbiased = np.interp(0, biases, dues, left=np.nan, right=np.nan)
    if not np.isnan(unbiased):
        title = f"The converter's constant at which SM-2 has no bias, {_ONE_LOG}"
        yield figure("schedulers.unbiased-constant", title, unbiased, format=".3f")


_ON_DUOLINGO = {
    "survey.hlr-error": (
        "On Duolingo's data, half-life regression has a clearly lower mean absolute error than "
        "the baseline."
    ),
    "survey.hlr-auc": "On Duolingo's data, its AUC comes very close to the baseline's.",
    "survey.hlr-half-life-term": (
        "On Duolingo's data, it matters that the loss has a term for the half-life."
    ),
    "survey.hlr-lexemes": (
        "Features for single words made no real difference to its results, and may have "
        "overfitted hard words once Duolingo put it to use."
    ),
    "survey.hlr-production": (
        "With those features removed, it did significantly better on Duolingo's retention "
        "measures than the Leitner system that it replaced."
    ),
}


def _outside_our_data(context: Context, ruling: Ruling) -> None:
    ruling.editorial(
        Verdict.OUTSIDE,
        "Settles and Meeder found this on Duolingo's sessions, which we do not have. A flashcard "
        "log has other outcomes and no words, so it can neither support nor contradict it.",
    )


for _id, _statement in _ON_DUOLINGO.items():
    claim(_id, _statement, source="survey", evidence="schedulers-hlr")(_outside_our_data)
