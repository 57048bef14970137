"""The parts of an audit as DataFrames. :class:`srslib.Audit` documents their columns."""

import pandas as pd
from msgspec import structs

from srslib.audit.record import MEAN_IDS, Check, Record


def files(check: Check, labels: dict[str, str]) -> pd.DataFrame:
    columns = ["users", "reviews", "cohort", "fit", "published", "blob"]
    rows = [
        [file.name, labels[file.name], *(getattr(file, name) for name in columns)]
        for file in check.files
    ]
    return pd.DataFrame(rows, columns=["file", "label", *columns]).set_index("file")


def means(check: Check) -> pd.DataFrame:
    rows = []
    for file in check.files:
        for metric, summary in file.metrics.items():
            place = {"file": file.name, "metric": metric, "users": summary.users}
            for weighting, average in MEAN_IDS.items():
                if weighting != "log" or summary.log_weighted:
                    rows.append(
                        place | {"average": average} | structs.asdict(summary.by(weighting))
                    )
            rows.append(place | {"average": "median", "value": summary.median})
    columns = ["file", "metric", "average", "users", "value", "low", "high", "normal"]
    return pd.DataFrame(rows, columns=columns)


def pairs(record: Record) -> pd.DataFrame:
    rows = [
        structs.asdict(duel)
        | {"users": duel.users, "gap": duel.gap.value, "low": duel.gap.low, "high": duel.gap.high}
        for stored in record.duels
        for duel in (stored, stored.reversed())
    ]
    counts = ["first", "second", "metric", "users", "wins", "ties", "losses"]
    tests = ["gap", "low", "high", "effect", "p", "p_holm"]
    spread = ["gap_percentiles", "wins_by_size", "losses_by_size", "gap_by_size"]
    return pd.DataFrame(rows, columns=[*counts, *tests, *spread]).astype(
        dict.fromkeys(counts[3:], int)
    )


def ranks(record: Record) -> pd.DataFrame:
    rows = [
        {"cohort": league.cohort} | structs.asdict(rank)
        for league in record.leagues
        for rank in league.ranks
    ]
    return pd.DataFrame(rows, columns=["cohort", "file", "metric", "rank", "best", "worst"])
