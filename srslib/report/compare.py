"""The report of two result files, compared user by user."""

import math
from collections.abc import Iterable, Iterator

from msgspec import structs

from srslib.audit.compare import Band, Comparison
from srslib.audit.left_out import listed
from srslib.markdown import count
from srslib.metrics import describe, in_order
from srslib.report.layout import Block, Grid, Items
from srslib.stats import LEVEL, Interval, Paired

_DECIMALS = 5


def verdict(comparison: Comparison) -> str:
    """One sentence, led by the first metric: log loss wherever both files have it."""
    first, second = comparison.first, comparison.second
    (metric, lead), *rest = comparison.metrics.items()
    # A file could hide the metric that would lead, by having it only for other users.
    undecided = in_order(name for _, name in comparison.left_out)
    if undecided and in_order([metric, undecided[0]])[0] == undecided[0]:
        return f"There is no verdict, as the files do not have {undecided[0]} for the same users."
    have = "that both files have" if lead.users == comparison.shared_users else f"who have {metric}"
    opening = f"On the {count(lead.users, 'user')} {have},"
    rows = comparison.metrics.values()
    if not undecided and all(row.ties == row.users and row.gap.value == 0 for row in rows):
        return f"{opening} {first} and {second} have the same scores."
    if not comparison.can_decide(metric):
        return f"{opening} there is no verdict, as no metric is known to be better low or high."
    by_mean, by_user = _leader_by_mean(metric, lead), _leader_by_user(lead)
    leader = by_mean or by_user
    ahead, behind = (second, first) if leader < 0 else (first, second)
    seen = lead.reversed() if leader < 0 else lead
    means = [_number(mean, lead.gap.value) for mean in (seen.first_mean, seen.second_mean)]
    evidence = (
        f"({' against '.join(means)} on average; "
        f"better for {count(seen.wins, 'user')}, worse for {seen.losses:,})"
    )
    if not leader:
        finding = f"{first} cannot be told apart from {second} in {metric} {evidence}"
    elif by_mean == by_user:
        finding = f"{ahead} is better than {behind} in {metric} {evidence}"
    elif by_mean:
        doubt = f"favours {behind}" if by_user else "does not confirm it"
        finding = (
            f"{ahead} has a better mean {metric} than {behind} {evidence}, "
            f"but the user-by-user test {doubt}"
        )
    else:
        finding = (
            f"the user-by-user test favours {ahead} over {behind} in {metric} {evidence}, "
            "but their means cannot be told apart"
        )
    for side, name in ((1, first), (-1, second)):
        others = [
            other
            for other, row in rest
            if side != leader and comparison.can_decide(other)
            if _leader_by_mean(other, row) == _leader_by_user(row) == side
        ]
        finding += f"; {name} is better in {', '.join(others)}" if others else ""
    return f"{opening} {finding}."


def faults(comparison: Comparison) -> list[str]:
    return [
        f"{name} has no {metric} for {count(len(users), 'user')} for whom the other file has "
        f"one: {listed(users)}. Its {metric} is over the rest, and decides nothing."
        for (name, metric), users in comparison.left_out.items()
    ]


def _leader_by_mean(metric: str, row: Paired) -> int:
    """1 if the interval of the gap shows the first file's mean to be better, -1 the second's."""
    if row.gap.low is None or row.gap.high is None or row.gap.low <= 0 <= row.gap.high:
        return 0
    badness = describe(metric).badness
    return _sign(badness(row.second_mean or 0.0) - badness(row.first_mean or 0.0))


def _leader_by_user(row: Paired) -> int:
    """The same, by the corrected Wilcoxon test."""
    return -_sign(row.effect) if row.p_holm < 1 - LEVEL else 0


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _number(value: float | None, gap: float | None, sign: str = "") -> str:
    """With five decimals, or as many more as show two digits of a small gap."""
    decimals = max(_DECIMALS, 1 - math.floor(math.log10(abs(gap)))) if gap else _DECIMALS
    return f"{value or 0.0:{sign}z.{min(decimals, 12)}f}"


def _tally(metric: str, part: Paired | Band) -> dict[str, int | None]:
    """A metric that has no direction has no wins or losses."""
    wins, losses = (part.wins, part.losses) if describe(metric).better else (None, None)
    return {"wins": wins, "ties": part.ties, "losses": losses}


def _tally_cells(metric: str, part: Paired | Band) -> dict[str, str]:
    return {name.title(): "" if n is None else f"{n:,}" for name, n in _tally(metric, part).items()}


def _metric(metric: str, row: Paired) -> dict[str, str]:
    gap = row.gap.value
    ends = [_number(end, gap, "+") for end in (row.gap.low, row.gap.high) if end is not None]
    return {
        "Metric": metric,
        "Better": describe(metric).better or "unknown",
        "Users": f"{row.users:,}",
        "A": _number(row.first_mean, gap),
        "B": _number(row.second_mean, gap),
        "A − B": _number(gap, gap, "+"),
        "99% interval": " to ".join(ends),
        **_tally_cells(metric, row),
        "p": f"{row.p_holm:.2g}" if row.p_holm > 1e-300 else "<1e-300",
    }


def data(comparison: Comparison) -> dict[str, object]:
    """For ``--format json``."""
    counts = {name: value for name, value in vars(comparison).items() if name != "by_size"}
    return counts | {
        "metrics": [
            {"metric": metric, "better": describe(metric).better, "users": row.users}
            | structs.asdict(row)
            | {"gap": Interval(row.gap.value, row.gap.low, row.gap.high)}
            | _tally(metric, row)
            | {
                "by_size": [
                    structs.asdict(b) | _tally(metric, b) for b in comparison.by_size[metric]
                ]
            }
            for metric, row in comparison.metrics.items()
        ],
        "left_out": [
            {"file": name, "metric": metric, "users": users.tolist()}
            for (name, metric), users in comparison.left_out.items()
        ],
    }


def blocks(comparison: Comparison, caveats: Iterable[str]) -> Iterator[Block]:
    yield verdict(comparison)
    yield Items("Faults", faults(comparison))
    yield from caveats
    shared, sizes = comparison.shared_users, (comparison.first_users, comparison.second_users)
    yield (
        f"A is {comparison.first}, with {count(sizes[0], 'user')}. "
        f"B is {comparison.second}, with {sizes[1]:,}."
        + (f" Only the {shared:,} in both are compared." if max(sizes) > shared else "")
    )
    if comparison.resized_users:
        yield (
            f"Take care: for {count(comparison.resized_users, 'user')}, "
            "the two files scored a different number of reviews."
        )
    if comparison.unshared_metrics:
        yield f"Not in both files, so not compared: {', '.join(comparison.unshared_metrics)}."
    yield Grid("Plain means over users", [_metric(*row) for row in comparison.metrics.items()])
    yield (
        "Wins are the users for whom A is better. The p is that of Wilcoxon's signed-rank test, "
        f"with Holm's correction for {count(len(comparison.metrics), 'metric')}."
    )
    yield Grid(
        "By collection size",
        [
            {
                "Metric": metric,
                "Reviews": f"{band.smallest:,} to {band.largest:,}",
                "Users": f"{band.users:,}",
                "A − B": _number(band.gap, row.gap.value, "+"),
                **_tally_cells(metric, band),
            }
            for metric, row in comparison.metrics.items()
            for band in comparison.by_size[metric]
        ],
    )
