"""The simulated savings in reviews, and the popular claim that they bear on."""

from collections.abc import Iterator

from srslib.citing import Basis, Figure, Input, Ruling, Verdict, citable, claim
from srslib.records import Context
from srslib.stats.interval import Interval
from srslib.topics.benchmark.edition import basis_at
from srslib.topics.workload import invented
from srslib.topics.workload.matching import RIVALS
from srslib.topics.workload.record import CLAIMED, LearnersRecord, Saving, Scenario

MATCHES = {
    "at_review": "at no less retention at review",
    "over_time": "at no less retention over time",
    "switch": "when asked for 90%, retention unequal",
}
STEPS = {
    "none": "no same-day steps",
    "counted": "same-day steps counted",
    "uncounted": "same-day steps not counted",
}


def invented_id(subject: str, version: str, rival: str, match: str) -> str:
    word = "defaults" if match == "switch" else match.replace("_", "-")
    second = "" if version == invented.SUBJECTS[subject].versions[0] else f".by-{version.lower()}"
    return f"workload.saving.{subject}.{rival}.{word}{second}"


@citable("workload")
def on_invented(
    context: Context, settings: invented.Settings = invented.DEFAULT
) -> Iterator[Figure]:
    """Against each rival with its intervals as they come."""
    basis = Basis(
        "simulated",
        f"{settings.seeds} seeds of {settings.cards:,} cards, added evenly over "
        f"{settings.days:,} days. FSRS has its default parameters.",
    )
    for row in invented.savings(invented.runs(settings)).query("stretch == 1").to_dict("records"):
        subject = invented.SUBJECTS[row["subject"]]
        yield basis.figure(
            invented_id(row["subject"], row["version"], row["rival"], row["match"]),
            f"Share of {RIVALS[row['rival']].name}'s reviews that {row['version']} saves "
            f"{MATCHES[row['match']]}; memory: {subject.name}",
            Interval(row["saving"], row["low"], row["high"]),
            format="z.0%",
            interval="99% over seeds",
        )


def users_id(scenario: Scenario, statistic: str = "median") -> str:
    """
    >>> users_id(Scenario())
    'saving.users.sm-2.over-time.fitted.buttons-2.steps-none.years-3.median'
    """
    return (
        f"saving.users.{scenario.rival}.{scenario.match.replace('_', '-')}."
        f"{'fitted' if scenario.fitted else 'defaults'}.buttons-{scenario.buttons}."
        f"steps-{scenario.steps}.years-{scenario.years}.{statistic}"
    )


@citable("saving")  # not "workload", so that citing one does not run the invented memories
def on_users(context: Context) -> Iterator[Figure]:
    """The median of every scenario, and for the middle horizon the spread over users too."""
    record = context.learners
    settings = record.settings
    basis = basis_at(
        record.provenance,
        "simulated",
        f"{record.users:,} of {record.population:,} users, drawn with seed {settings.seed}. Each "
        f"adds {settings.cards:,} cards evenly over the period, and is compared with themselves.",
        inputs=(Input(record.path, record.blob),),
        caveats=(f"This takes each user's fitted {record.version} to be their true memory.",),
    )
    for saving in record.savings:
        yield from _of_scenario(record, saving, basis)


def _of_scenario(record: LearnersRecord, saving: Saving, basis: Basis) -> Iterator[Figure]:
    scenario = saving.scenario
    fsrs = f"{'fitted' if scenario.fitted else 'default'} {record.version}"
    rival = RIVALS[scenario.rival].name
    setting = (
        f"{MATCHES[scenario.match]}; {scenario.buttons} buttons, {STEPS[scenario.steps]}, "
        f"{scenario.years} {'year' if scenario.years == 1 else 'years'}"
    )
    saved = f"share of {rival}'s reviews that {fsrs} saves {setting}"
    yield basis.figure(
        users_id(scenario),
        f"Median over users of the {saved}",
        saving.median,
        format="z.0%",
        interval="99% for the median",
    )
    if scenario.years != record.main_years:
        return
    noise = f"Luck widens the spread: a second run moves a typical user by {saving.noise:.0%}."
    for statistic, title, value in (
        ("p10", f"10th percentile over users of the {saved}", saving.percentile(10)),
        ("p90", f"90th percentile over users of the {saved}", saving.percentile(90)),
        (
            "share-saving-a-fifth",
            f"Share of users for whom {fsrs} saves {CLAIMED:.0%} or more of {rival}'s reviews "
            + setting,
            saving.as_claimed,
        ),
    ):
        yield basis.figure(users_id(scenario, statistic), title, value, noise, format="z.0%")
    if saving.retention_change is not None:
        yield basis.figure(
            users_id(scenario, "retention-change"),
            f"Median change in retention at review, in points, from {rival} to {fsrs} {setting}",
            100 * saving.retention_change,
            format="+z.1f",
        )


def headline(context: Context) -> dict[str, Figure]:
    """By match: the median saving of fitted FSRS over SM-2, with two buttons and no steps."""
    figures, years = on_users(context), context.learners.main_years
    plain = (saving.scenario for saving in context.learners.savings)
    return {s.match: figures[users_id(s)] for s in plain if s == Scenario(s.match, years=years)}


@claim(
    "popular.fewer-reviews",
    "FSRS needs 20 to 30% fewer reviews than SM-2 for the same retention.",
    source="abcoffsrs",
    evidence="workload",
    quoted="20 to 30%",
    note="Our figures are simulated too, on real users' fitted parameters. The last is for "
    "someone who just turns FSRS on, and whose retention therefore changes.",
)
def fewer_reviews(context: Context, ruling: Ruling) -> None:
    ruling.editorial(
        Verdict.NOT_MEASURED,
        "The benchmark scores forecasts on reviews that were already made, and counts no "
        "workload. The source itself puts the figure down to simulation.",
    )
    for figure in headline(context).values():
        ruling.show(figure)
