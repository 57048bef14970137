"""The tables and charts of ``fsrs-vs-sm17``."""

from IPython.display import HTML

from srslib.audit.lineage import rows_of
from srslib.audit.record import Cell
from srslib.figures.names import heading, phrase
from srslib.findings.sm17 import Sm17, separates
from srslib.pages import plots
from srslib.pages.plots import Axis
from srslib.pages.tables import Number, badge, table, with_interval, with_note
from srslib.pages.text import Markup, bullets, figure_link, fill, listing
from srslib.report.check import recomputed_in_full
from srslib.sm17.record import Match, columns


def checked(own: Sm17) -> HTML:
    universal = own.universal()

    def pair(cell: Cell) -> Number:
        score = own.record.score(cell.file or "", cell.metric)
        figure = universal.get((cell.file or "", cell.metric))
        figure = own.mean(score, weighted=cell.weighting == "weighted") if score else figure
        top = figure_link(own.published(cell), cell.printed) if cell.published else "N/A"
        if figure is None or cell.status == "unchecked":
            return Number(f"{top}<small>unchecked</small>")
        ours = recomputed_in_full(cell)
        mark = badge("differs", "bad") * ("differs" in (cell.status, cell.half_width_status))
        return Number(f"{top}<small>{figure_link(figure, ours)}</small>{mark}")

    parts = []
    for title in dict.fromkeys(cell.table for cell in own.record.cells):
        cells = [cell for cell in own.record.cells if cell.table == title]
        lines = (
            {"Algorithm": row.first.model} | {heading(m): pair(c) for m, c in row.cells.items()}
            for row in rows_of(cells)
        )
        fine = all(cell.status == "reproduced" for cell in cells)
        parts.append(table(lines, title, folded=fine).data)
    return HTML("".join(parts))


def separate_means(own: Sm17) -> HTML:
    scores = (own.record.score(name or "", "LogLoss") for name in (own.record.champion, "SM-17"))
    rows = [
        plots.span_of(score.algorithm, own.mean(score, weighted=weighted), weighting=name)
        for score in scores
        if score
        for name, weighted in (("Weighted", True), ("Plain", False))
    ]
    axis = Axis("value", "Mean log loss", ".4f")
    return plots.spans(rows, axis, "Each model's own mean and 99% interval.", series="weighting")


def paired_gaps(own: Sm17) -> HTML:
    rows = [
        plots.span_of(contest.duel.second, own.contest(contest)[kind], weighting=name)
        for contest in own.record.contests
        if contest.duel.metric == "LogLoss"
        for name, kind in (("Weighted", "weighted-gap"), ("Plain", "gap"))
    ]
    axis = Axis("value", f"Log loss of {own.record.champion} minus the rival's", "+.4f")
    words = "The paired gap in log loss against each rival, with its 99% interval."
    return plots.spans(rows, axis, words, series="weighting", mark=0)


def tests(own: Sm17) -> HTML:
    return table(
        (
            {
                "Rival": with_note(contest.duel.second, phrase(contest.duel.metric)),
                "Users won": found["better"],
                "Mean gap": with_interval(found["gap"]),
                "p": found["p"],
                "Corrected p": found["p-holm"],
                "Separated": badge("yes", "good") if separates(contest) else badge("no", "plain"),
            }
            for contest in own.record.contests
            for found in [own.contest(contest)]
        ),
        f"{own.record.champion} against each rival, over {own.record.users} users",
    )


def conclusions(own: Sm17) -> Markup:
    lines = []
    for rival in dict.fromkeys(contest.duel.second for contest in own.record.contests):
        apart = [
            f"{phrase(c.duel.metric)} ({'ahead' if c.first_ahead else 'behind'})"
            for c in own.record.contests
            if c.duel.second == rival and separates(c)
        ]
        which = listing(apart) if apart else "no metric"
        lines.append(fill("from {rival} on {which}", rival=rival, which=which))
    return bullets(lines)


def matrix(matches: list[Match], title: str) -> HTML:
    means = columns(matches, [])
    order = [name for name, _ in sorted(means, key=means.__getitem__)]
    rows = [{"player": m.player, "referee": m.referee, "value": m.value} for m in matches]
    words = f"{title}: each algorithm under each other one, averaged over users by repetitions."
    return plots.heat(
        rows, ("player", order), ("referee", order), Axis("value", title, ".3f"), words
    )
