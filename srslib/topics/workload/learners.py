"""From the parameters that a commit's result file holds to the record of their simulation."""

import json

import msgspec
import numpy as np

from srslib.arrays import Floats
from srslib.audit.cache import Cache, code_key
from srslib.audit.models import Models
from srslib.audit.record import Check
from srslib.schedulers.fsrs import FSRS
from srslib.sources.results import lines_of
from srslib.sources.snapshot import Snapshot
from srslib.stats.interval import LEVEL, Interval
from srslib.topics.workload import population
from srslib.topics.workload.matching import VERSIONS
from srslib.topics.workload.record import (
    CLAIMED,
    FEWEST_USERS,
    PERCENTILES,
    LearnersRecord,
    Saving,
    Scenario,
    Settings,
)

DEFAULT = Settings()
_CACHE = Cache("learners", LearnersRecord)


def record_of(
    audit: Check, snapshot: Snapshot, settings: Settings = DEFAULT
) -> LearnersRecord | None:
    """Simulate a sample of the commit's users. None if no file has enough usable parameters.

    FSRS-5 comes before FSRS-6, so that the figures of two commits can be compared.
    """
    for name, version in VERSIONS.items():
        file = Models(audit).find(name)
        if file is None:
            continue
        path, key = f"result/{file.name}.jsonl", code_key(file.blob, name, settings)
        if record := _CACHE.get(key):
            return msgspec.structs.replace(record, provenance=audit.provenance, path=path)
        parameters = read_parameters(dict(snapshot.read([path]))[path], version)
        if len(parameters) >= FEWEST_USERS:
            record = LearnersRecord(
                provenance=audit.provenance,
                path=path,
                blob=file.blob,
                version=name,
                population=len(parameters),
                settings=settings,
                savings=simulate_sample(parameters, version, settings),
            )
            _CACHE.put(key, record)
            return record
    return None


def read_parameters(content: bytes, version: type[FSRS]) -> Floats:
    """A row for each user with one usable set of parameters, in order of the users' numbers.

    The audit has read the file, so every line is a user's result. A user is left out if they
    have no set, a set for each deck, or values that no fit of FSRS gives.
    """
    by_user = {}
    for line in filter(bytes.strip, lines_of(content)):
        result = json.loads(line)
        weights = result.get("parameters")
        if isinstance(weights, dict) and len(weights) == 1:
            [weights] = weights.values()
        if _is_usable(weights, version):
            by_user[result["user"]] = weights
    return np.array([by_user[user] for user in sorted(by_user)], dtype=float)


def _is_usable(weights: object, version: type[FSRS]) -> bool:
    """Four first stabilities in days, small coefficients, and in FSRS-6 the curve's power."""
    limits = [(0.0, 100.0)] * 4 + [(0.0, 10.0)] * 16 + [(0.01, 10.0)]
    return (
        isinstance(weights, list)
        and len(weights) == version.parameter_count
        and all(
            isinstance(weight, int | float) and low <= weight <= high
            for weight, (low, high) in zip(weights, limits, strict=False)
        )
    )


def simulate_sample(parameters: Floats, version: type[FSRS], settings: Settings) -> list[Saving]:
    """Every scenario on a seeded sample. Its first tenth runs twice, to measure the noise."""
    sample = np.random.default_rng(settings.seed).permutation(parameters)[: settings.users]
    memories = version(parameters=np.concatenate([sample, sample[: len(sample) // 10]]).T)
    return [
        summary(scenario, saved, change, len(sample))
        for years in settings.years
        for scenario, saved, change in population.savings(memories, settings, years)
    ]


def summary(scenario: Scenario, saved: Floats, change: Floats, users: int) -> Saving:
    """The values after the first ``users`` are second runs of the first of those."""
    from scipy.stats import quantile_test

    matched = np.isfinite(saved)
    saved, again = np.split(np.where(matched, saved, saved[matched].min(initial=0)), [users])
    median = [np.median(saved), *quantile_test(saved).confidence_interval(LEVEL)]
    return Saving(
        scenario,
        median=Interval(*np.round(median, 4).tolist()),
        percentiles=np.percentile(saved, PERCENTILES).round(4).tolist(),
        as_claimed=float(np.mean(saved >= CLAIMED)),
        unmatched=int(np.sum(~matched[:users])),
        noise=float(np.median(abs(again - saved[: len(again)])).round(4)),
        retention_change=(
            float(np.nanmedian(change[:users]).round(4)) if scenario.match == "switch" else None
        ),
    )
