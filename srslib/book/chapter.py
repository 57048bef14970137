"""What a notebook declares its steps, figures and claims with."""

import contextlib
import functools
import inspect
import linecache
import os
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType
from typing import Any, TypeAlias, cast

import pandas as pd
from msgspec import structs

from srslib.book import steps
from srslib.book.inputs import Inputs
from srslib.book.output import Slot
from srslib.book.tables import badge
from srslib.book.text import Markup, box, fill, say
from srslib.citing import chapters
from srslib.citing.claims import Claim
from srslib.citing.heirs import file_words
from srslib.citing.model import Basis, Figure
from srslib.citing.names import slug
from srslib.steps import Step

Id: TypeAlias = str | tuple[object, ...]
_PARAMETERS = (*chapters.INPUTS, "exp_source", "plain_source")
"""The last two lead to fixed commits, so no chapter has to hand them on."""
_MARKED_ORIGINS = {"simulated": " (simulated)", "estimated": " (estimate)"}


class Chapter(Inputs):
    """One notebook's data, and all that it declares. The notebook must call it ``chapter``.

    Parameters
    ----------
    name
        The notebook's, without ``.ipynb``.
    namespace
        Its ``globals()``, in which the parameters that choose its data are found.

    Notes
    -----
    A figure's id is given whole, as ``"result.sm2.log-loss.mean"``, or in parts that are turned
    into its words, as ``("result", "SM2", "LogLoss", "mean")``.
    """

    def __init__(self, name: str, namespace: Mapping[str, Any]) -> None:
        super().__init__({n: namespace[n] for n in _PARAMETERS if n in namespace})
        self.name = name
        self._figures: dict[str, Figure] = {}
        self._claims: dict[str, Claim] = {}
        self._steps: dict[str, dict[str, Step]] = {}
        self._read: dict[str, chapters.Findings] = {}
        self._cited: dict[str, Figure] = {}
        self._answer = Slot()
        self._is_altered = False
        if stamp := self._stamp():
            say(box("stamp", stamp))

    def step(self, function: Callable[[Any], pd.DataFrame]) -> pd.DataFrame:
        """Turn a function from per-user data to a small DataFrame into that DataFrame.

        The name of its one argument says what it gets: ``results`` (the rows of
        :meth:`srslib.Audit.results`, less any metric that its file leaves users out of),
        ``audit``, ``sm17``, ``columns`` or ``log``. With a source it runs, and its table goes into
        the record. With none the stored table is returned. If the function, or a value that it
        reads, is not what made that table, the page says that it needs a source, and the DataFrame
        is empty.

        Numbers are rounded to ten digits, and a row with ``users`` under ten is dropped.
        """
        step, name = cast(FunctionType, function), f"{self.name}.{function.__name__}"
        (argument,) = inspect.signature(step).parameters
        kind, data = self._data(argument)
        if not data.has_results:
            return steps.frame(steps.stored(step, data.record.steps, name))
        rows = self._sound_results.copy() if argument == "results" else data
        table = self._steps.setdefault(kind, {})[name] = steps.computed(step, rows)
        return steps.frame(table)

    def figure(
        self,
        figure_id: Id,
        title: str,
        value: Any,
        basis: Basis,
        method: str = "",
        *,
        format: str = ".4f",
        interval: tuple[Any, Any, str] | None = None,
        headline: bool = False,
    ) -> Figure | None:
        """Put a number in the catalogue, and return it. A value of None or NaN makes no figure.

        The id never changes its meaning, and the title makes sense alone. ``interval`` is its two
        ends and its kind, as in ``(low, high, "99% BCa")``. A search ranks a ``headline`` first.
        """
        if pd.isna(value):
            return None
        fields: dict[str, Any] = structs.asdict(basis)
        fields["method"] = f"{method} {basis.method}".strip()
        if interval and pd.notna(interval[0]) and pd.notna(interval[1]):
            fields |= dict(zip(("low", "high", "interval"), interval, strict=True))
        figure = Figure(
            id=self._id(figure_id),
            title=title + _MARKED_ORIGINS.get(basis.origin, ""),
            value=value,
            format=format,
            headline=bool(headline),
            cell=f"book/{self.name}.html#{_running_cell()}",
            **fields,
        )
        earlier = self._figures.get(figure.id)
        if earlier and earlier.title != figure.title and chapters.BUILD in os.environ:
            raise ValueError(f"two figures have the id {figure.id}")
        self._figures[figure.id] = figure
        return self._as_shown(figure)

    def figures(
        self,
        prefix: Id,
        table: pd.DataFrame,
        title: str,
        basis: Basis,
        method: str = "",
        *,
        format: str = ".4f",
        words: Mapping[Any, str] | None = None,
    ) -> pd.DataFrame:
        """Make the figure ``PREFIX.ROW.COLUMN`` of each cell, and return the table of them.

        The title has the places ``{row}`` and ``{column}``. ``words`` gives a label another word
        in the id than its own, so that the label can change.
        """

        def figure_of(row: Any, column: Any) -> Figure | None:
            ending = self._id(tuple((words or {}).get(label, label) for label in (row, column)))
            name, value = title.format(row=row, column=column), table.at[row, column]
            return self.figure(
                f"{self._id(prefix)}.{ending}", name, value, basis, method, format=format
            )

        cells = [[figure_of(row, column) for column in table.columns] for row in table.index]
        return pd.DataFrame(cells, table.index, table.columns, dtype=object)

    @contextlib.contextmanager
    def claim(
        self, claim_id: str, statement: str, *, source: str, evidence: str, **more: Any
    ) -> Iterator[Claim]:
        """Judge a claim by the conditions that the block tests, and show the verdict.

        The statement is in our own words, ``source`` is a key of the bibliography, and ``evidence``
        the label of a section. See :class:`Claim` for the other keywords.
        """
        claim = Claim(id=claim_id, statement=statement, source=source, evidence=evidence, **more)
        yield claim
        self._claims[claim_id] = claim
        line = f"*Claim* [[{source}]](references.md): "
        line += '{statement} <a href="claims.html#{id}">{verdict}</a>'
        words = fill(line, id=Markup(claim_id), verdict=badge(claim.verdict), statement=statement)
        say(box("ruling", words))

    def answer(self, answer: str, /, *, limit: str, **values: object) -> None:
        """Write the answer and its limit at the top of the page. Call it last, when they are known.

        Both are filled in with the values, as by :func:`fill`.
        """
        first, second = (p if isinstance(p, Markup) else fill(p, **values) for p in (answer, limit))
        self._answer.fill(box("answer", Markup(f"**Answer.** {first}\n\n**Limit.** {second}")))

    def read(self, *names: str) -> None:
        """Take in the figures and claims of other chapters, for the same data.

        Write their names out in the call, since the build orders the notebooks by it.
        """
        for name in names:
            wanted = set(chapters.book()[name].parameters) & set(chapters.INPUTS)
            if lacking := sorted(wanted - set(self._parameters)):
                raise ValueError(f"to read {name}, {self.name} must take the parameters {lacking}")
            self._read[name] = chapters.findings(name, self._parameters)
            self._cited |= {figure.id: figure for figure in self._read[name].figures}

    def read_all(self) -> dict[str, chapters.Findings]:
        """Read every chapter that declares anything. Returns their ``figures`` and ``claims``."""
        self.read(*chapters.declaring())
        return dict(self._read)

    def get(self, *parts: object) -> Figure | None:
        """A figure of this chapter or of one that it has read. None if it, or a part, is None."""
        if None in parts:
            return None
        figure_id = self._id(parts if parts[1:] else str(parts[0]))
        if figure := self._figures.get(figure_id):
            return self._as_shown(figure)
        return self._cited.get(figure_id)

    def __getitem__(self, figure_id: Id) -> Figure:
        """As :meth:`get`, for a figure that every commit has."""
        if figure := self.get(self._id(figure_id)):
            return figure
        raise KeyError(f"{self.name} has neither made nor read the figure {self._id(figure_id)}")

    def findings(self) -> chapters.Findings:
        """The ``figures`` and ``claims`` that it has declared so far."""
        figures, claims = list(self._figures.values()), list(self._claims.values())
        return chapters.Findings(self.name, "", figures, claims, self._steps)

    @property
    def is_by_hand(self) -> bool:
        """Whether a reader runs the notebook, and not a build, a command or another chapter."""
        return chapters.BUILD not in os.environ and chapters.OUTPUTS.get() is None

    def _id(self, parts: Id) -> str:
        if isinstance(parts, str):
            return parts
        return ".".join(self._file_words.get(str(part)) or slug(str(part)) for part in parts)

    @functools.cached_property
    def _file_words(self) -> dict[str, str]:
        return file_words(self.audit) if "source" in self._parameters else {}

    @functools.cached_property
    def _published(self) -> dict[str, Figure]:
        """What a reader who runs the notebook by hand would find under a figure's link."""
        return {f.id: f for f in chapters.stored(self.name).figures} if self.is_by_hand else {}

    def _as_shown(self, figure: Figure) -> Figure:
        published = self._published.get(figure.id)
        if not published or (published.inputs != figure.inputs or published.text == figure.text):
            return figure
        if not self._is_altered:
            self._is_altered = True
            words = "Some numbers below are not the book's, so they link to no citation."
            say(box("notice", fill(words + " The comments may not fit them.")))
        return structs.replace(figure, cell="")


def _running_cell() -> str:
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return _anchor_of(frame.f_code.co_filename if frame else "")


@functools.cache
def _anchor_of(filename: str) -> str:
    return chapters.cell_anchor("".join(linecache.getlines(filename)))
