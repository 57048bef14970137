"""The post's claims about what the repository and its tables hold."""

from collections.abc import Iterator

from srslib.audit import later, models
from srslib.audit.aggregation import normal_is_near
from srslib.audit.record import Cell
from srslib.citing import Figure, Ruling, Verdict, citable
from srslib.citing.names import phrase
from srslib.records import Context
from srslib.sources.readme import key
from srslib.sources.snapshot import README
from srslib.topics.benchmark import results
from srslib.topics.benchmark.edition import Benchmark
from srslib.topics.later import Standings, agreement
from srslib.topics.post.evidence import Evidence, post_claim

_RECALL_METRICS = {"LogLoss", "RMSE(bins)", "AUC", "RMSE", "ICI", "MBE"}


def row_counts(standings: Standings) -> dict[str, Figure]:
    """By the last word of their ids, which begin with ``later`` unless the tables are our own."""
    match = standings.match
    main = [row.printed.label for row in match.table()]
    labels = standings.bench.record.cells if match.is_own else []
    variants = {cell.model for cell in labels} | {row.printed.label for row in match.rows}
    counts = {
        "sm2-rows": ("Variants of SM-2 with a row", sum(map(models.is_sm2_family, variants))),
        "rows": ("Rows of plain means without same-day reviews", len(main)),
        "same-day-rows": ("Rows with same-day reviews", len(match.table(same_day=True))),
        "fsrs-rows": (
            "Rows of FSRS without same-day reviews",
            sum(key(label).startswith("fsrs") for label in main),
        ),
    }
    prefix = "post" if match.is_own else "post.later"
    return {
        name: standings.basis().figure(
            f"{prefix}.{name}", f"{title}, in {standings.name}", number, "A count.", format=",d"
        )
        for name, (title, number) in counts.items()
    }


@citable("post")
def own_row_counts(context: Context) -> Iterator[Figure]:
    yield from row_counts(Standings(context.record, later.own_tables(context.record))).values()


def _newest_counts(context: Context, ruling: Ruling) -> dict[str, Figure]:
    standings = Evidence(context, ruling).standings
    ruling.as_printed = not standings.match.is_own
    return row_counts(standings)


@post_claim("post.no-sm2-row", "The published tables have no row for SM-2.", evidence="missing-row")
def no_sm2_row(context: Context, ruling: Ruling) -> None:
    rows = ruling.show(_newest_counts(context, ruling)["sm2-rows"])
    ruling.test("No row's label begins with SM-2 or Anki.", rows == 0)
    if ruling.as_printed and ruling.show(own_row_counts(context)["post.sm2-rows"]):
        ruling.notes.append("The audited commit's own tables still have such rows.")


@post_claim(
    "post.sm2-files",
    "The repository holds results for SM-2 and for the fitted Anki variant, on the whole cohort.",
    evidence="sm2",
)
def sm2_files(context: Context, ruling: Ruling) -> None:
    bench = Evidence(context, ruling).bench
    for label in (models.SM2, models.ANKI_FITTED):
        figure = bench.mean(bench.find(label), "LogLoss")
        ruling.test(f"A file of {label} has every user of the main table.", figure)
        if figure:
            ruling.show(figure)


@post_claim(
    "post.row-counts",
    "There is a table without same-day reviews and one with them. FSRS fills much of the first.",
    evidence="missing-row-table",
    quoted="31 and 29 rows; 14 variants of FSRS",
)
def rows(context: Context, ruling: Ruling) -> None:
    counts = _newest_counts(context, ruling)
    ruling.test("The first table has 31 rows.", ruling.show(counts["rows"]) == 31)
    ruling.test("The second has 29.", ruling.show(counts["same-day-rows"]) == 29)
    ruling.test("FSRS has 14 rows in the first.", ruling.show(counts["fsrs-rows"]) == 14)


@post_claim(
    "post.scope",
    "The main table's result files add up to the totals that the post quotes from the README.",
    evidence="data",
    quoted="9,999 users; 349,923,850 reviews",
)
def scope(context: Context, ruling: Ruling) -> None:
    totals = {figure.id: figure for figure in results.dataset(Evidence(context, ruling).bench)}
    for noun, quoted in {"users": 9_999, "reviews": 349_923_850}.items():
        total = ruling.show(totals.get(f"data.{noun}"), "the main table's cohort")
        ruling.test(f"The main table's files hold {quoted:,} {noun}.", total == quoted)


def _share_fitted(bench: Benchmark, kind: str, fits: list[tuple[Cell, bool]]) -> Figure | None:
    if not fits:
        return None
    fitted, files = sum(fit for _, fit in fits), {cell.file for cell, _ in fits if cell.file}
    return bench.basis(README, *sorted(files), about=()).figure(
        f"post.method.{kind}",
        f"Share of unweighted {kind} that the post's method fits",
        fitted / len(fits),
        f"{fitted} of {len(fits)} checked cells, by the rules of the row check.",
        format=".1%",
    )


@post_claim(
    "post.method",
    "A plain mean with a 99% normal interval reproduces the published rows.",
    evidence="aggregation",
    note="Upstream's code takes a BCa bootstrap interval, which is close to the normal one.",
)
def method(context: Context, ruling: Ruling) -> None:
    evidence, record = Evidence(context, ruling), context.record
    cells = [c for c in record.cells if c.status != "unchecked" and c.weighting == "plain"]
    means = [(cell, cell.status == "reproduced") for cell in cells]
    spreads = [(cell, normal_is_near(record, cell)) for cell in cells if cell.published_half_width]
    for condition, kind, fits in [
        ("The plain mean gives the printed one", "means", means),
        ("The normal ± is near the printed one", "half-widths", spreads),
    ]:
        figure = _share_fitted(evidence.bench, kind, fits)
        share = ruling.show(figure, f"checked {kind} in a table of plain means")
        ruling.test(f"{condition} in nine of ten cells of this commit.", share >= 0.9)
        evidence.identify(share >= 0.9)
    seeded = agreement(context)
    if seeded["later.half-widths.tried"].value:
        tried, _, normal = (
            ruling.show(seeded[f"later.half-widths.{name}"]) for name in ("tried", "bca", "normal")
        )
        condition = (
            "The normal ± gives every printed digit in nine of ten cells of the later tables."
        )
        ruling.test(condition, normal >= 0.9 * tried)


@post_claim(
    "post.fsrs-6-row",
    "The row of FSRS-6 comes out of its file.",
    evidence="rows",
    quoted="log loss 0.3460 ± 0.0042; RMSE (bins) 0.0653 ± 0.0011",
)
def fsrs_6_row(context: Context, ruling: Ruling) -> None:
    evidence = Evidence(context, ruling)
    evidence.quote_file("FSRS-6", {"LogLoss": "0.3460", "RMSE(bins)": "0.0653"})
    file = evidence.bench.models.find("FSRS-6")
    for metric, quoted in {"LogLoss": "0.0042", "RMSE(bins)": "0.0011"}.items():
        normal = file.metrics[metric].plain.normal if file and metric in file.metrics else None
        evidence.quote(f"The normal ± of its {phrase(metric)}", normal or 0, quoted)


@post_claim(
    "post.fsrs-7-row",
    "The same-day row of FSRS-7 recency comes out of its file.",
    evidence="rows",
    quoted="0.3178, 0.05715 and 0.7522",
)
def fsrs_7_row(context: Context, ruling: Ruling) -> None:
    quotes = {"LogLoss": "0.3178", "RMSE(bins)": "0.05715", "AUC": "0.7522"}
    Evidence(context, ruling).quote_file("FSRS-7 recency", quotes, same_day=True)


@post_claim(
    "post.recall-only",
    "Every published metric scores forecasts of recall, and none scores workload.",
    evidence="gap",
)
def recall_only(context: Context, ruling: Ruling) -> None:
    others = {cell.metric for cell in context.record.cells} - _RECALL_METRICS
    basis = Evidence(context, ruling).bench.basis(README)
    title = "Metric columns that do not score forecasts of recall"
    ruling.show(basis.figure("post.other-metrics", title, len(others), "A count.", format=",d"))
    ruling.test("Each metric is one of log loss, RMSE, RMSE (bins), AUC, ICI and MBE.", not others)


@post_claim(
    "post.unprinted-metrics",
    "The files carry ICI and MBE, which the README does not print.",
    evidence="sm2-unprinted",
)
def unprinted_metrics(context: Context, ruling: Ruling) -> None:
    bench = Evidence(context, ruling).bench
    for metric in ("ICI", "MBE"):
        holders = [file.name for file in bench.cohort_files() if metric in file.metrics]
        printed = any(cell.metric == metric for cell in bench.record.cells)
        ruling.test(f"Some file has {metric}, and no table prints it.", holders and not printed)
        if holders:
            ruling.show(bench.mean(bench.fsrs if bench.fsrs in holders else holders[0], metric))


@post_claim(
    "post.sm2-code",
    "The repository also has plots of SM-2, and a short implementation of it.",
    evidence="data",
    quoted="35 lines",
)
def sm2_code(_: Context, ruling: Ruling) -> None:
    reason = "The audit reads the README and the result files, and no code or image."
    ruling.editorial(Verdict.OUTSIDE, reason)


@post_claim(
    "post.dataset",
    "The reviews come from a larger public dataset, of Anki users who opted in.",
    evidence="data-who",
    quoted="about 727 million reviews",
)
def dataset(_: Context, ruling: Ruling) -> None:
    reason = "A result file says how many reviews were scored, and not how users were chosen."
    ruling.editorial(Verdict.OUTSIDE, reason)
