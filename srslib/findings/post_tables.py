"""The post's claims about what the repository and its tables hold."""

from srslib.audit import aggregation, models
from srslib.audit.record import Cell
from srslib.figures import Verdict
from srslib.findings.case import Case, editorial, judged
from srslib.sources.printed import rounds_to
from srslib.sources.readme import key
from srslib.sources.snapshot import README
from srslib.topics.benchmark import results

_RECALL_METRICS = {"LogLoss", "RMSE(bins)", "AUC", "RMSE", "ICI", "MBE"}


def sm2_rows(cells: list[Cell]) -> list[str]:
    return list(dict.fromkeys(cell.model for cell in cells if models.is_sm2_family(cell.model)))


def _rows(case: Case, same_day: bool) -> list[str]:
    cells = case.bench.record.cells
    return list({c.line: c.model for c in cells if c.place == (same_day, "plain")}.values())


def _count(case: Case, name: str, title: str, number: int) -> float:
    return case.show(
        case.bench.basis(README).figure(f"post.{name}", title, number, "A count.", format=",d")
    )


@judged(
    "post.no-sm2-row",
    "The published tables have no row for SM-2.",
    "No row's label begins with SM-2 or Anki.",
    "sm2",
)
def no_sm2_row(case: Case) -> list[bool]:
    labels = sm2_rows(case.bench.record.cells)
    return [_count(case, "sm2-rows", "Variants of SM-2 that have a row", len(labels)) == 0]


@judged(
    "post.row-counts",
    "There is a table without same-day reviews and one with them, and FSRS fills much of the "
    "first.",
    "The tables of plain means have these numbers of rows.",
    "rows",
    quoted="31 and 29 rows; 14 variants of FSRS",
)
def row_counts(case: Case) -> list[bool]:
    main, same_day = _rows(case, False), _rows(case, True)
    fsrs = sum(key(label).startswith("fsrs") for label in main)
    return [
        _count(case, "rows", "Rows of plain means without same-day reviews", len(main)) == 31,
        _count(case, "same-day-rows", "Rows with same-day reviews", len(same_day)) == 29,
        _count(case, "fsrs-rows", "Rows of FSRS without same-day reviews", fsrs) == 14,
    ]


@judged(
    "post.scope",
    "The result files add up to the users and reviews that the README states.",
    "The main cohort has exactly these totals.",
    "data",
    quoted="9,999 users; 349,923,850 reviews",
)
def scope(case: Case) -> list[bool]:
    found = {figure.id: figure for figure in results.dataset(case.bench)}
    totals = {"data.users": 9_999, "data.reviews": 349_923_850}
    return [case.show(found.get(i), "the main cohort") == total for i, total in totals.items()]


@judged(
    "post.sm2-files",
    "The repository holds results for SM-2 and for the fitted Anki variant, on the whole cohort.",
    "Both files exist and cover the users of the main table.",
    "sm2",
)
def sm2_files(case: Case) -> list[bool]:
    names = [case.bench.find(label) for label in (models.SM2, models.ANKI_FITTED)]
    case.ours += filter(None, (case.bench.mean(name, "LogLoss") for name in names))
    return [name is not None for name in names]


@judged(
    "post.recall-only",
    "Every published metric scores forecasts of recall, and none scores workload.",
    "Each metric column is one of log loss, RMSE, RMSE (bins), AUC, ICI and MBE.",
    "gap",
)
def recall_only(case: Case) -> list[bool]:
    others = {cell.metric for cell in case.bench.record.cells} - _RECALL_METRICS
    return [_count(case, "other-metrics", "Metric columns of another kind", len(others)) == 0]


@judged(
    "post.unprinted-metrics",
    "The files carry ICI and MBE, which the README does not print.",
    "Some file has each of the two, and no table has either.",
    "sm2-unprinted",
)
def unprinted_metrics(case: Case) -> list[bool]:
    for metric in ("ICI", "MBE"):
        holders = (case.bench.mean(file.name, metric) for file in case.bench.cohort_files())
        case.show(next(filter(None, holders), None), metric)
    return [not any(cell.metric in ("ICI", "MBE") for cell in case.bench.record.cells)]


@judged(
    "post.method",
    "A plain mean with a 99% normal interval reproduces the published rows.",
    "In the tables of plain means, the plain mean fits nine cells in ten, and so does the "
    "normal ±.",
    "aggregation",
    note="Upstream's code takes a BCa bootstrap interval. The printed digits barely tell the "
    "two apart.",
)
def method(case: Case) -> list[bool]:
    shares = []
    for name, candidates, kind in (
        ("Plain mean", aggregation.CENTRES, "means"),
        ("Normal", aggregation.SPREADS, "half-widths"),
    ):
        trials = aggregation.trials(case.bench.record, candidates)
        own = [t for t in trials if t.cells[0].weighting == "plain"]
        fits = [fit for trial in own for fit in trial.fits[name]]
        files = sorted({cell.file for trial in own for cell in trial.cells if cell.file})
        figure = fits and case.bench.basis(README, *files).figure(
            f"post.method.{kind}",
            f"Share of unweighted {kind} that the post's method fits",
            sum(fits) / len(fits),
            f"{sum(fits)} of {len(fits)} checked cells, by the rules of the row check.",
            format=".1%",
        )
        shares.append(case.show(figure or None, f"checked {kind} in a table of plain means"))
    return [share >= 0.9 for share in shares]


@judged(
    "post.fsrs-6-row",
    "The row of FSRS-6 comes out of its file.",
    "Both means, and both normal half-widths, round to the quoted digits.",
    "rows",
    quoted="log loss 0.3460 ± 0.0042; RMSE (bins) 0.0653 ± 0.0011",
)
def fsrs_6_row(case: Case) -> list[bool]:
    file = case.bench.models.find("FSRS-6")
    held = []
    for metric, mean, half in (("LogLoss", "0.3460", "0.0042"), ("RMSE(bins)", "0.0653", "0.0011")):
        held.append(case.prints("FSRS-6", metric, mean))
        if file and metric in file.metrics:
            held.append(rounds_to(file.metrics[metric].plain.normal or 0, half))
    return held


@judged(
    "post.fsrs-7-row",
    "The same-day row of FSRS-7 recency comes out of its file.",
    "All three means round to the quoted digits.",
    "rows",
    quoted="0.3178, 0.05715 and 0.7522",
)
def fsrs_7_row(case: Case) -> list[bool]:
    quoted = {"LogLoss": "0.3178", "RMSE(bins)": "0.05715", "AUC": "0.7522"}
    return [case.prints("FSRS-7 recency", m, number, same_day=True) for m, number in quoted.items()]


ENTRIES = [
    no_sm2_row,
    sm2_files,
    row_counts,
    scope,
    method,
    fsrs_6_row,
    fsrs_7_row,
    recall_only,
    unprinted_metrics,
    editorial(
        "post.sm2-code",
        "The repository also has plots of SM-2, and a short implementation of it.",
        Verdict.OUTSIDE,
        "The audit reads the README and the result files, and no code or image.",
        "data",
        "35 lines",
    ),
    editorial(
        "post.dataset",
        "The reviews come from a larger public dataset, of Anki users who opted in.",
        Verdict.OUTSIDE,
        "A result file says how many reviews were scored, and nothing of how users were chosen.",
        "gap-who",
        "about 727 million reviews",
    ),
]
