"""One log under the benchmark's own protocol, and the verdict on rescored files."""

from collections.abc import Iterator

import numpy as np

from srslib.audit.record import File
from srslib.citing import Basis, Figure, Input, citable
from srslib.citing.names import slug
from srslib.records import Context
from srslib.rescore.record import CurveName, ProtocolRecord, StepName
from srslib.topics.benchmark.edition import Benchmark

STEPS: dict[StepName, str] = {
    "ratings": "dropping ratings other than 1 to 4",
    "cap": "keeping each card's first 128 rows",
    "same-day": "dropping same-day rows",
    "unspaced": "setting aside each card's first row",
    "outliers": "dropping cards with a rare first gap",
    "split": "setting aside the first sixth",
}
CURVES: dict[CurveName, str] = {
    "constant": "SM-2 with the converter's constant refitted",
    "shape": "SM-2 with the converter's constant and shape refitted",
    "days-alone": "the refitted curve on elapsed days alone",
    "fsrs": "the refitted curve on default FSRS-5's intervals",
}
_PAIRED = "99%, paired, from resampling cards"


def _basis(record: ProtocolRecord) -> Basis:
    return Basis(
        "recomputed",
        f"The protocol of the benchmark's commit 3993541, which scores {record.walk.size:,} of "
        f"the log's reviews; days start at {record.day_start}, {record.timezone}.",
        inputs=(Input(record.source, record.blob),),
    )


@citable("protocol")
def steps(context: Context) -> Iterator[Figure]:
    basis = _basis(context.protocol)
    for step in context.protocol.walk.steps:
        title = f"Rows of one learner's log left after {STEPS[step.name]}"
        yield basis.figure(f"protocol.{step.name}.rows", title, step.rows, format=",d")
        if step.log_loss_without is not None:
            title = f"Log loss of SM2 on one learner's log, without {STEPS[step.name]}"
            yield basis.figure(
                f"protocol.{step.name}.skipped.log-loss", title, step.log_loss_without
            )


@citable("protocol")
def scores(context: Context) -> Iterator[Figure]:
    basis, walk = _basis(context.protocol), context.protocol.walk
    for model, metrics in walk.scores.items():
        title = f"Log loss of {model} on one learner's log, by the benchmark's protocol"
        yield basis.figure(f"protocol.{slug(model)}.log-loss", title, metrics["LogLoss"] or 0.0)
    if walk.swap_cost:
        title = "Log loss that the swap of Good and Easy adds to Anki's model, on one learner's log"
        yield basis.figure("protocol.swap.cost", title, walk.swap_cost, interval=_PAIRED)


@citable("protocol")
def curves(context: Context) -> Iterator[Figure]:
    basis, walk = _basis(context.protocol), context.protocol.walk
    method = "The curve is fitted on each fold's training rows alone."
    for curve in walk.curves:
        name, what = f"protocol.curve.{curve.name}", f"{CURVES[curve.name]}, on one learner's log"
        yield basis.figure(f"{name}.log-loss", f"Log loss of {what}", curve.log_loss, method)
        title = f"Log loss of the benchmark's SM-2 minus that of {what}"
        yield basis.figure(f"{name}.saving", title, curve.saving, method, interval=_PAIRED)
    if walk.hindsight is not None:
        title = "Log loss of SM-2 under the best curve in hindsight, on one learner's log"
        method = "The curve is fitted on the scored rows themselves, so this is no fair score."
        yield basis.figure("protocol.curve.hindsight.log-loss", title, walk.hindsight, method)


def comparable_files(context: Context) -> list[File]:
    """The main cohort's files of the models that were run on the log."""
    # Anki's rule was repaired at a commit that is not known, so a name does not tell which it is.
    models = [name for name in context.protocol.walk.scores if not name.startswith("Anki")]
    return [file for file in Benchmark(context.record).cohort_files() if file.name in models]


@citable("protocol")
def places(context: Context) -> Iterator[Figure]:
    record, bench = context.protocol, Benchmark(context.record)

    def place(name: str, what: str, value: float, percentiles: list[float], file: str) -> Figure:
        figure = bench.basis(file).figure(
            f"protocol.place.{name}",
            f"Share of the benchmark's users with {what} than one learner",
            np.interp(value, percentiles, np.linspace(0, 1, len(percentiles))),
            f"Interpolated between the users' percentiles. {_basis(record).method}",
            format=".0%",
        )
        figure.inputs += _basis(record).inputs
        return figure

    files = comparable_files(context)
    for file in files:
        loss, users = record.walk.scores[file.name]["LogLoss"] or 0.0, file.metrics["LogLoss"]
        what = f"a lower log loss under {file.name}"
        yield place(f"{slug(file.name)}.log-loss", what, loss, users.quantiles, file.name)
    if files and files[0].cohort is not None:
        sizes = context.record.cohorts[files[0].cohort].size_quantiles
        yield place("size", "fewer scored reviews", record.walk.size, sizes, files[0].name)


@citable("rescored")
def rescored(context: Context) -> Iterator[Figure]:
    if (verdict := context.rescored) is None:
        return
    bench = Benchmark(context.record)
    method = f"Rescored from the benchmark's raw reviews; users: {verdict.selection or 'all'}."
    for file in verdict.files:
        basis, name = bench.basis(file.name), f"rescored.{slug(file.name)}"
        title = f"Users of {file.name} compared with a rescoring of their reviews"
        yield basis.figure(f"{name}.compared", title, file.compared, method, format=",d")
        title = f"Users of {file.name} who agree with a rescoring of their reviews"
        yield basis.figure(f"{name}.agreeing", title, file.agreeing, method, format=",d")
