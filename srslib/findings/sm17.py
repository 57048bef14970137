"""The figures of ``fsrs-vs-sm17``, and the post's claims about it."""

from collections import Counter
from typing import Any

from srslib.audit.record import HEADLINE_METRICS, Cell
from srslib.figures import Claim, Figure, Findings, Input, Verdict
from srslib.figures.model import Origin
from srslib.figures.names import heading, phrase, slug
from srslib.records import Context
from srslib.sm17.record import Contest, Record, Score, columns
from srslib.sources.printed import decimals, rounds_to
from srslib.sources.readme import key
from srslib.sources.snapshot import README

ALPHA = 0.01
_COLUMNS = {
    "UM": "Universal metric (count-weighted), mean over referees,",
    "UM+ max": "UM+ against the hardest opponent",
    "UM+ mean": "UM+, mean over opponents,",
    "Opponent score": "Opponent score",
}


class Sm17:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._resamples = f"{record.method.resamples:,} resamples of users"

    def figure(
        self,
        name: str,
        title: str,
        value: float,
        method: str,
        origin: Origin = "recomputed",
        **more: Any,
    ) -> Figure:
        record = self.record
        copy = " (a copy)" if record.copy_of else ""
        return Figure(
            id=f"sm17.{name}",
            title=f"{title}, in fsrs-vs-sm17",
            value=value,
            origin=origin,
            method=method,
            repository="fsrs-vs-sm17" + copy,
            commit=(record.commit or "") + " with edits" * record.provenance.edited,
            date=record.provenance.date or "",
            inputs=(
                Input(README, record.readme_blob),
                *(Input("result/*.json", blob) for blob in record.blobs),
            ),
            **more,
        )

    def mean(self, score: Score, *, weighted: bool) -> Figure:
        found = score.weighted if weighted else score.plain
        how = "repetition-weighted mean" if weighted else "plain mean"
        return self.figure(
            f"{slug(score.algorithm)}.{slug(score.metric)}.{'weighted-' * weighted}mean",
            f"{heading(score.metric)} of {score.algorithm}, {how}",
            found.value,
            f"The {how} over users, and its interval from {self._resamples}.",
            low=found.low,
            high=found.high,
            interval="99% BCa",
        )

    def published(self, cell: Cell) -> Figure:
        kind = "mean" if cell.weighting == "plain" else "weighted-mean"
        return self.figure(
            f"published.{slug(cell.file or cell.model)}.{slug(cell.metric)}.{kind}",
            f"{heading(cell.metric)} of {cell.model} as printed under {cell.table}",
            float(cell.published or "nan"),
            f"Line {cell.line} of the README prints {cell.printed}. Our verdict: {cell.status}.",
            origin="quoted",
            format=f".{decimals(cell.published or '')}f",
        )

    def contest(self, contest: Contest) -> dict[str, Figure]:
        duel = contest.duel
        name = f"{slug(duel.first)}.against.{slug(duel.second)}.{slug(duel.metric)}"
        pair = f"{duel.first} against {duel.second} on {phrase(duel.metric)}"
        test = f"Two-sided Wilcoxon signed-rank test on {duel.users} users"
        holm = f"{test}, with Holm's correction for {len(self.record.contests)} tests."
        found = {
            "better": self.figure(
                f"{name}.better",
                f"Users for whom the first is better, {pair}",
                contest.first_better,
                f"A count among {duel.users} users; a tie is no win.",
                format="d",
            ),
            "p": self.figure(f"{name}.p", f"p for {pair}", duel.p, f"{test}.", format="#.2g"),
            "p-holm": self.figure(
                f"{name}.p-holm", f"Corrected p for {pair}", duel.p_holm, holm, format="#.2g"
            ),
        }
        for kind, gap in (("gap", duel.gap), ("weighted-gap", contest.weighted_gap)):
            found[kind] = self.figure(
                f"{name}.{kind}",
                f"Mean {kind.replace('-', ' ')}, {pair}",
                gap.value,
                f"First minus second, user by user; {self._resamples}.",
                low=gap.low,
                high=gap.high,
                interval="99% BCa",
            )
        return found

    def universal(self) -> dict[tuple[str, str], Figure]:
        return {
            (algorithm, column): self.figure(
                f"{slug(algorithm)}.{slug(column)}",
                f"{_COLUMNS[column]} of {algorithm}",
                value,
                "Each pair is averaged over users by their repetitions, then taken over the rest.",
            )
            for (algorithm, column), value in columns(self.record.um, self.record.um_plus).items()
        }

    def totals(self) -> Findings:
        record = self.record
        cells = Counter(cell.status for cell in record.cells)
        rule, weights = "The benchmark's own row check.", "From the users' numbers of repetitions."
        found = [
            self.figure(name, title, value, method, format=form)
            for name, title, value, form, method in [
                ("cells.total", "Cells", len(record.cells), "d", rule),
                ("cells.reproduced", "Cells that reproduce", cells["reproduced"], "d", rule),
                ("users", "Users", record.users, ",d", "One file each."),
                ("repetitions", "Repetitions", record.reviews, ",d", weights),
                (
                    "effective-users",
                    "Equal users that the weights amount to",
                    record.effective_users,
                    ".1f",
                    "The squared sum of the sizes over the sum of their squares.",
                ),
                (
                    "largest-share",
                    "Weight of the largest user",
                    record.largest_share,
                    ".0%",
                    weights,
                ),
            ]
        ]
        return Findings(found)


def separates(contest: Contest) -> bool:
    return contest.duel.p_holm < ALPHA


def _claims(own: Sm17) -> list[Claim]:
    record = own.record
    scores = [record.score(label, "LogLoss") for label in ("FSRS-6", "SM-17")]
    means = [own.mean(score, weighted=True) for score in scores if score]
    users = own.totals()["sm17.users"]
    quoted = zip(scores, (("0.367", "0.040"), ("0.432", "0.084")), strict=True)
    held = [record.users == 19] + [
        rounds_to(s.weighted.value, mean)
        and abs((s.weighted.half_width or 0) / float(half) - 1) < 0.05
        for s, (mean, half) in quoted
        if s
    ]
    contests = [c for metric in HEADLINE_METRICS if (c := record.contest("SM-17", metric))]
    # The post names no commit of this repository, so its figures stand for one.
    as_quoted = Verdict.SUPPORTED if all(held) else Verdict.DIFFERENT
    apart = Verdict.of(*(not separates(contest) for contest in contests))
    if key(record.champion or "") != "fsrs6" or len(contests) < len(HEADLINE_METRICS):
        apart = Verdict.NOT_CHECKABLE
    elif apart != Verdict.SUPPORTED and not all(held):
        apart = Verdict.DIFFERENT
    return [
        Claim(
            id="post.sm17-figures",
            statement="The comparison with SM-17 rests on few users, and its intervals overlap.",
            source="verbamor",
            verdict=as_quoted if len(means) == 2 else Verdict.NOT_CHECKABLE,
            rule="The users are as many, each weighted mean rounds to its quote, and each ± is "
            "within 5% of it.",
            evidence="sm17",
            quoted="19 users; log loss 0.367 ± 0.040 and 0.432 ± 0.084",
            ours=(users, *means),
        ),
        Claim(
            id="post.sm17-separates-nothing",
            statement="That comparison cannot tell FSRS-6 from SM-17.",
            source="verbamor",
            verdict=apart,
            rule="On each of the three metrics, a paired test has a corrected p of 0.01 or more.",
            evidence="sm17-paired",
            ours=tuple(own.contest(contest)["p-holm"] for contest in contests),
        ),
    ]


def findings(context: Context) -> Findings:
    own = Sm17(context.sm17)
    return Findings(
        [
            *own.totals().figures,
            *(own.mean(score, weighted=w) for score in own.record.scores for w in (False, True)),
            *own.universal().values(),
            *(own.published(cell) for cell in own.record.cells if cell.published),
            *(f for contest in own.record.contests for f in own.contest(contest).values()),
        ],
        _claims(own),
    )
