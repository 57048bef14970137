"""The figures of one record of ``fsrs-vs-sm17``."""

import re
from collections.abc import Iterator

from msgspec import structs

from srslib.audit.record import MEAN_IDS, MEAN_NAMES, Cell
from srslib.citing import Basis, Figure, Input, citable
from srslib.citing.model import Origin
from srslib.citing.names import heading, phrase, slug
from srslib.records import Context
from srslib.sm17.record import HEAD_TO_HEAD, Contest, Sm17Record, columns
from srslib.sources.printed import decimals
from srslib.sources.readme import Weighting
from srslib.sources.snapshot import README
from srslib.stats.interval import Interval

_COLUMNS = {
    "UM": "Universal metric (count-weighted), mean over referees,",
    "UM+ max": "UM+ against the hardest opponent",
    "UM+ mean": "UM+, mean over opponents,",
    "Opponent score": "Opponent score",
}


def name(algorithm: str) -> str:
    """An algorithm as people write it: the files call SM-17 ``SM17``."""
    return re.sub(r"^SM(?=\d)", "SM-", algorithm)


def _basis(record: Sm17Record, origin: Origin = "recomputed") -> Basis:
    results = (Input("result/*.json", blob) for blob in record.blobs)
    return Basis(
        origin,
        repository="fsrs-vs-sm17" + " (a copy)" * bool(record.copy_of),
        commit=(record.commit or "") + " with edits" * record.provenance.edited,
        date=record.provenance.date or "",
        inputs=(Input(README, record.readme_blob), *results),
    )


def _mean(
    record: Sm17Record, algorithm: str, metric: str, how: Weighting, value: Interval
) -> Figure:
    return _basis(record).figure(
        f"sm17.{slug(algorithm)}.{slug(metric)}.{MEAN_IDS[how]}",
        f"{heading(metric)} of {name(algorithm)}, {MEAN_NAMES[how]}, in fsrs-vs-sm17",
        value,
        f"The {MEAN_NAMES[how]} over users; {record.method.resamples:,} resamples of users.",
        interval="99% BCa",
    )


def mean(record: Sm17Record, label: str | None, metric: str, weighting: Weighting) -> Figure | None:
    """A plain or weighted mean, if the source has that algorithm and metric."""
    if (score := record.score(label or "", metric)) is None:
        return None
    estimate = score.plain if weighting == "plain" else score.weighted
    return _mean(record, score.algorithm, metric, weighting, estimate)


def universal(record: Sm17Record) -> dict[tuple[str, str], Figure]:
    """By algorithm and column."""
    basis = _basis(record)
    return {
        (algorithm, column): basis.figure(
            f"sm17.{slug(algorithm)}.{slug(column)}",
            f"{_COLUMNS[column]} of {name(algorithm)}, in fsrs-vs-sm17",
            value,
            "Each pair is averaged over users by their repetitions, then taken over the rest.",
        )
        for (algorithm, column), value in columns(record.um, record.um_plus).items()
    }


def recomputed(record: Sm17Record, cell: Cell) -> Figure | None:
    """Our number for a printed cell."""
    if cell.file is None or cell.recomputed is None:
        return None
    if cell.metric in _COLUMNS:
        return universal(record).get((cell.file, cell.metric))
    if cell.weighting == "log":
        estimate = Interval(cell.recomputed, cell.low, cell.high)
        return _mean(record, cell.file, cell.metric, "log", estimate)
    return mean(record, cell.file, cell.metric, cell.weighting)


def published(record: Sm17Record, cell: Cell) -> Figure:
    place = record.provenance.locate(cell.table, cell.line)
    return _basis(record, "quoted").figure(
        f"sm17.published.{slug(cell.file or cell.model)}.{slug(cell.metric)}."
        + MEAN_IDS[cell.weighting],
        f"{heading(cell.metric)} of {name(cell.model)} as printed under {cell.table}, in "
        "fsrs-vs-sm17",
        float(cell.published or "nan"),
        f"Printed as {cell.printed} in {place}. Our verdict: {cell.status}.",
        format=f".{decimals(cell.published or '')}f",
    )


def control_caveat(record: Sm17Record) -> str:
    """What must go with FSRS's lead over SM-17 in log loss, if AVG has such a lead too."""
    control = record.contest("AVG", "SM-17", "LogLoss")
    avg, sm17 = (record.score(label, "LogLoss") for label in ("AVG", "SM-17"))
    if control and 2 * control.first_better > control.duel.users:
        lead = (
            f"a lower log loss than SM-17 for {control.first_better} of {control.duel.users} users"
        )
    elif not control and avg and sm17 and avg.plain.value < sm17.plain.value:
        lead = "a lower mean log loss than SM-17"
    else:
        return ""
    return (
        f"AVG, which only guesses each user's average recall, has {lead}. So beating SM-17 on log "
        "loss is no evidence for a model of memory."
    )


def of_contest(record: Sm17Record, contest: Contest) -> dict[str, Figure]:
    """By the last word of their ids."""
    duel, basis = contest.duel, _basis(record)
    if contest is record.contest(record.champion, "SM-17", "LogLoss") and control_caveat(record):
        basis = structs.replace(basis, caveats=(control_caveat(record),))
    tests = next(len(family) for family in record.families if contest in family)
    metric = (
        "Wozniak's head-to-head contest" if duel.metric == HEAD_TO_HEAD else phrase(duel.metric)
    )
    prefix = f"sm17.{slug(duel.first)}.against.{slug(duel.second)}.{slug(duel.metric)}"
    pair = f"{name(duel.first)} against {name(duel.second)} on {metric}"
    count = f"A count among {duel.users} users; a tie is no win."
    test = f"Two-sided Wilcoxon signed-rank test on {duel.users} users"
    holm = f"{test}, with Holm's correction for {tests} tests."
    paired = f"First minus second, user by user; {record.method.resamples:,} resamples of users."
    kinds: dict[str, tuple[str, float | Interval, str, str]] = {
        "better": ("Users for whom the first is better", contest.first_better, count, "d"),
        "p": ("Uncorrected p", duel.p, f"{test}.", "#.2g"),
        "p-holm": ("Corrected p", duel.p_holm, holm, "#.2g"),
        "gap": ("Mean gap", duel.gap, paired, ".4f"),
        "weighted-gap": ("Mean weighted gap", contest.weighted_gap, paired, ".4f"),
    }
    return {
        kind: basis.figure(
            f"{prefix}.{kind}",
            f"{title}, {pair}, in fsrs-vs-sm17",
            value,
            method,
            format=form,
            interval="99% BCa" * isinstance(value, Interval),
        )
        for kind, (title, value, method, form) in kinds.items()
    }


def wins_over_sm17(record: Sm17Record, first: str | None, metric: str = "LogLoss") -> Figure | None:
    """The number of users for whom an algorithm beats SM-17, if the record has that contest."""
    contest = record.contest(first, "SM-17", metric)
    return of_contest(record, contest)["better"] if contest else None


@citable("sm17")
def totals(context: Context) -> Iterator[Figure]:
    record = context.sm17
    reproduced = sum(cell.status == "reproduced" for cell in record.cells)
    rule, sizes = "The benchmark's own row check.", "From the users' numbers of repetitions."
    kish = "The squared sum of the sizes over the sum of their squares."
    for word, title, value, form, method in [
        ("cells.total", "Cells", len(record.cells), "d", rule),
        ("cells.reproduced", "Cells that reproduce", reproduced, "d", rule),
        ("users", "Users", record.users, ",d", "One file each."),
        ("repetitions", "Repetitions", record.reviews, ",d", sizes),
        (
            "effective-users",
            "Kish's effective number of users",
            record.effective_users,
            ".1f",
            kish,
        ),
        ("largest-share", "Weight of the largest user", record.largest_share, ".0%", sizes),
    ]:
        title += ", in fsrs-vs-sm17"
        yield _basis(record).figure(f"sm17.{word}", title, value, method, format=form)
    if record.users_with_cycle is not None:
        yield _basis(record).figure(
            "sm17.users-with-cycle",
            "Users for whom three algorithms beat each other in a circle, in fsrs-vs-sm17",
            record.users_with_cycle,
            "In a contest each referees the other. Ties and the adversary are left out.",
            format="d",
        )


@citable("sm17")
def results(context: Context) -> Iterator[Figure | None]:
    record = context.sm17
    for score in record.scores:
        yield mean(record, score.algorithm, score.metric, "plain")
        yield mean(record, score.algorithm, score.metric, "weighted")
    yield from (recomputed(record, cell) for cell in record.cells if cell.weighting == "log")
    yield from universal(record).values()
    yield from (published(record, cell) for cell in record.cells if cell.published)
    for family in record.families:
        for contest in family:
            yield from of_contest(record, contest).values()
