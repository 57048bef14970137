"""From records of format version 1, as plain JSON, to today's.

Version 1 had a field for each table of a chapter. Such a table is now that of the chapter's step.
"""

from typing import Any

from srslib.metrics import describe
from srslib.steps import SMALLEST_GROUP

Json = dict[str, Any]


def _step(rows: list[Json], index: list[str], **reads: object) -> Json:
    """``reads`` are the values of the notebook that depend on the commit."""
    return {
        "reads": {name: repr(value) for name, value in reads.items()},
        "index": index,
        "columns": list(rows[0]) if rows else [],
        "rows": [list(row.values()) for row in rows],
    }


def _averages(record: Json) -> list[Json]:
    checked = {cell["metric"] for cell in record["cells"] if cell["status"] != "unchecked"}
    return [
        {"file": file["name"], "metric": metric, "users": scores["users"]}
        | {"plain": scores["plain"]["value"], "weighted": scores["weighted"]["value"]}
        | {"median": scores["median"]}
        for file in record["files"]
        for metric, scores in file["metrics"].items()
        if metric in checked
    ]


def _respell(record: Json) -> None:
    """Version 1 kept a metric as each file and each column spelt it."""
    names: list[str] = []
    for file in record["files"]:
        file["metrics"] = {describe(m, names).name: s for m, s in file["metrics"].items()}
        names += file["metrics"]
    for cell in record["cells"]:
        cell["metric"] = describe(cell["metric"], names).name


def _grade(record: Json) -> None:
    """Version 1 did not tell faults from warnings."""
    unused = {file["name"] for file in record["files"] if not file["published"]}
    for problem in record["warnings"]:
        is_spare = problem["kind"] == "cohort" and problem["subject"] in unused
        problem["fault"] = not (is_spare or problem["kind"] in ("file", "duplicate"))


def migrate_benchmark(record: Json) -> Json:
    _respell(record)
    _grade(record)
    steps = {}
    if bands := record.pop("fitting", None):
        rows = [
            {"first": band["first"], "second": band["second"], "least": band["band"][0]}
            | {"users": band["users"], "wins": band["wins"]}
            | dict(zip(("p10", "median", "p90"), band["gap_percentiles"], strict=True))
            for band in bands
        ]
        files = list(dict.fromkeys(row[side] for row in rows for side in ("first", "second")))
        steps["fitting.bands"] = _step(rows, [], contestants=files)
    if averages := _averages(record):
        metrics = sorted({row["metric"] for row in averages})
        steps["aggregation.averages"] = _step(averages, [], metrics=metrics)
    groups = [
        {"file": upset["file"], "rival": upset["rival"], "side": side} | upset[side]
        for upset in record.pop("upsets", [])
        for side in ("winners", "others")
        if upset[side]["users"] >= SMALLEST_GROUP
    ]
    steps["who-wins.upsets"] = _step(groups, [])
    return record | {"steps": steps}


def migrate_sm17(record: Json) -> Json:
    sizes = {name: record.pop(name) for name in ("effective_users", "largest_share")}
    sizes["users_holding_half"] = record.pop("users_holding_half")
    tables = {"concentration": [{"users": record["users"]} | sizes]}
    for step, family in (("rivals", "contests"), ("control", "controls"), ("head_to_head",) * 2):
        tables[step] = [_contest(**contest) for contest in record.pop(family, [])]
    if (circles := record.pop("users_with_cycle", None)) is not None:
        tables["circles"] = [{"users": record["users"], "with_circle": circles}]
    steps = {f"sm17.{name}": _step(rows, []) for name, rows in tables.items() if rows}
    return record | {"steps": steps}


def _contest(duel: Json, weighted_gap: Json) -> Json:
    """Version 1 called the lower score a win, also in AUC."""
    is_auc = duel["metric"] == "AUC"
    return {name: duel[name] for name in ("first", "second", "metric", "p", "p_holm")} | {
        "users": duel["wins"] + duel["ties"] + duel["losses"],
        "wins": duel["losses" if is_auc else "wins"],
        "effect": -duel["effect"] if is_auc else duel["effect"],
        **{
            prefix + name: gap.get(part)
            for prefix, gap in (("", duel["gap"]), ("weighted_", weighted_gap))
            for name, part in (("gap", "value"), ("low", "low"), ("high", "high"))
        },
    }
