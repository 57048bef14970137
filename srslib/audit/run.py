"""Make the record of a snapshot."""

import platform
from importlib import metadata

from msgspec import structs

from srslib import __version__
from srslib.audit import duels
from srslib.audit.check import check
from srslib.audit.files import Files, summarised
from srslib.audit.naming import Names
from srslib.audit.record import Method, Record
from srslib.errors import InputError
from srslib.sources.snapshot import Snapshot
from srslib.stats import bootstrap


def method(resamples: int = bootstrap.RESAMPLES) -> Method:
    libraries = {name: metadata.version(name) for name in ("numpy", "scipy", "statsmodels")}
    versions = {"srslib": __version__, "python": platform.python_version(), **libraries}
    return Method(bootstrap.SEED, resamples, bootstrap.LEVEL, versions)


def audit(snapshot: Snapshot, names: Names) -> tuple[Record, Files]:
    checked, files = check(snapshot, names)
    if not checked.cells:
        raise InputError(f"README.md: no table of results. {checked.warnings[0].message}")
    checked.files = summarised(checked, files)
    leagues, pairs = duels.compare(checked, files)
    record = Record(
        **structs.asdict(checked),
        method=method(),
        leagues=leagues,
        duels=pairs,
    )
    return record, files
