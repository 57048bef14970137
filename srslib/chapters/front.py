"""The front page's findings. Each is left out where this commit lacks its data."""

from collections.abc import Iterator

from srslib.audit import models
from srslib.figures.names import phrase
from srslib.findings.sm17 import Sm17, separates
from srslib.markdown import count
from srslib.pages.text import Markup, fill, listing
from srslib.report.check import unchecked_rows
from srslib.topics.benchmark import meaning
from srslib.topics.benchmark.edition import Benchmark


def findings(bench: Benchmark, sm17: Sm17) -> Iterator[Markup]:
    record = bench.record
    if differing := record.having("differs"):
        names = list(dict.fromkeys(cell.model for cell in differing))
        moved = sum(cell.rank != cell.corrected_rank for cell in differing)
        yield fill(
            "**Not every printed mean matches its file.** The differences are in {rows}, and "
            "correcting them would {effect}. "
            "{ref}`See each one <rows>`.",
            rows=fill("the rows of {x}", x=listing(names)) if len(names) < 5 else "several rows",
            effect=f"move {count(moved, 'cell')} in rank" if moved else "change no rank",
        )
    yield _sm2_row(bench)
    sm2 = bench.find(models.SM2)
    if duel := record.duel(bench.fsrs, sm2):
        yield fill(
            "**{fsrs} forecasts recall better than plain SM-2 for {share} of users**, by log "
            "loss. That is a statement about forecasts: the benchmark "
            "{ref}`counts no reviews saved <workload>`.",
            fsrs=bench.labels[duel.first],
            share=bench.wins(duel),
        )
    if duel := record.duel(bench.find("AVG"), sm2):
        yield fill(
            "**AVG, which always forecasts the user's average, does so for {share}.** SM-2 makes "
            "no forecasts of its own, and is {ref}`scored through a converter <converter>`."
            if record.duel(bench.fsrs, sm2)
            else "**AVG, which always forecasts the user's average, has a lower log loss than "
            "plain SM-2 for {share} of users.**",
            share=bench.wins(duel),
        )
    for large, small in meaning.comparisons(bench)[:1]:
        ratios = {m: meaning.ratio(bench, large, small, m) for m in ("LogLoss", "AUC")}
        if said := [fill("{r} in {m}", r=r, m=phrase(m)) for m, r in ratios.items() if r]:
            yield fill(
                "**The size of a gap depends on the metric.** The step from {a} to {b}, as a "
                "multiple of that from {c} to {d}, is {said}. {ref}`What a gap means <gap>`.",
                **dict(zip("abcd", map(bench.labels.get, meaning.ends(large, small)), strict=True)),
                said=listing(said),
            )
    contests = [c for c in sm17.record.contests if c.duel.second in ("SM17", "SM-17")]
    if contests:
        apart = [phrase(contest.duel.metric) for contest in contests if separates(contest)]
        yield fill(
            "**The comparison with SM-17 rests on {users} users.** Of {n}, a paired test "
            "separates SM-17 from {fsrs} on {which}. {ref}`The details <sm17>`.",
            users=sm17.totals()["sm17.users"],
            fsrs=sm17.record.champion,
            n=count(len(contests), "metric"),
            which=listing(apart) if apart else "none",
        )


def _sm2_row(bench: Benchmark) -> Markup:
    post = "A post on a commit of August 2026 {cite:p}`verbamor` found no row for SM-2"
    if any(models.is_sm2_family(cell.model) for cell in bench.record.cells):
        return fill(
            f"**At this commit the tables do include SM-2 or a variant of it.** {post}. The README "
            "changes from commit to commit, so the two findings {ref}`need not conflict <sm2>`."
        )
    has_file = any(models.is_sm2_family(name) for name in bench.files)
    files = "Its result files are there, and we" if has_file else "Nor is there a file; we"
    what = "rebuild its rows" if has_file else "say what is missing"
    return fill(
        f"**The tables have no row for SM-2.** {post} either. {files} {{ref}}`{what} <sm2>`."
    )


def not_checked(bench: Benchmark) -> Iterator[Markup]:
    by_reason: dict[str, list[str]] = {}
    for row in unchecked_rows(bench.record.cells):
        by_reason.setdefault(row["Reason"], []).append(row["Model"])
    if len(by_reason) > 3:
        yield fill("The unchecked cells, {ref}`for several reasons <rows>`.")
    else:
        for reason, names in by_reason.items():
            who = listing(names) if len(names) < 6 else count(len(names), "model")
            yield fill("Cells of {who}: {reason}.", who=who, reason=reason)
    if bench.record.provenance.mirror_commit:
        yield fill("Any file that this mirror of the repository lacks. Upstream may have it.")
    yield fill(
        "The per-user scores themselves. We start from them and not from raw reviews, so a match "
        "shows that a table is current, not that the scores were measured well."
    )
