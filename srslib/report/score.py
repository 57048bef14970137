"""The report of the schedulers' scores on one log."""

from collections.abc import Iterator

from srslib.citing.model import signed
from srslib.markdown import count
from srslib.report.layout import Block, Grid, Items
from srslib.reviews.record import ANKI, FSRS, METRICS, PROTOCOL, LogRecord, Origin, label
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
    "as 90% recall on the due day."
)


def answer(record: LogRecord) -> tuple[str, dict[str, object]]:
    """Which of FSRS and Anki's SM-2 did better: a template and its values, for report and page."""
    if not record.has_both_outcomes:
        outcome, mood = ("recalled", "hopeful") if record.recalled else ("forgotten", "gloomy")
        return (
            "This log cannot say whether FSRS or Anki's SM-2 forecasts better. Every scored review "
            f"was {outcome}, so the most {mood} forecast wins, whatever it knows about memory."
        ), {}
    fsrs, anki = (record.value(name, "log_loss").value or 0.0 for name in (FSRS, ANKI))
    lead = record.fsrs_lead or Interval(anki - fsrs)
    winner, loser, sign = (FSRS, "Anki's SM-2", 1) if fsrs <= anki else ("Anki's SM-2", FSRS, -1)
    values: dict[str, object] = {"fsrs": fsrs, "anki": anki, "lead": abs(anki - fsrs)}
    losses = (
        "The log loss, where lower is better, is {fsrs:.3f} for FSRS-6 with its default parameters "
        "and {anki:.3f} for Anki's SM-2"
    )
    if lead.low is None or lead.high is None:
        return f"{losses}. There is no interval here to say if that gap is more than luck.", values
    values["low"], values["high"] = sorted([sign * lead.low, sign * lead.high])
    verdict = (
        "This log cannot tell whether FSRS-6 or Anki's SM-2 forecasts this learner better."
        if lead.low <= 0 <= lead.high
        else f"{winner} forecast this learner's answers better than {loser} did."
    )
    gap = "by {lead:.3f} (99% paired interval: {low:.3f} to {high:.3f})"
    return f"{verdict} {losses}, so {winner} leads {gap}.", values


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
    template, values = answer(record)
    yield template.format(**values)
    yield NOT_A_SAVING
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
    yield "The universal metric is weighted by count, and averaged over a fixed panel of referees."
    if not record.has_both_outcomes:
        yield (
            "AUC is undefined, because every scored review had the same outcome. "
            "For the same reason, the order of the models above means little."
        )
    if record.scored < FEW:
        yield f"With fewer than {FEW:,} scored reviews, the intervals are only a rough guide."
    yield Grid("Not scored", [{"Entries": f"{n:,}", "Why": w} for w, n in record.left_out.items()])
    yield Items("Where this differs from the benchmark", list(PROTOCOL))
