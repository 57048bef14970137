"""The post's claims about the versions of FSRS, and about the models that rival it."""

from itertools import pairwise

from srslib.audit.models import FSRS_VERSIONS, SM2
from srslib.citing import Ruling
from srslib.citing.names import phrase
from srslib.records import Context
from srslib.sources.readme import key
from srslib.topics.benchmark import meaning
from srslib.topics.later import Standings
from srslib.topics.post.evidence import Evidence, post_claim

BASELINE, FITTED, UNFITTED = "MOVING-AVG", "FSRS-7 recency", "FSRS-7 default param."


def version_steps(standings: Standings) -> dict[tuple[str, str], float]:
    """How far the printed RMSE (bins) moves from each version of FSRS to the next."""
    printed = {label: standings.printed(label, "RMSE(bins)") for label in FSRS_VERSIONS}
    means = {label: figure.value for label, figure in printed.items() if figure}
    return {(old, new): abs(means[old] - means[new]) for old, new in pairwise(means)}


@post_claim(
    "post.auc-alone",
    "A model can order cards better than chance and still forecast badly.",
    evidence="gap-baselines",
)
def auc_alone(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    bench, constant = evidence.bench, evidence.mean("AVG", "LogLoss")
    worse = [
        (file.metrics["AUC"].plain.low or 0, file.name)
        for file in bench.cohort_files()
        if "AUC" in file.metrics and file.metrics["LogLoss"].plain.value > constant
    ]
    low, name = max(worse, default=(0, None))
    for metric in ("AUC", "LogLoss") if name else ():
        ruling.show(bench.mean(name, metric))
    condition = "Some model has a worse log loss than AVG, but a clearly better AUC."
    ruling.test(condition, low > evidence.mean("AVG", "AUC"))


@post_claim(
    "post.recency",
    "Weighting recent reviews improves FSRS-6 by very little.",
    evidence="gap-sizes",
    quoted="log loss 0.3460 to 0.3444; RMSE (bins) 0.0653 to 0.0629; ICI 0.0313 to 0.0285",
)
def recency(context: Context, ruling: Ruling) -> None:
    quote_file = Evidence(context, ruling).quote_file
    quote_file("FSRS-6", {"LogLoss": "0.3460", "RMSE(bins)": "0.0653", "ICI": "0.0313"})
    quote_file("FSRS-6 recency", {"LogLoss": "0.3444", "RMSE(bins)": "0.0629", "ICI": "0.0285"})


@post_claim(
    "post.era-ratio",
    "In ICI, the step from SM-2 to FSRS-6 is many times the step on to recency weighting.",
    evidence="gap-sizes",
    quoted="44 times",
    note="The ratio depends on the metric, and on which step counts as a version.",
)
def era_ratio(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    labels = SM2, "FSRS-6", "FSRS-6 recency"
    worst, middle, best = (evidence.mean(label, "ICI") for label in labels)
    near = abs((worst - middle) - 44 * (middle - best)) < 4.4 * (middle - best)
    ruling.test("The first gap is within a tenth of 44 times the second.", near)
    old, fsrs, new = map(evidence.file, labels)
    if middle == best:
        ruling.notes.append("The second gap is zero, so there is no ratio.")
    elif old and fsrs and new:
        steps = meaning.Step(meaning.ERA, old, fsrs), meaning.Step(meaning.RECENCY, fsrs, new)
        ruling.show(meaning.ratio(evidence.bench, *steps, "ICI"), "ICI")


@post_claim(
    "post.moving-avg-ties",
    "MOVING-AVG, which has no model of memory, is level with FSRS-7 recency in log loss and "
    "RMSE (bins).",
    evidence="missing-row-post",
    quoted="log loss 0.3369 and 0.3370; RMSE (bins) 0.05915 and 0.0593",
)
def moving_avg_ties(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    evidence.quote_row(BASELINE, {"LogLoss": "0.3369", "RMSE(bins)": "0.05915"})
    evidence.quote_row(FITTED, {"LogLoss": "0.3370", "RMSE(bins)": "0.0593"})
    for metric in ("LogLoss", "RMSE(bins)"):
        condition = f"Their printed intervals for {phrase(metric)} overlap."
        level = evidence.standings.leader(BASELINE, FITTED, metric) is None
        ruling.test(condition, level, essential=True)
    left_out = {"on AUC": ("AUC", False), "in log loss with same-day reviews": ("LogLoss", True)}
    for where, (metric, same_day) in left_out.items():
        if evidence.standings.leader(BASELINE, FITTED, metric, same_day) == FITTED:
            for label in (BASELINE, FITTED):
                evidence.cell(label, metric, same_day)
            ruling.notes.append(f"The post leaves out that MOVING-AVG is behind {where}.")


@post_claim(
    "post.moving-avg-beats",
    "MOVING-AVG beats every version of FSRS up to FSRS-6, in log loss and RMSE (bins).",
    evidence="missing-row-post",
)
def moving_avg_beats(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    versions = tuple(map(key, (*FSRS_VERSIONS[: FSRS_VERSIONS.index("FSRS-7")], "FSRS-rs")))
    for metric in ("LogLoss", "RMSE(bins)"):
        means = evidence.standings.rivals(metric)
        older = [label for label in means if key(label).startswith(versions)]
        best = min(older, key=means.__getitem__, default="FSRS-6")
        to_beat = min(evidence.cell(label, metric) for label in ("FSRS-6", best))
        condition = f"Its {phrase(metric)} is below that of every such row."
        ruling.test(condition, evidence.cell(BASELINE, metric) < to_beat)
        if older and BASELINE in means and not evidence.standings.leader(BASELINE, best, metric):
            ruling.notes.append(f"In {phrase(metric)}, its interval overlaps that of {best}.")


@post_claim(
    "post.rwkv-best",
    "The best result belongs to a neural network, RWKV-Instant, and not to FSRS.",
    evidence="missing-row-post",
    quoted="log loss 0.2773; AUC 0.8329",
    note="It is given more inputs than FSRS, and is tested on another split, as the post says.",
)
def rwkv_best(context: Context, ruling: Ruling) -> None:
    evidence, best = Evidence(context, ruling), "RWKV-Instant"
    standings = evidence.standings
    evidence.quote_row(best, {"LogLoss": "0.2773", "AUC": "0.8329"})
    for metric in ("LogLoss", "AUC"):
        others = (label for label in standings.rivals(metric) if key(label) != key(best))
        leads = all(standings.leader(best, label, metric) == best for label in others)
        condition = f"Its interval for {phrase(metric)} is ahead of every other row's."
        ruling.test(condition, leads, essential=metric == "LogLoss")


@post_claim(
    "post.defaults",
    "In RMSE (bins), leaving FSRS-7 at its default parameters costs far more than any step "
    "between adjacent versions.",
    evidence="missing-row-post",
    quoted="0.0910 against 0.0593",
    note="The post's fitted row also weights recent reviews, so its gap holds two changes.",
)
def defaults(context: Context, ruling: Ruling) -> None:
    evidence, metric = Evidence(context, ruling), "RMSE(bins)"
    evidence.quote_row(UNFITTED, {metric: "0.0910"})
    evidence.quote_row(FITTED, {metric: "0.0593"})
    cost = evidence.cell(UNFITTED, metric) - evidence.cell(FITTED, metric)
    steps = version_steps(evidence.standings)
    old, new = max(steps, key=steps.__getitem__, default=("FSRS-6", "FSRS-7"))
    largest = abs(evidence.cell(old, metric) - evidence.cell(new, metric))
    ruling.test("The gap exceeds every step between versions.", cost > largest, essential=True)
    ruling.test("It is at least twice the largest such step.", cost >= 2 * largest)
    if steps:
        ruling.notes.append(f"The largest step is from {old} to {new}.")
