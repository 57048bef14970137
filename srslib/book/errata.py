"""The note that explains the dagger on a figure from a faulty file."""

from collections.abc import Iterable

from srslib.audit import errata
from srslib.audit.record import File
from srslib.book.text import say


def explain_daggers(files: Iterable[File]) -> None:
    """Say what is known to be wrong with any of the files, if anything is."""
    if caveats := errata.caveats(file.blob for file in files):
        say("† {caveats} [More on this fault](#sm2-erratum).", caveats=" ".join(caveats))
