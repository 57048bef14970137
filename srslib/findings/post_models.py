"""The post's claims about how the models compare."""

from itertools import pairwise

from srslib.audit.models import ANKI_FITTED, FSRS_VERSIONS, SM2
from srslib.audit.record import HEADLINE_METRICS
from srslib.figures import Verdict
from srslib.findings.case import Case, editorial, judged
from srslib.sources.printed import rounds_to
from srslib.topics.benchmark import meaning

_DIGITS = "Each figure rounds to the quoted digits."


@judged(
    "post.sm2-behind",
    "SM-2 is behind FSRS on all three published metrics.",
    "The newest FSRS has the better plain mean on each.",
    "sm2",
)
def sm2_behind(case: Case) -> list[bool]:
    gaps = {m: case.mean(SM2, m) - case.mean(case.newest, m) for m in HEADLINE_METRICS}
    return [gap < 0 if metric == "AUC" else gap > 0 for metric, gap in gaps.items()]


@judged(
    "post.anki-halfway",
    "The fitted Anki variant lies about halfway between SM-2 and FSRS-6.",
    "Its log loss is in the middle third of the way from one to the other.",
    "sm2-fitted",
)
def anki_halfway(case: Case) -> list[bool]:
    worst, middle, best = (case.mean(label, "LogLoss") for label in (SM2, ANKI_FITTED, "FSRS-6"))
    return [worst - best < 3 * (middle - best) < 2 * (worst - best)]


@judged(
    "post.win-rates",
    "FSRS-6 has a lower log loss than plain SM-2, and than fitted Anki, for nearly every user.",
    _DIGITS,
    "who-wins",
    quoted="99.7% and 98.8%",
)
def win_rates(case: Case) -> list[bool]:
    quoted = {SM2: "0.997", ANKI_FITTED: "0.988"}
    return [rounds_to(case.wins("FSRS-6", rival), share) for rival, share in quoted.items()]


@judged(
    "post.around-99",
    "FSRS forecasts better than SM-2 for about 99% of users, even against the fitted variant.",
    "The newest FSRS has the lower log loss for at least 98% of users, against each.",
    "who-wins",
    quoted="around 99%",
)
def around_99(case: Case) -> list[bool]:
    return [case.wins(case.newest, rival) >= 0.98 for rival in (SM2, ANKI_FITTED)]


@judged(
    "post.ici-sm2",
    "SM-2's forecasts lie far from their calibration curve, and fitted Anki's less so.",
    _DIGITS,
    "sm2-unprinted",
    quoted="ICI 0.1541 and 0.096",
)
def ici_sm2(case: Case) -> list[bool]:
    return [case.prints(SM2, "ICI", "0.1541"), case.prints(ANKI_FITTED, "ICI", "0.096")]


@judged(
    "post.avg-calibrated",
    "AVG has no skill and is still better calibrated than SM-2, so ICI cannot be turned into "
    "cards.",
    "AVG's AUC and ICI round to the quoted digits, and its ICI is below SM-2's.",
    "gap-cards",
    quoted="AUC 0.4997; ICI 0.0544",
)
def avg_calibrated(case: Case) -> list[bool]:
    quoted = [case.prints("AVG", "AUC", "0.4997"), case.prints("AVG", "ICI", "0.0544")]
    return [*quoted, case.mean("AVG", "ICI") < case.mean(SM2, "ICI")]


@judged(
    "post.auc-alone",
    "A model can order cards well and still forecast badly.",
    "SM-2 has a higher AUC than AVG, and a worse log loss.",
    "gap-baselines",
)
def auc_alone(case: Case) -> list[bool]:
    higher = [case.mean(SM2, metric) > case.mean("AVG", metric) for metric in ("AUC", "LogLoss")]
    return [all(higher)]


@judged(
    "post.bias",
    "SM-2 expects too little recall, and FSRS-6 is nearly unbiased.",
    _DIGITS,
    "gap-bias",
    quoted="MBE −0.0874 and +0.0023",
)
def bias(case: Case) -> list[bool]:
    return [case.prints(SM2, "MBE", "-0.0874"), case.prints("FSRS-6", "MBE", "0.0023")]


@judged(
    "post.recency",
    "Weighting recent reviews improves FSRS-6 by very little.",
    _DIGITS,
    "gap-sizes",
    quoted="log loss 0.3460 to 0.3444; RMSE (bins) 0.0653 to 0.0629; ICI 0.0313 to 0.0285",
)
def recency(case: Case) -> list[bool]:
    quoted = {
        "LogLoss": ("0.3460", "0.3444"),
        "RMSE(bins)": ("0.0653", "0.0629"),
        "ICI": ("0.0313", "0.0285"),
    }
    return [
        case.prints(label, metric, number)
        for metric, numbers in quoted.items()
        for label, number in zip(("FSRS-6", "FSRS-6 recency"), numbers, strict=True)
    ]


def _era_and_recency(case: Case) -> tuple[meaning.Step, meaning.Step] | None:
    old, middle, new = (case.file(label) for label in (SM2, "FSRS-6", "FSRS-6 recency"))
    if not (old and middle and new):
        return None
    return meaning.Step(meaning.ERA, old, middle), meaning.Step(meaning.RECENCY, middle, new)


@judged(
    "post.era-ratio",
    "In ICI, the step from SM-2 to FSRS-6 is many times the step on to recency weighting.",
    "The ratio of the two gaps is within a tenth of the quoted one.",
    "gap-sizes",
    quoted="44 times",
    note="The ratio depends on the metric, and on which step counts as a version.",
)
def era_ratio(case: Case) -> list[bool]:
    steps = _era_and_recency(case)
    ratio = case.show(meaning.ratio(case.bench, *steps, "ICI"), "ICI") if steps else 0
    return [abs(ratio / 44 - 1) <= 0.1]


@judged(
    "post.log-loss-gaps",
    "In log loss, FSRS-6 is far from SM-2 and close to FSRS-6 recency.",
    _DIGITS,
    "gap-forecast",
    quoted="0.376 and 0.0016",
)
def log_loss_gaps(case: Case) -> list[bool]:
    steps = _era_and_recency(case) or ()
    gaps = [case.show(meaning.difference(case.bench, s.old, s.new, "LogLoss")) for s in steps]
    return list(map(rounds_to, gaps, ("0.376", "0.0016")))


@judged(
    "post.equivalents",
    "Those two gaps cost as much as forecasting 50%, and 88%, when the truth is 90%.",
    "The entropy rounds to the quoted digits, and each lower root is within a point of its quote.",
    "gap-forecast",
    quoted="0.3251; 50% and 88%",
    note="Each gap also has a root above 90%, which the post leaves out.",
    timeless=True,
)
def equivalents(case: Case) -> list[bool]:
    quoted = {0.376: 0.5, 0.0016: 0.88}
    return [
        rounds_to(case.show(meaning.entropy()), "0.3251"),
        *(abs(case.show(meaning.quoted_equivalent(g)) - q) <= 0.01 for g, q in quoted.items()),
    ]


@judged(
    "post.moving-avg-ties",
    "MOVING-AVG, which has no model of memory, is level with FSRS-7 recency.",
    _DIGITS,
    "gap-baselines",
    quoted="log loss 0.3369 and 0.3370; RMSE (bins) 0.05915 and 0.0593",
)
def moving_avg_ties(case: Case) -> list[bool]:
    return [
        case.prints("MOVING-AVG", "LogLoss", "0.3369"),
        case.prints("FSRS-7 recency", "LogLoss", "0.3370"),
        case.prints("MOVING-AVG", "RMSE(bins)", "0.05915"),
        case.prints("FSRS-7 recency", "RMSE(bins)", "0.0593"),
    ]


def _versions(case: Case) -> list[str]:
    return [label for label in FSRS_VERSIONS if case.bench.find(label)]


@judged(
    "post.moving-avg-beats",
    "MOVING-AVG beats every version of FSRS up to FSRS-6.",
    "Its mean log loss, and its mean RMSE (bins), are below those of each such version.",
    "gap-baselines",
)
def moving_avg_beats(case: Case) -> list[bool]:
    older = [case.bench.find(label) for label in _versions(case) if label != "FSRS-7"]
    held = []
    for metric in ("LogLoss", "RMSE(bins)"):
        own, newest = case.mean("MOVING-AVG", metric), case.mean("FSRS-6", metric)
        rest = [figure.value for name in older if (figure := case.bench.mean(name, metric))]
        held.append(own < min([newest, *rest]))
    return held


@judged(
    "post.rwkv-best",
    "The best result belongs to a neural network, RWKV-Instant, and not to FSRS.",
    "It has the lowest mean log loss of its cohort, and both figures round to the quoted digits.",
    "who-wins-ranks",
    quoted="log loss 0.2773; AUC 0.8329",
)
def rwkv_best(case: Case) -> list[bool]:
    best = [file.name for file in case.bench.cohort_files()[:1]]
    return [
        case.prints("RWKV-Instant", "LogLoss", "0.2773"),
        case.prints("RWKV-Instant", "AUC", "0.8329"),
        case.bench.find("RWKV-Instant") in best,
    ]


@judged(
    "post.defaults",
    "Leaving FSRS-7 at its default parameters costs more than any step between versions.",
    "In RMSE (bins) the default's mean rounds to the quote, and its gap to the fitted FSRS-7 "
    "recency exceeds each gap between consecutive versions.",
    "gap-sizes",
    quoted="RMSE (bins) 0.0910 against 0.0593",
)
def defaults(case: Case) -> list[bool]:
    metric = "RMSE(bins)"
    default = case.mean("FSRS-7 default param.", metric)
    cost = default - case.mean("FSRS-7 recency", metric)
    means = [case.bench.mean(case.bench.find(label), metric) for label in _versions(case)]
    steps = [abs(a.value - b.value) for a, b in pairwise(filter(None, means))]
    return [rounds_to(default, "0.0910"), cost > max(steps, default=0)]


ENTRIES = [
    sm2_behind,
    anki_halfway,
    win_rates,
    around_99,
    ici_sm2,
    avg_calibrated,
    auc_alone,
    bias,
    editorial(
        "post.bias-is-workload",
        "SM-2's bias is why it gives people too many reviews.",
        Verdict.NOT_MEASURED,
        "SM-2 makes no forecast and does not schedule by one: its bias arises in the converter.",
        "converter",
    ),
    recency,
    era_ratio,
    log_loss_gaps,
    equivalents,
    moving_avg_ties,
    moving_avg_beats,
    rwkv_best,
    defaults,
]
