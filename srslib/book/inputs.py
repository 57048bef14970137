"""The data that a notebook's parameters choose."""

from functools import cached_property
from typing import Any

from srslib import records
from srslib.api import Audit, load
from srslib.audit import errata
from srslib.book.text import Markup, fill, linked, say
from srslib.steps import Step


class Inputs:
    """Each input is opened on first use, and only if the notebook declares its parameters."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters

    def _given(self, *names: str) -> list[Any]:
        if lacking := [name for name in names if name not in self._parameters]:
            raise ValueError(f"the notebook must take the parameters {lacking}")
        return [self._parameters[name] for name in names]

    @cached_property
    def audit(self) -> Audit:
        """The benchmark, by the parameters ``source``, ``commit`` and ``record_path``."""
        source, commit, record = self._given("source", "commit", "record_path")
        return load(source, commit, record=record)

    def explain_dagger(self) -> None:
        """Say what a † means, if a file of this commit has a known fault."""
        if caveats := errata.caveats(self.audit.files().blob):
            say("† {caveats} [More on this fault](#sm2-erratum).", caveats=" ".join(caveats))

    def _rows(self, argument: str) -> tuple[str, object]:
        """The kind of record that a step's table goes into, and its argument if it can run."""
        if argument in ("results", "audit"):
            if not self.audit.has_results:
                return "record", None
            return "record", self.audit.results() if argument == "results" else self.audit
        raise TypeError(f"a step takes results, audit, sm17 or log, and not {argument}")

    def _stored_steps(self, kind: str) -> dict[str, Step]:
        return self.audit.record.steps if kind == "record" else records.stored(kind).steps

    def _stamp(self) -> Markup:
        """The line that says which data the page shows."""
        lines = []
        if "source" in self._parameters:
            place = self.audit.provenance
            lines.append(_stamp(linked(place.origin, place.url), self.audit.has_results))
        return Markup(" ".join(lines))


def _stamp(data: Markup, has_source: bool) -> Markup:
    if has_source:
        return fill("Computed from {data}.", data=data)
    return fill("From the stored tables of {data}. [Compute them again](#rerun).", data=data)
