"""The report of two result files, compared user by user."""

import math
from collections.abc import Iterable, Iterator

from srslib.audit.compare import Band, Comparison, MetricComparison
from srslib.markdown import count
from srslib.report.layout import Block, Grid
from srslib.stats.interval import LEVEL

_DECIMALS = 5


def verdict(comparison: Comparison) -> str:
    """One sentence, led by the first metric: log loss wherever both files have it."""
    first, second, lead = comparison.first, comparison.second, comparison.metrics[0]
    opening = f"On the {count(comparison.shared_users, 'user')} that both files have,"
    if all(row.ties == row.users and row.gap.value == 0 for row in comparison.metrics):
        return f"{opening} {first} and {second} have the same scores."
    if lead.wins is None or lead.losses is None:
        return f"{opening} there is no verdict, as no metric is known to be better low or high."
    by_mean, by_user = _leader_by_mean(lead), _leader_by_user(lead)
    leader = by_mean or by_user
    ahead, behind = (second, first) if leader < 0 else (first, second)
    wins, losses = (lead.losses, lead.wins) if leader < 0 else (lead.wins, lead.losses)
    means = [_number(mean, lead.gap.value) for mean in (lead.first_mean, lead.second_mean)]
    evidence = (
        f"({' against '.join(means[:: leader or 1])} on average; "
        f"better for {count(wins, 'user')}, worse for {losses:,})"
    )
    if not leader:
        finding = f"{first} cannot be told apart from {second} in {lead.metric} {evidence}"
    elif by_mean == by_user:
        finding = f"{ahead} is better than {behind} in {lead.metric} {evidence}"
    elif by_mean:
        doubt = f"favours {behind}" if by_user else "does not confirm it"
        finding = (
            f"{ahead} has a better mean {lead.metric} than {behind} {evidence}, "
            f"but the user-by-user test {doubt}"
        )
    else:
        finding = (
            f"the user-by-user test favours {ahead} over {behind} in {lead.metric} {evidence}, "
            "but their means cannot be told apart"
        )
    for side, name in ((1, first), (-1, second)):
        others = [
            row.metric
            for row in comparison.metrics[1:]
            if side != leader and _leader_by_mean(row) == _leader_by_user(row) == side
        ]
        finding += f"; {name} is better in {', '.join(others)}" if others else ""
    return f"{opening} {finding}."


def _leader_by_mean(row: MetricComparison) -> int:
    """1 if the interval of the gap shows the first file's mean to be better, -1 the second's."""
    if row.gap.low is None or row.gap.high is None or row.gap.low <= 0 <= row.gap.high:
        return 0
    if row.better == "nearer zero":
        return _sign(abs(row.second_mean) - abs(row.first_mean))
    return _sign(row.gap.low) * {"higher": 1, "lower": -1, None: 0}[row.better]


def _leader_by_user(row: MetricComparison) -> int:
    """The same, by the corrected Wilcoxon test."""
    return -_sign(row.effect) if row.better and row.p_holm < 1 - LEVEL else 0


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _number(value: float, gap: float | None, sign: str = "") -> str:
    """With five decimals, or as many more as show two digits of a small gap."""
    decimals = max(_DECIMALS, 1 - math.floor(math.log10(abs(gap)))) if gap else _DECIMALS
    return f"{value:{sign}z.{min(decimals, 12)}f}"


def _tally(part: MetricComparison | Band) -> dict[str, str]:
    counts = {"Wins": part.wins, "Ties": part.ties, "Losses": part.losses}
    return {name: "" if users is None else f"{users:,}" for name, users in counts.items()}


def _metric(row: MetricComparison) -> dict[str, str]:
    gap = row.gap.value or 0.0
    ends = [_number(end, gap, "+") for end in (row.gap.low, row.gap.high) if end is not None]
    return {
        "Metric": row.metric,
        "Better": row.better or "unknown",
        "Users": f"{row.users:,}",
        "A": _number(row.first_mean, gap),
        "B": _number(row.second_mean, gap),
        "A − B": _number(gap, gap, "+"),
        "99% interval": " to ".join(ends),
        **_tally(row),
        "p": f"{row.p_holm:.2g}" if row.p_holm > 1e-300 else "<1e-300",
    }


def blocks(comparison: Comparison, caveats: Iterable[str]) -> Iterator[Block]:
    yield verdict(comparison)
    yield from caveats
    shared, sizes = comparison.shared_users, (comparison.first_users, comparison.second_users)
    yield (
        f"A is {comparison.first}, with {count(sizes[0], 'user')}. "
        f"B is {comparison.second}, with {sizes[1]:,}."
        + (f" Every figure is over the {shared:,} in both." if max(sizes) > shared else "")
    )
    if comparison.resized_users:
        yield (
            f"Take care: for {count(comparison.resized_users, 'user')}, "
            "the two files scored a different number of reviews."
        )
    if comparison.unshared_metrics:
        yield f"Not in both files, so not compared: {', '.join(comparison.unshared_metrics)}."
    yield Grid("Plain means over users", [_metric(row) for row in comparison.metrics])
    yield (
        "Wins are the users for whom A is better. The p is that of Wilcoxon's signed-rank test, "
        f"with Holm's correction for {count(len(comparison.metrics), 'metric')}."
    )
    yield Grid(
        "By collection size",
        [
            {
                "Metric": row.metric,
                "Reviews": f"{band.smallest:,} to {band.largest:,}",
                "Users": f"{band.users:,}",
                "A − B": _number(band.gap, row.gap.value, "+"),
                **_tally(band),
            }
            for row in comparison.metrics
            for band in row.by_size
        ],
    )
