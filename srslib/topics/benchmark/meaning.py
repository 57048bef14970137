"""What a gap means: differences of several kinds, and log loss as a wrong constant forecast."""

import math
from dataclasses import dataclass

from scipy.optimize import brentq

from srslib.audit import models
from srslib.citing import Basis, Figure, citable
from srslib.citing.names import heading, phrase, slug
from srslib.records import Context
from srslib.topics.benchmark.edition import Benchmark

TRUTH = 0.9
METRICS = ("LogLoss", "RMSE(bins)", "AUC", "ICI")
ERA = "Moving from SM-2 to FSRS"
FITTED_ERA = "Moving from fitted Anki to FSRS"
DEFAULTS = "Fitting FSRS to the user"
VERSION = "Moving to the next version of FSRS"
RECENCY = "Giving recent reviews more weight"
_ROOT = "A root q of the excess log loss 0.9 ln(0.9/q) + 0.1 ln(0.1/(1 − q)), by Brent's method."


def expected_log_loss(forecast: float) -> float:
    """Of a constant forecast, when 90% of reviews are recalled."""
    return -TRUTH * math.log(forecast) - (1 - TRUTH) * math.log(1 - forecast)


def equivalent_forecasts(gap: float) -> tuple[float, float]:
    """The constant forecasts, below and above the truth, whose log loss is higher by ``gap``.

    >>> [round(q, 3) for q in equivalent_forecasts(0.376)]
    [0.495, 0.999]
    """

    def excess(forecast: float) -> float:
        return expected_log_loss(forecast) - expected_log_loss(TRUTH) - abs(gap)

    low, high = (
        end if excess(end) <= 0 else float(brentq(excess, *sorted((end, TRUTH)), xtol=1e-14))
        for end in (1e-15, 1 - 1e-15)
    )
    return low, high


def entropy() -> Figure:
    return Basis("derived").figure(
        "meaning.entropy-at-90",
        "Log loss of a correct 90% forecast",
        expected_log_loss(TRUTH),
        "−0.9 ln 0.9 − 0.1 ln 0.1.",
    )


def quoted_equivalent(gap: float) -> Figure:
    return Basis("derived").figure(
        f"meaning.forecast-for-gap.{slug(str(gap))}",
        f"Forecast below a true 90% that costs {gap} more in log loss",
        equivalent_forecasts(gap)[0],
        _ROOT,
        format=".3f",
    )


@dataclass(frozen=True)
class Step:
    """Going from one file to the newest FSRS, or on from it."""

    kind: str
    """What the step is, in words for a page. No id is made from it."""
    old: str
    new: str


def steps(bench: Benchmark) -> list[Step]:
    newest, fsrs = bench.models.newest_fsrs(), bench.fsrs
    versions = [name for label in models.FSRS_VERSIONS if (name := bench.find(label))]
    pairs = [
        (ERA, bench.find(models.SM2), fsrs),
        (FITTED_ERA, bench.find(models.ANKI_FITTED), fsrs),
        (DEFAULTS, bench.find(f"{newest} default param."), fsrs),
        (VERSION, versions[-2] if len(versions) > 1 else None, fsrs),
        (RECENCY, fsrs, bench.find(f"{newest} recency")),
    ]
    return [Step(kind, old, new) for kind, old, new in pairs if old and new and old != new]


def difference(bench: Benchmark, old: str, new: str, metric: str) -> Figure | None:
    """The old file's plain mean minus the new one's, with its interval where that was computed."""
    if duel := bench.record.duel(old, new, metric):
        return bench.gap(duel)
    before, after = bench.mean(old, metric), bench.mean(new, metric)
    if not (before and after):
        return None
    return bench.basis(old, new).figure(
        f"meaning.difference.{bench.slug[old]}.minus.{bench.slug[new]}.{slug(metric)}",
        f"{heading(metric)} of {bench.labels[old]} minus that of {bench.labels[new]}",
        before.value - after.value,
        "The difference of two plain means.",
        format=".5f",
    )


def ends(*compared: Step) -> list[str]:
    """The old and the new file of each step."""
    return [name for step in compared for name in (step.old, step.new)]


def ratio(bench: Benchmark, large: Step, small: Step, metric: str) -> Figure | None:
    top, bottom = (difference(bench, step.old, step.new, metric) for step in (large, small))
    if not (top and bottom and bottom.value):
        return None
    names = ends(large, small)
    a, b, c, d = (bench.labels[name] for name in names)
    return bench.basis(*dict.fromkeys(names), origin="derived").figure(
        "meaning.ratio.{}.minus.{}.over.{}.minus.{}.".format(*map(bench.slug.get, names))
        + slug(metric),
        f"The gap in {phrase(metric)} between {a} and {b}, divided by that between {c} and {d}",
        top.value / bottom.value,
        "A ratio of differences of plain means.",
        format=",.1f",
    )


def equivalent(bench: Benchmark, step: Step, *, above: bool = False) -> Figure | None:
    gap = difference(bench, step.old, step.new, "LogLoss")
    if gap is None:
        return None
    name = "meaning.forecast-above" if above else "meaning.forecast"
    return bench.basis(step.old, step.new, origin="derived").figure(
        f"{name}.{bench.slug[step.old]}.against.{bench.slug[step.new]}",
        f"Forecast {'above' if above else 'below'} a true 90% whose extra log loss equals the gap "
        f"between {bench.labels[step.old]} and {bench.labels[step.new]}",
        equivalent_forecasts(gap.value)[above],
        _ROOT,
        format=".1%",
    )


def comparisons(bench: Benchmark) -> list[tuple[Step, Step]]:
    """The pairs of steps whose ratio is worth stating."""
    by_kind = {step.kind: step for step in steps(bench)}
    wanted = [(ERA, VERSION), (ERA, RECENCY), (DEFAULTS, VERSION)]
    return [(by_kind[a], by_kind[b]) for a, b in wanted if a in by_kind and b in by_kind]


@citable("meaning")
def figures(context: Context) -> list[Figure | None]:
    bench = Benchmark(context.record)
    return [
        entropy(),
        *map(quoted_equivalent, (0.376, 0.0016)),
        *(difference(bench, s.old, s.new, metric) for s in steps(bench) for metric in METRICS),
        *(equivalent(bench, step, above=a) for step in steps(bench) for a in (False, True)),
        *(ratio(bench, *pair, metric) for pair in comparisons(bench) for metric in METRICS),
    ]
