"""Every chapter's figures and claims, and the figures that no chapter makes any more."""

import difflib
import functools
from collections.abc import Callable, Iterable
from itertools import accumulate

import msgspec

from srslib import storage
from srslib.citing import chapters
from srslib.citing.chapters import Findings, Parameters
from srslib.citing.claims import Claim
from srslib.citing.model import Figure
from srslib.errors import BuildError, InputError


@functools.cache
def retired() -> dict[str, Figure]:
    content = (storage.bundled("data") / "retired.json").read_bytes()
    return {figure.id: figure for figure in msgspec.json.decode(content, type=list[Figure])}


def stored_ids() -> set[str]:
    return {figure.id for name in chapters.book() for figure in chapters.stored(name).figures}


def all_figures(findings: Iterable[Findings]) -> dict[str, Figure]:
    """Some chapters' figures by id, and then the retired ones."""
    figures: dict[str, Figure] = {}
    for figure in (figure for chapter in findings for figure in chapter.figures):
        if (first := figures.setdefault(figure.id, figure)) is not figure:
            raise BuildError(f"{first.cell} and {figure.cell} both make the figure {figure.id}")
    return figures | {name: old for name, old in retired().items() if name not in figures}


class Catalogue:
    """The figures of the data that some parameters choose. A chapter runs only if it is needed.

    ``heir`` turns a word of an id into that of the result file which has taken its file's place.
    """

    def __init__(self, parameters: Parameters, heir: Callable[[str], str] = str) -> None:
        self._heir = heir
        self._names = chapters.declaring()
        self._of = functools.cache(lambda name: chapters.findings(name, parameters))
        self._by_id = functools.cache(lambda name: {f.id: f for f in self._of(name).figures})
        self._stored_starts = functools.cache(
            lambda name: {start for f in chapters.stored(name).figures for start in _starts(f.id)}
        )

    def findings(self) -> list[Findings]:
        return list(map(self._of, self._names))

    def figures(self) -> dict[str, Figure]:
        return all_figures(self.findings())

    def claims(self) -> list[Claim]:
        return [claim for chapter in self.findings() for claim in chapter.claims]

    def get(self, figure_id: str) -> Figure | None:
        """Its ``id`` is the one of this commit, which may not be the one asked for."""
        return (
            retired().get(figure_id)
            or self._made(figure_id)
            or self._made(".".join(map(self._heir, figure_id.split("."))))
        )

    def find(self, figure_id: str) -> Figure:
        if figure := self.get(figure_id):
            return figure
        owners = self._owners(figure_id)
        known = [name for owner in owners for name in self._by_id(owner)]
        known = known or [f.id for name in self._names for f in chapters.stored(name).figures]
        near = [name for name in known if name.startswith(figure_id)][:5]
        near = near or difflib.get_close_matches(figure_id, known, 5, 0.5)
        advice = "Did you mean:" if near else "`srslib cite` lists them."
        raise InputError(f"no figure has the id {figure_id!r}. {advice}", *(f"  {n}" for n in near))

    def _made(self, figure_id: str) -> Figure | None:
        made = (self._by_id(name).get(figure_id) for name in self._owners(figure_id))
        return next(filter(None, made), None)

    def _owners(self, figure_id: str) -> list[str]:
        """The chapters that may make an id: by the stored catalogue, the likeliest first."""
        words, starts = figure_id.split("."), set(_starts(figure_id))
        likeness = {name: len(starts & self._stored_starts(name)) for name in self._names}
        likely = sorted(filter(likeness.get, likeness), key=lambda name: -likeness[name])
        # An id that is new to the stored catalogue can only come from code that has its first word.
        others = [
            name
            for name in self._names
            if not likeness[name]
            and (not likely or chapters.stored(name).code != chapters.book()[name].digest)
            and f'"{words[0]}' in chapters.book()[name].code
        ]
        return likely + others


def _starts(figure_id: str) -> Iterable[str]:
    """An id's first word, its first two, and so on."""
    return accumulate(figure_id.split("."), "{}.{}".format)
