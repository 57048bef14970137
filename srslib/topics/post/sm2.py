"""The claims about SM-2 against FSRS."""

import math

from srslib.audit.models import ANKI_DEFAULT, ANKI_FITTED, SM2
from srslib.audit.record import HEADLINE_METRICS
from srslib.citing import Ruling, Verdict
from srslib.citing.names import phrase, slug
from srslib.records import Context
from srslib.sources.printed import rounds_to
from srslib.topics.benchmark import meaning
from srslib.topics.post.evidence import Evidence, post_claim


@post_claim(
    "popular.wins",
    "FSRS beats SM-2 for 99.5% of users.",
    evidence="who-wins",
    quoted="99.5%",
    note="The claim names no version, variant or metric, and the share depends on all three, so "
    "we read it as “about 99.5%”. The README has printed 99.0%, 98.1%, 99.3% and 99.6% for "
    "different pairs and metrics. To beat means to forecast recall better, and nothing more.",
)
def popular_wins(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    ruling.about_other_data = False  # It is said of no commit in particular.
    for name, rival in {"plain SM-2": SM2, "Anki's default options": ANKI_DEFAULT}.items():
        condition = f"Against {name}, the newest FSRS has the lower log loss for at least 99%."
        ruling.test(condition, evidence.wins(evidence.newest_fsrs, rival) >= 0.99)
    bench = evidence.bench
    if control := context.record.duel(bench.find("AVG"), bench.find(SM2)):
        ruling.show(bench.wins(control))
        ruling.notes.append("For scale, we add AVG, which only guesses each user's average.")


@post_claim("popular.anki-default", "FSRS is Anki's default scheduler.", evidence="claims-limits")
def anki_default(_: Context, ruling: Ruling) -> None:
    ruling.editorial(
        Verdict.OUTSIDE,
        "No result file says what Anki ships. The post reads Anki's manual as saying that FSRS "
        "has been built in since version 23.10, but must be switched on.",
    )


@post_claim(
    "post.sm2-behind", "SM-2 is far behind FSRS on all three published metrics.", evidence="sm2"
)
def sm2_behind(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    files = evidence.file(SM2), evidence.file(evidence.newest_fsrs)
    for metric in HEADLINE_METRICS:
        means = [evidence.bench.mean(name, metric) for name in files]
        sm2, fsrs = (ruling.show(mean, f"{phrase(metric)} for both models") for mean in means)
        lead = fsrs - sm2 if metric == "AUC" else sm2 - fsrs
        widths = sum(m.high - m.low for m in means if m and m.high and m.low)
        condition = f"In {phrase(metric)}, the newest FSRS leads by over twice the summed widths "
        ruling.test(condition + "of their 99% intervals.", lead > 2 * widths > 0)


@post_claim(
    "post.anki-halfway",
    "The fitted Anki variant lies about halfway between SM-2 and FSRS-6.",
    evidence="missing-row-post",
    note="The post says this of a table of all three metrics, and singles out none.",
)
def anki_halfway(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    for metric in HEADLINE_METRICS:
        start, anki = evidence.mean(SM2, metric), evidence.mean(ANKI_FITTED, metric)
        way = evidence.beside_files("FSRS-6", metric) - start
        share = (anki - start) / way if way else math.nan
        condition = f"In {phrase(metric)} it covers between a third and two thirds of the way."
        ruling.test(condition, 1 / 3 < share < 2 / 3)
        if metric == "LogLoss":
            evidence.identify(rounds_to(-way, "0.376"))
        if way and not ruling.lacking:
            files = filter(None, map(evidence.bench.find, (SM2, ANKI_FITTED, "FSRS-6")))
            basis = (evidence.standings if ruling.as_printed else evidence.bench).basis(*files)
            title = (
                f"Share of the way from SM-2 to FSRS-6 that fitted Anki covers in {phrase(metric)}"
            )
            method = "A ratio of differences of plain means."
            name = f"post.anki-share-of-way.{slug(metric)}"
            ruling.show(basis.figure(name, title, share, method, format=".0%"))


@post_claim(
    "post.win-rates",
    "FSRS-6 has a lower log loss than plain SM-2, and than fitted Anki, for nearly every user.",
    evidence="who-wins",
    quoted="99.7% and 98.8%",
)
def win_rates(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    for rival, quoted in {SM2: "99.7", ANKI_FITTED: "98.8"}.items():
        percent = 100 * evidence.wins("FSRS-6", rival)
        evidence.quote(f"The percentage of users against {rival}", percent, quoted)


@post_claim(
    "post.around-99",
    "FSRS forecasts better than SM-2 for about 99% of users, even against the fitted variant.",
    evidence="who-wins",
    quoted="around 99%",
)
def around_99(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    for rival in (SM2, ANKI_FITTED):
        condition = f"Against {rival}, the newest FSRS has the lower log loss for at least 98%."
        ruling.test(condition, evidence.wins(evidence.newest_fsrs, rival) >= 0.98)


@post_claim(
    "post.ici-sm2",
    "SM-2's forecasts lie far from their calibration curve, and fitted Anki's less so.",
    evidence="sm2-unprinted",
    quoted="ICI 0.1541 and 0.096",
)
def ici_sm2(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    evidence.quote_file(SM2, {"ICI": "0.1541"})
    evidence.quote_file(ANKI_FITTED, {"ICI": "0.096"})


@post_claim(
    "post.avg-calibrated",
    "AVG cannot tell cards apart, and is still better calibrated than SM-2.",
    evidence="gap-cards",
    quoted="AUC 0.4997; ICI 0.0544",
)
def avg_calibrated(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    evidence.quote_file("AVG", {"AUC": "0.4997", "ICI": "0.0544"})
    lower = evidence.mean("AVG", "ICI") < evidence.mean(SM2, "ICI")
    ruling.test("AVG's ICI is below SM-2's.", lower, essential=True)


@post_claim(
    "post.bias",
    "SM-2 expects too little recall, and FSRS-6 is nearly unbiased.",
    evidence="gap-bias",
    quoted="MBE −0.0874 and +0.0023",
)
def bias(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    evidence.quote_file(SM2, {"MBE": "-0.0874"})
    evidence.quote_file("FSRS-6", {"MBE": "0.0023"})


@post_claim(
    "post.bias-is-workload",
    "SM-2's bias is why it gives people too many reviews.",
    evidence="converter",
)
def bias_is_workload(_: Context, ruling: Ruling) -> None:
    reason = (
        "SM-2 makes no forecast and does not schedule by one: its bias arises in the converter."
    )
    ruling.editorial(Verdict.NOT_MEASURED, reason)


@post_claim(
    "post.log-loss-gaps",
    "In log loss, SM-2 is far behind FSRS-6.",
    evidence="missing-row-post",
    quoted="0.376",
)
def log_loss_gap(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    gap = evidence.mean(SM2, "LogLoss") - evidence.beside_files("FSRS-6", "LogLoss")
    evidence.quote("The difference of their means", gap, "0.376")


@post_claim(
    "post.equivalents",
    "The gaps from FSRS-6 to SM-2, and to FSRS-6 recency, cost as much log loss as forecasting "
    "50%, and 88%, when the truth is 90%.",
    evidence="gap-forecast",
    quoted="0.3251; 50% and 88%",
    note="Each gap also equals the cost of a forecast above 90%, which the post leaves out.",
)
def equivalents(_: Context, ruling: Ruling) -> None:
    entropy = ruling.show(meaning.entropy())
    ruling.test("A correct forecast of 90% scores 0.3251.", rounds_to(entropy, "0.3251"))
    for gap, quoted in {0.376: 0.5, 0.0016: 0.88}.items():
        forecast = ruling.show(meaning.quoted_equivalent(gap))
        condition = f"A forecast within a point of {quoted:.0%} scores {gap} more."
        ruling.test(condition, abs(forecast - quoted) <= 0.01)
