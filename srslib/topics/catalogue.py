"""Every topic's figures and claims. A topic is computed only when one of its figures is wanted."""

import difflib
import functools
import pkgutil
from importlib import import_module

from srslib import topics
from srslib.audit import diff
from srslib.audit.files import Files
from srslib.audit.record import Record
from srslib.citing import Claim, Figure
from srslib.citing.claims import FOLLOW_THE_COMMIT, JUDGES
from srslib.citing.model import MAKERS
from srslib.errors import InputError
from srslib.records import Context
from srslib.topics.benchmark.renames import Renames


@functools.cache
def _import_topics() -> None:
    """A topic enters its figures and claims as it is imported, so there is no list to keep.

    They are then put in the order of their modules, whichever a notebook imported first.
    """
    for module in pkgutil.walk_packages(topics.__path__, f"{topics.__name__}."):
        import_module(module.name)
    for claim_id in sorted(JUDGES, key=lambda name: JUDGES[name].__module__):
        JUDGES[claim_id] = JUDGES.pop(claim_id)
    for make in sorted(MAKERS, key=lambda function: function.__module__):
        MAKERS[make] = MAKERS.pop(make)


def claims(context: Context) -> list[Claim]:
    _import_topics()
    return [judge(context) for judge in JUDGES.values()]


def figures(context: Context, first_word: str | None = None) -> dict[str, Figure]:
    """By id: all figures, or at least those whose ids begin with a word.

    Those that the ledger shows come first, the popular claims' before the rest.
    """
    _import_topics()
    by_id: dict[str, Figure] = {}
    for claim_id in sorted(JUDGES, key=lambda name: not name.startswith("popular.")):
        if first_word in (None, claim_id.partition(".")[0]):
            by_id |= {figure.id: figure for figure in JUDGES[claim_id](context).ours}
    for make, words in MAKERS.items():
        if first_word in (None, *words):
            by_id |= make(context)
    return by_id


class Catalogue:
    """Looks figures up by id, and follows a result file that has been renamed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._under = functools.cache(functools.partial(figures, context))

    @functools.cached_property
    def _renames(self) -> Renames:
        return Renames(self._context.record)

    def get(self, figure_id: str) -> Figure | None:
        """Its ``id`` is the one of this commit, which may not be the one asked for."""
        words = figure_id.split(".")
        if figure := self._under(words[0]).get(figure_id):
            return figure
        renamed = ".".join(map(self._renames.now, words))
        return self._under(words[0]).get(renamed)

    def find(self, figure_id: str) -> Figure:
        if figure := self.get(figure_id):
            return figure
        known = self._under(figure_id.partition(".")[0]) or self._under(None)
        near = [name for name in known if name.startswith(figure_id)][:5]
        near = near or difflib.get_close_matches(figure_id, known, 5, 0.5)
        advice = "".join(["Did you mean:", *(f"\n  {name}" for name in near)])
        raise InputError(
            f"no figure has the id {figure_id!r}. {advice if near else '`srslib cite` lists them.'}"
        )


def changes(old: Record, old_files: Files, new: Record, new_files: Files) -> diff.Diff:
    """What changed between two commits, the ledger's verdicts included."""
    verdicts = _changed_verdicts(Context.of(record=old), Context.of(record=new))
    return diff.compare(old, old_files, new, new_files, verdicts)


def _changed_verdicts(old: Context, new: Context) -> list[diff.VerdictChange]:
    _import_topics()
    pairs = [(judge(old), judge(new)) for i, judge in JUDGES.items() if i in FOLLOW_THE_COMMIT]
    return [
        diff.VerdictChange(now.id, now.statement, was.verdict, now.verdict)
        for was, now in pairs
        if was.verdict != now.verdict
    ]
