"""Tables as the result files give them: recomputed, sorted and marked."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from srslib.audit import cohorts as cohort_rules
from srslib.audit import coverage, errata
from srslib.audit.check import check_means, problems_of_files
from srslib.audit.cohorts import Cohorts, find_cohorts
from srslib.audit.files import Files, LoadedFiles, estimates, load_files
from srslib.audit.lookup import find_addition
from srslib.audit.naming import Names
from srslib.audit.record import MEAN_NAMES
from srslib.errors import InputError
from srslib.metrics import describe, in_order
from srslib.sources import readme
from srslib.sources.document import Line, Text
from srslib.sources.headings import Weighting
from srslib.sources.printed import in_upstream_format, prints_one_fewer
from srslib.sources.snapshot import README, Snapshot


@dataclass
class Entry:
    """A cell as it is to be printed. ``value`` is its mean before rounding."""

    mean: str | None = None
    half_width: str | None = None
    value: float | None = None
    best: bool = False


@dataclass
class Contender:
    label: str
    file: str | None
    """None where no file can stand behind the row. Its numbers are then the README's."""
    row: readme.Row | None = None
    """The README's row, for the columns that no file gives. None for a row that is added."""
    entries: dict[str, Entry] = field(default_factory=dict)

    @property
    def best(self) -> bool:
        return any(entry.best for entry in self.entries.values())


@dataclass
class Ranking:
    table: readme.Table
    weighting: Weighting
    cohort: int | None
    models: list[Contender]
    in_doubt: bool = False
    """A row has numbers, and a file that cannot bear them out."""


@dataclass
class Tables:
    rankings: list[Ranking]
    notes: list[str]
    sound: bool
    """Some row has a file, and every number that has one is over the same users as the rest."""


def tabulate(snapshot: Snapshot, names: Names, requests: list[str]) -> Tables:
    """The README's tables, or with no README one for each cohort.

    Each request is ``NAME[=LABEL]`` of a file to give a row.
    """
    files, labels = load_files(snapshot), {}
    for request in requests:
        name, file, labels[name] = find_addition(request, files, snapshot)
        files = LoadedFiles({**files, name: file}, files.unreadable)
    if README in snapshot.blobs:
        rankings, cohorts, notes = _of_readme(snapshot, files, names)
    else:
        rankings, cohorts, notes = _of_files(files, labels)
    for name, label in labels.items():
        if not _add(rankings, name, label, files, cohorts, names) and README in snapshot.blobs:
            notes.append(f"{name} has a row already.")
    _fill(rankings, files, cohorts)
    models = [model for ranking in rankings for model in ranking.models]
    if copied := dict.fromkeys(model.label for model in models if not model.file):
        notes.append(f"Copied from the README, for want of a whole file: {', '.join(copied)}.")
    shown = {(model.file, metric) for model in models if model.file for metric in model.entries}
    faults = [said for name, m, said in cohorts.departures.sentences() if (name, m) in shown]
    notes += errata.caveats(files[name].blob for name, _ in shown)
    altered = any(cohorts.membership[name][1] == "altered" for name, _ in shown)
    in_doubt = faults or altered or any(ranking.in_doubt for ranking in rankings)
    return Tables(rankings, list(dict.fromkeys(faults + notes)), bool(shown) and not in_doubt)


def _of_readme(
    snapshot: Snapshot, files: LoadedFiles, names: Names
) -> tuple[list[Ranking], Cohorts, list[str]]:
    document = readme.parse_readme(README, snapshot.readme(), files.metrics)
    means = check_means(document.require_tables(README), files, names)
    problems = [*coverage.unread(document.unread, means.skipped), *problems_of_files(means, files)]
    rankings, notes = [], [problem.message for problem in problems]
    for paired, _ in means.tables:
        models = [
            Contender(p.row.label, None if p.unusable else p.file, p.row) for p in paired.pairs
        ]
        in_doubt = any(p.file and p.unusable and p.row.has_numbers for p in paired.pairs)
        rankings.append(Ranking(paired.table, paired.weighting, paired.cohort, models, in_doubt))
        if paired.table.weighting is None:
            taken = MEAN_NAMES[paired.weighting]
            notes.append(f"No heading names a weighting, so each cell is taken to be a {taken}.")
    return rankings, means.cohorts, notes


def _of_files(
    files: LoadedFiles, labels: Mapping[str, str]
) -> tuple[list[Ranking], Cohorts, list[str]]:
    """With no README to say which files matter, all do."""
    for cause in files.unreadable.values():
        raise InputError(cause)
    cohorts, rankings = find_cohorts(files, []), []
    for index, reference in enumerate(cohorts.references):
        members = [name for name in files if cohorts.holds(name, index)]
        metrics = in_order({metric for name in members for metric in files[name].results.metrics})
        heading = "Unweighted" + f" ({reference.users:,} users)" * (len(cohorts.references) > 1)
        models = [Contender(labels.get(name) or name, name) for name in members]
        if metrics:
            rankings.append(Ranking(_empty_table(heading, metrics), "plain", index, models))
    notes = [problem.message for problem in cohort_rules.problems(files, cohorts, ())]
    if partial := [name for name, (_, fit) in cohorts.membership.items() if fit == "part"]:
        notes.append(f"No row for {', '.join(partial)}. `srslib compare` can judge a partial run.")
    return rankings, cohorts, notes


def _empty_table(heading: str, metrics: list[str]) -> readme.Table:
    known = [describe(metric) for metric in metrics]
    titles = [
        "Model",
        *(m.heading + {"lower": "↓", "higher": "↑"}.get(m.better or "", "") for m in known),
    ]
    return readme.Table(
        heading=heading,
        weighting="plain",
        same_day=False,
        users=None,
        reviews=None,
        columns=[readme.Column(m.name, place, m.better) for place, m in enumerate(known, 1)],
        rows=[],
        header=Line(0, "", [Text(title) for title in titles]),
        label_position=0,
        unknown_weighting=False,
    )


def _add(
    rankings: list[Ranking], name: str, label: str, files: Files, cohorts: Cohorts, names: Names
) -> bool:
    """Give a file a row in each table of its cohort, and say whether any lacked one."""
    homes = [r for r in rankings if r.cohort is not None and cohorts.holds(name, r.cohort)]
    if not homes:
        raise InputError(
            f"{name}: its {files[name].users:,} users and {files[name].reviews:,} reviews are not "
            "those of any table. `srslib compare` can judge a partial run."
        )
    lacking = [ranking for ranking in homes if all(model.file != name for model in ranking.models)]
    for ranking in lacking:
        ranking.models.append(Contender(label or _label(name, ranking.table.same_day, names), name))
    return bool(lacking)


def _label(name: str, same_day: bool, names: Names) -> str:
    """A label that leads the check back to the file, if its name gives one."""
    short = name.replace("-short-secs", "")
    return short if same_day and names.candidates(short, same_day, [name]) else name


def _fill(rankings: list[Ranking], files: Files, cohorts: Cohorts) -> None:
    """Put the numbers in, and rank by them. A metric that leaves users out gets no number."""
    ours = estimates(
        files,
        (
            (model.file, column.metric, ranking.weighting)
            for ranking, model, column in _cells(rankings)
            if model.file and column.metric in files[model.file].results.metrics
            if not cohorts.departures.why_unusable(model.file, column.metric)
        ),
    )
    for ranking, model, column in _cells(rankings):
        entry = model.entries[column.metric] = Entry()
        if estimate := ours.get((model.file or "", column.metric, ranking.weighting)):
            cells = (cell for row in ranking.table.rows for cell in row.cells.values())
            one_fewer = prints_one_fewer((cell.mean, cell.half_width) for cell in cells)
            text = in_upstream_format(estimate.value, estimate.half_width, one_fewer=one_fewer)
            entry.mean, _, entry.half_width = text.partition("±")
            entry.value = estimate.value
        elif model.row and not model.file and (printed := model.row.cells[column.metric]).mean:
            entry.mean, entry.half_width = printed.mean, printed.half_width
            entry.value = float(printed.mean)
    for ranking in rankings:
        _rank(ranking.models, ranking.table.columns)


def _cells(rankings: list[Ranking]) -> Iterator[tuple[Ranking, Contender, readme.Column]]:
    return ((r, model, c) for r in rankings for model in r.models for c in r.table.columns)


def _rank(models: list[Contender], columns: list[readme.Column]) -> None:
    """Mark each column's best recomputed cell, and sort by the first: log loss, if it is there."""

    def badness(model: Contender, column: readme.Column) -> float:
        value = model.entries[column.metric].value
        return math.inf if value is None else column.badness(value)

    recomputed = [model for model in models if model.file]
    for column in (column for column in columns if column.better):
        least = min((badness(model, column) for model in recomputed), default=math.inf)
        for model in recomputed:
            model.entries[column.metric].best = badness(model, column) == least < math.inf
    models.sort(key=lambda model: badness(model, columns[0]))
