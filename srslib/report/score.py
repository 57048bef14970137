"""The report of the schedulers' scores on one log."""

from collections.abc import Iterator

from srslib.citing.model import signed
from srslib.markdown import count
from srslib.report.layout import Block, Grid, Items
from srslib.reviews.record import (
    ANKI,
    FITTED_FSRS,
    FSRS,
    METRICS,
    PROTOCOL,
    LogRecord,
    Origin,
    label,
)
from srslib.stats.interval import Interval

FEW = 1000

_ORIGINS: dict[Origin, str] = {
    "option": "you gave it",
    "file": "from the file",
    "guess": "a fallback, guessed from the collection's creation",
    "default": "a fallback: the file does not say",
}
NOT_A_SAVING = (
    "This compares forecasts. It is not a count of reviews saved, which a log cannot show. "
    "Anki's SM-2 makes no forecast itself, so we read its intervals as the benchmark does: "
    "as 90% recall on the due day. A calibrated row has the same intervals, read through a curve "
    "that is fitted to the learner's earlier reviews, which is the fairer test."
)


_NAMES = {
    FITTED_FSRS: "fitted FSRS-6",
    FSRS: "FSRS-6 with its default parameters",
    ANKI: "Anki's SM-2",
}


def answer(record: LogRecord) -> str:
    """Which of FSRS and Anki's SM-2 did better. FSRS is the fitted one, if it could be fitted."""
    if not record.has_both_outcomes:
        outcome, mood = ("recalled", "hopeful") if record.recalled else ("forgotten", "gloomy")
        return (
            "This log cannot say whether FSRS or Anki's SM-2 forecasts better. Every scored review "
            f"was {outcome}, so the most {mood} forecast wins, whatever it knows about memory."
        )
    return _duel(record, FITTED_FSRS if _was_fitted(record) else FSRS, ANKI)


def _was_fitted(record: LogRecord) -> bool:
    return any(extent != "nothing" for extent in record.fsrs_fits)


def _duel(record: LogRecord, model: str, rival: str) -> str:
    ours, theirs = (record.value(name, "log_loss").value or 0.0 for name in (model, rival))
    lead, first, second = record.lead(model, rival), _NAMES[model], _NAMES[rival]
    losses = (
        f"The log loss, where lower is better, is {ours:.3f} for {first} "
        f"and {theirs:.3f} for {second}"
    )
    if lead is None or lead.low is None or lead.high is None:
        return f"{losses}. There is no interval here to say if that gap is more than luck."
    winner, loser, sign = (first, second, 1) if ours <= theirs else (second, first, -1)
    low, high = sorted([sign * lead.low, sign * lead.high])
    verdict = (
        f"This log cannot tell whether {first} or {second} forecasts this learner better."
        if low <= 0 <= high
        else f"{winner[0].upper()}{winner[1:]} forecast this learner's answers better than "
        f"{loser} did."
    )
    gap = f"{abs(theirs - ours):.3f} (99% paired interval: {low:z.3f} to {high:z.3f})"
    return f"{verdict} {losses}, so {winner} leads by {gap}."


def fitting(record: LogRecord) -> str:
    """What "fitted" means on this log."""
    if not _was_fitted(record):
        return (
            "FSRS-6 could not be fitted: this log is too short for Anki's optimiser to improve on "
            "the default parameters, so both of its rows below have those."
        )
    folds, said = len(record.fsrs_fits), []
    if kept := record.fsrs_fits.count("nothing"):
        said.append(f"in {kept} of the {folds} folds it kept the defaults")
    if partly := record.fsrs_fits.count("first stabilities"):
        said.append(f"in {partly} of the {folds} folds it set only the four first stabilities")
    return (
        "Fitted FSRS-6 is what Anki's Optimize button gives: before each fold, Anki's optimiser "
        f"(fsrs-rs-python {record.optimiser}) was run on the earlier reviews alone."
        + (f" The past was at times too short to fit: {', and '.join(said)}." if said else "")
    )


def _leads(record: LogRecord) -> Grid:
    leads = record.leads if _was_fitted(record) and record.has_both_outcomes else []
    return Grid(
        "Fitted FSRS-6's lead in log loss, with 99% paired intervals (above zero, it did better)",
        [
            {
                "Over": label(lead.rival),
                "Whose log loss is": f"{record.value(lead.rival, 'log_loss').value:.4f}",
                "Lead": _cell(lead.lead),
            }
            for lead in leads
        ],
    )


def clock(record: LogRecord) -> str:
    """When the learner's days were taken to start, and which part of that is a fallback."""
    parts, to_set = [], []
    for text, origin, option in (
        (record.day_start_time, record.day_start_from, "--day-start"),
        (record.timezone, record.timezone_from, "--timezone"),
    ):
        parts.append(f"{text} ({_ORIGINS[origin]})" if origin else text)
        if origin not in ("option", "file"):
            to_set.append(option)
    advice = f" If that is wrong, reviews can fall on the wrong day: give {' and '.join(to_set)}."
    return f"Days start at {parts[0]}, in the time zone {parts[1]}.{advice if to_set else ''}"


def _cell(score: Interval) -> str:
    if score.value is None:
        return "undefined"
    ends = "" if score.low is None else f" ({score.low:z.3f} to {score.high:z.3f})"
    return f"{score.value:z.4f}{ends}"


def blocks(record: LogRecord) -> Iterator[Block]:
    yield answer(record)
    yield NOT_A_SAVING
    yield fitting(record)
    yield _leads(record)
    yield (
        f"{record.source}: {record.scored:,} of {count(record.entries, 'entry', 'entries')} "
        f"scored, from {count(record.cards, 'card')}; "
        f"{signed(record.recalled, '.1%')} were recalled."
    )
    yield clock(record)
    yield from record.notes
    ranked = record.ranked
    for title, names in {
        "Accuracy, with 99% intervals (lower is better, but for AUC)": (
            "log_loss",
            "brier_score",
            "auc",
        ),
        "Calibration (nearer zero is better)": ("rmse_bins", "ici"),
        "Bias (nearer zero is better)": ("mean_bias", "universal_metric"),
    }.items():
        yield Grid(
            title,
            [
                {"Model": label(s.model)} | {METRICS[n]: _cell(s.metrics[n]) for n in names}
                for s in ranked
            ],
        )
    yield "The universal metric is weighted by count. Its referees are the other built-in models."
    if not record.has_both_outcomes:
        yield (
            "AUC is undefined, because every scored review had the same outcome. "
            "For the same reason, the order of the models above means little."
        )
    if record.scored < FEW:
        yield f"With fewer than {FEW:,} scored reviews, the intervals are only a rough guide."
    yield Grid("Not scored", [{"Entries": f"{n:,}", "Why": w} for w, n in record.left_out.items()])
    yield Items("Where this differs from the benchmark", list(PROTOCOL))
