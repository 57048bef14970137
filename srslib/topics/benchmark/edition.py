"""The figures of one record of the benchmark, made on demand."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from msgspec import structs

from srslib.audit import errata
from srslib.audit.duel_record import Duel, Rank
from srslib.audit.models import Models, full_name
from srslib.audit.record import MEAN_IDS, MEAN_NAMES, Cell, File, Record
from srslib.citing import Basis, Figure, Input
from srslib.citing.model import Origin
from srslib.citing.names import heading, phrase, slug, slugs
from srslib.sources.printed import decimals
from srslib.sources.provenance import Provenance
from srslib.sources.readme import Weighting
from srslib.sources.snapshot import README
from srslib.stats.interval import Interval
from srslib.stats.paired import share_interval

MIRROR_CAVEAT = (
    "This is true of the mirror that was audited. Upstream may have result files that it lacks."
)


def basis_at(
    place: Provenance,
    origin: Origin,
    method: str = "",
    *,
    inputs: tuple[Input, ...],
    caveats: tuple[str, ...],
) -> Basis:
    """The basis of figures from one commit, or folder, of the benchmark."""
    return Basis(
        origin,
        method,
        repository=f"the folder {place.source}" if place.commit is None else "srs-benchmark",
        commit=(place.commit or "") + " with edits" * place.edited,
        date=place.date or "",
        inputs=inputs,
        caveats=caveats,
    )


class Benchmark:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.models = Models(record)
        self.files = {file.name: file for file in record.files}
        self.slug = slugs(self.files)
        self._metric_slug = slugs(metric for file in record.files for metric in file.metrics)
        method = record.method
        self._bootstrap = f"{method.resamples:,} resamples of users, seed {method.seed}"

    @cached_property
    def labels(self) -> dict[str, str]:
        """What each file is called on a page: its row's label, if that names it alone."""
        # The label "Anki" has stood for the fitted variant, and for the one with default options.
        cells = (cell for cell in self.record.cells if cell.file and cell.model != "Anki")
        rows = {cell.file: cell.model + " (same-day)" * cell.same_day for cell in cells}
        wanted = {name: rows.get(name) or full_name(name) for name in self.files}
        uses = Counter(wanted.values())
        return {
            name: label if uses[label] == 1 and label not in self.files.keys() - {name} else name
            for name, label in wanted.items()
        }

    def dagger(self, *files: str | None) -> str:
        """The mark to put after a label in a chart, if one of its files has an erratum."""
        return " †" * bool(self.basis(about=files).caveats)

    def footnote(self, *files: str | None) -> str:
        """The end of a chart's caption, which explains those marks."""
        return "".join(f" † {caveat}" for caveat in self.basis(about=files).caveats)

    def find(self, label: str | None, same_day: bool = False) -> str | None:
        """The name of the whole file behind a model's label."""
        file = self.models.find(label, same_day) if label else None
        return file.name if file else None

    @cached_property
    def fsrs(self) -> str | None:
        """The file of the newest version of FSRS."""
        return self.find(self.models.newest_fsrs())

    def cohort_files(self) -> list[File]:
        """The whole files of the main cohort, lowest log loss first."""
        cohort = self.models.cohort()
        whole = (f for f in self.record.files if f.cohort == cohort and f.fit != "part")
        scored = (f for f in whole if "LogLoss" in f.metrics)
        return sorted(scored, key=lambda file: file.metrics["LogLoss"].plain.value)

    def basis(
        self, *files: str, origin: Origin = "recomputed", about: Iterable[str | None] | None = None
    ) -> Basis:
        """What figures from some inputs rest on: names of result files, or the README.

        They carry the errata of those files, or only of the files whose scores they are ``about``.
        A count of cells or of users is about none.
        """
        scored = (self.files[n] for n in (files if about is None else about) if n in self.files)
        return basis_at(
            self.record.provenance,
            origin,
            inputs=tuple(map(self._input, files)),
            caveats=errata.caveats(file.blob for file in scored),
        )

    def inventory(self, *files: str) -> Basis:
        """The basis of a count that depends on which files the source has."""
        caveats = (MIRROR_CAVEAT,) if self.record.provenance.mirror_commit else ()
        return structs.replace(self.basis(*files), caveats=caveats)

    def _input(self, name: str) -> Input:
        if name in self.files:
            return Input(f"result/{name}.jsonl", self.files[name].blob)
        return Input(README, self.record.readme_blob)

    def _users(self, name: str, metric: str) -> str:
        part = ", part of its cohort" if self.files[name].fit == "part" else ""
        return f"{self.files[name].metrics[metric].users:,} users{part}"

    def mean(self, name: str | None, metric: str, weighting: Weighting = "plain") -> Figure | None:
        if name is None or metric not in self.files[name].metrics:
            return None
        estimate = self.files[name].metrics[metric].by(weighting)
        kind, how = MEAN_IDS[weighting], MEAN_NAMES[weighting]
        return self.basis(name).figure(
            f"result.{self.slug[name]}.{self._metric_slug[metric]}.{kind}",
            f"{heading(metric)} of {self.labels[name]}, {how} over {self._users(name, metric)}",
            estimate,
            f"The {how} of the per-user values; the interval from {self._bootstrap}.",
            format=".5f",
            interval="99% BCa",
        )

    def median(self, name: str, metric: str) -> Figure:
        return self.basis(name).figure(
            f"result.{self.slug[name]}.{self._metric_slug[metric]}.median",
            f"{heading(metric)} of {self.labels[name]}, median of {self._users(name, metric)}",
            self.files[name].metrics[metric].median,
            "The median of the per-user values.",
            format=".5f",
        )

    def published(self, cell: Cell) -> Figure:
        """A cell as the README prints it. A row with no file has only its label for a name."""
        word = self.slug[cell.file] if cell.file else "row-" + slug(cell.model)
        word += "-same-day" * (cell.same_day and not cell.file)
        place = self.record.provenance.locate(cell.table, cell.line)
        verdict = {
            "reproduced": "It reproduces from its result file.",
            "differs": "It does not reproduce from its result file.",
            "unchecked": f"It is unchecked: {cell.reason}.",
        }
        return self.basis(README, origin="quoted", about=[cell.file]).figure(
            f"published.{word}.{slug(cell.metric)}.{MEAN_IDS[cell.weighting]}",
            f"{heading(cell.metric)} of {cell.model} as printed under {cell.table}",
            float(cell.published or "nan"),
            f"Printed as {cell.printed} in {place}. {verdict[cell.status]}",
            format=f".{decimals(cell.published or '')}f",
        )

    def wins(self, duel: Duel) -> Figure:
        first, second = self.labels[duel.first], self.labels[duel.second]
        low, high = share_interval(duel.wins, duel.users)
        return self.basis(duel.first, duel.second).figure(
            f"wins.{self.slug[duel.first]}.over.{self.slug[duel.second]}.{slug(duel.metric)}",
            f"Share of users for whom {first} has a lower {phrase(duel.metric)} than {second}",
            Interval(duel.share, float(low), float(high)),
            f"{duel.wins:,} of {duel.users:,} users; {duel.ties:,} ties do not count as wins.",
            format=".2%",
            interval="99% Clopper-Pearson",
        )

    def gap(self, duel: Duel) -> Figure:
        first, second = self.labels[duel.first], self.labels[duel.second]
        return self.basis(duel.first, duel.second).figure(
            f"gap.{self.slug[duel.first]}.minus.{self.slug[duel.second]}.{slug(duel.metric)}",
            f"{heading(duel.metric)} of {first} minus that of {second}, mean over users",
            duel.gap,
            f"The plain mean of {duel.users:,} paired differences; {self._bootstrap}.",
            format=".5f",
            interval="99% BCa",
        )

    def rank(self, rank: Rank, among: list[str]) -> Figure:
        return self.basis(*among, about=[rank.file]).figure(
            f"rank.{self.slug[rank.file]}.{slug(rank.metric)}",
            f"Rank of {self.labels[rank.file]} among {len(among)} files by mean "
            + phrase(rank.metric),
            Interval(rank.rank, rank.best, rank.worst),
            f"Lowest plain mean first, in the file's cohort; {self._bootstrap}.",
            format=".0f",
            interval="99% of resamples",
        )
