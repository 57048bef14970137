"""What a figure from the benchmark's files rests on."""

from collections.abc import Iterable

from srslib.citing.model import Basis, Input, Origin
from srslib.sources.provenance import Provenance


def of_benchmark(
    origin: Origin,
    place: Provenance,
    inputs: Iterable[Input],
    faults: tuple[str, ...],
    *,
    caveats: Iterable[str] = (),
    measured_on: str = "",
) -> Basis:
    """The files' ``faults`` are the first caveats, and earn a figure its dagger."""
    return Basis(
        origin,
        measured_on=measured_on,
        repository=f"the folder {place.source}" if place.commit is None else "srs-benchmark",
        commit=(place.commit or "") + " with edits" * place.edited,
        date=place.date or "",
        inputs=tuple(inputs),
        caveats=(*faults, *caveats),
        faulty=bool(faults),
    )
