"""The parts of an audit as DataFrames. :class:`srslib.Audit` documents their columns."""

import math

import pandas as pd
from msgspec import structs

from srslib.audit.compare import Comparison
from srslib.audit.duel_record import Duel, League
from srslib.audit.files import Files
from srslib.audit.record import MEAN_IDS, Check, File
from srslib.metrics import HEADLINE_METRICS, describe


def results(files: Files) -> pd.DataFrame:
    rows = pd.concat(
        [
            pd.DataFrame({"file": name, "user": r.users, "size": r.sizes, **r.metrics})
            for name, file in files.items()
            for r in [file.results]
        ],
        ignore_index=True,
    )
    first = [name for name in ("file", "user", "size", *HEADLINE_METRICS) if name in rows]
    return rows[[*first, *sorted(set(rows) - set(first))]]


def files(check: Check, labels: dict[str, str]) -> pd.DataFrame:
    columns = ["users", "reviews", "cohort", "fit", "published", "left_out", "blob"]
    rows = [
        [file.name, labels[file.name], *(getattr(file, name) for name in columns)]
        for file in check.files
    ]
    return pd.DataFrame(rows, columns=["file", "label", *columns]).set_index("file")


def means(files: list[File]) -> pd.DataFrame:
    rows = []
    for file in files:
        for metric, summary in file.metrics.items():
            place = {"file": file.name, "metric": metric, "users": summary.users}
            estimates = summary.plain, summary.weighted, summary.log_weighted
            for average, estimate in zip(MEAN_IDS.values(), estimates, strict=True):
                if estimate:
                    rows.append(place | {"average": average} | structs.asdict(estimate))
            rows.append(place | {"average": "median", "value": summary.median})
    columns = ["file", "metric", "average", "users", "value", "low", "high", "normal", "noise"]
    return pd.DataFrame(rows, columns=columns)


def pairs(duels: list[Duel]) -> pd.DataFrame:
    rows = [
        structs.asdict(duel) | duel.row()
        for stored in duels
        for duel in (stored, stored.reversed())
    ]
    counts = ["first", "second", "metric", "users", "wins", "ties", "losses"]
    tests = ["gap", "low", "high", "effect", "p", "p_holm"]
    spread = ["gap_percentiles", "wins_by_size", "losses_by_size", "gap_by_size"]
    return pd.DataFrame(rows, columns=[*counts, *tests, *spread]).astype(
        dict.fromkeys(counts[3:], int)
    )


def comparison(files: Comparison) -> pd.DataFrame:
    rows = []
    for metric, result in files.metrics.items():
        left_out = sum(len(users) for (_, m), users in files.left_out.items() if m == metric)
        better, row = describe(metric).better, result.row()
        if left_out:
            row = {name: result.users if name == "users" else math.nan for name in row}
        elif better is None:
            row |= {"wins": None, "losses": None}
        rows.append({"metric": metric, "better": better, **row, "left_out": left_out})
    return pd.DataFrame(rows)


def ranks(leagues: list[League]) -> pd.DataFrame:
    rows = [
        {"cohort": league.cohort} | structs.asdict(rank)
        for league in leagues
        for rank in league.ranks
    ]
    return pd.DataFrame(rows, columns=["cohort", "file", "metric", "rank", "best", "worst"])
