"""What the post says of the comparison with SM-17."""

from srslib.audit.record import HEADLINE_METRICS
from srslib.citing import Ruling, claim
from srslib.citing.names import phrase
from srslib.records import Context
from srslib.sm17.record import ALPHA, Sm17Record
from srslib.sources.printed import rounds_to
from srslib.topics.sm17.figures import control_caveat, mean, of_contest, totals

_QUOTED = {"FSRS-6": ("0.367", 0.040), "SM-17": ("0.432", 0.084)}


def _as_quoted(record: Sm17Record) -> dict[str, bool]:
    """The post names no commit of this repository, so the figures that it quotes stand for one."""
    held = {"There are 19 users.": record.users == 19}
    for label, (value, half_width) in _QUOTED.items():
        if score := record.score(label, "LogLoss"):
            words = f"{label}'s weighted mean rounds to the quote, and its ± is within 5% of it."
            near = abs((score.weighted.half_width or 0) / half_width - 1) < 0.05
            held[words] = near and rounds_to(score.weighted.value, value)
    return held


@claim(
    "post.sm17-figures",
    "The comparison with SM-17 rests on few users, and its intervals overlap.",
    source="verbamor",
    evidence="sm17-paired",
    quoted="19 users; log loss 0.367 ± 0.040 and 0.432 ± 0.084",
)
def few_users(context: Context, ruling: Ruling) -> None:
    record = context.sm17
    ruling.show(totals(context)["sm17.users"])
    ends = []
    for label in _QUOTED:
        figure = mean(record, label, "LogLoss", "weighted")
        ruling.show(figure, f"the log loss of {label}")
        if figure and figure.low is not None and figure.high is not None:
            ends.append((figure.low, figure.high))
    for condition, held in _as_quoted(record).items():
        ruling.test(condition, held)
    ruling.about_other_data = not all(_as_quoted(record).values())
    overlap = len(ends) == 2 and max(ends)[0] <= min(ends)[1]
    ruling.test("The two 99% intervals overlap.", overlap, essential=True)


@claim(
    "post.sm17-separates-nothing",
    "The comparison with SuperMemo cannot tell FSRS-6 from SM-17.",
    source="verbamor",
    evidence="sm17-paired",
    note="One clear difference is enough to refute this. A test that finds none does not show "
    "that there is none.",
)
def cannot_tell(context: Context, ruling: Ruling) -> None:
    record = context.sm17
    ruling.about_other_data = not all(_as_quoted(record).values())
    lowest = 1.0
    for metric in HEADLINE_METRICS:
        contest = record.contest("FSRS-6", "SM-17", metric)
        figure = of_contest(record, contest)["p-holm"] if contest else None
        lowest = min(lowest, ruling.show(figure, f"a test of FSRS-6 on {phrase(metric)}"))
    ruling.test(
        f"On none of the three metrics does a paired test have a corrected p under {ALPHA}.",
        lowest >= ALPHA,
    )
    ruling.notes.append(control_caveat(record))
