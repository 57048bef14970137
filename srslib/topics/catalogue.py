"""Every topic's figures and claims. A topic is computed only when one of its figures is wanted."""

import difflib
import functools
import pkgutil
from importlib import import_module
from pathlib import Path

from srslib import topics
from srslib.audit import diff
from srslib.audit.files import Files
from srslib.audit.record import Record
from srslib.errors import InputError
from srslib.figures import Claim, Figure
from srslib.figures.claims import FOLLOW_THE_COMMIT, JUDGES
from srslib.figures.model import MAKERS
from srslib.records import Context


@functools.cache
def _import_topics() -> None:
    """A topic enters its figures and claims as it is imported, so there is no list to keep."""
    for module in pkgutil.walk_packages(topics.__path__, f"{topics.__name__}."):
        import_module(module.name)


def _legacy(context: Context, word: str | None):  # type: ignore
    for name in ("post", "sm17", "theory", "schedulers", "workload", "queue"):
        if word in (None, name) and (Path(__file__).parents[1] / f"findings/{name}.py").exists():
            yield import_module(f"srslib.findings.{name}").findings(context)


def claims(context: Context) -> list[Claim]:
    _import_topics()
    old = [claim for part in _legacy(context, None) for claim in part.claims]
    return [judge(context) for judge in JUDGES.values()] + old


def figures(context: Context, first_word: str | None = None) -> dict[str, Figure]:
    """By id: all figures, or at least those whose ids begin with a word."""
    _import_topics()
    by_id: dict[str, Figure] = {}
    for make, words in MAKERS.items():
        if first_word in (None, *words):
            by_id |= make(context)
    for claim_id, judge in JUDGES.items():
        if first_word in (None, claim_id.partition(".")[0]):
            by_id |= {f.id: f for f in judge(context).ours if f.id not in by_id}
    for part in _legacy(context, first_word):
        by_id |= {f.id: f for f in part.all_figures()}
    return by_id


def find(context: Context, figure_id: str) -> Figure:
    wanted = figure_id.strip().lower()
    known = figures(context, wanted.partition(".")[0]) or figures(context)
    if wanted in known:
        return known[wanted]
    near = difflib.get_close_matches(wanted, known, 5, 0.5) or [i for i in known if wanted in i][:5]
    advice = "".join(["Did you mean:", *(f"\n  {i}" for i in near)]) if near else ""
    raise InputError(f"no figure has the id {figure_id!r}. {advice or '`srslib cite` lists them.'}")


def changes(old: Record, old_files: Files, new: Record, new_files: Files) -> diff.Diff:
    """What changed between two commits, the ledger's verdicts included."""
    verdicts = _changed_verdicts(Context.of(record=old), Context.of(record=new))
    return diff.compare(old, old_files, new, new_files, verdicts)


def _changed_verdicts(old: Context, new: Context) -> list[diff.VerdictChange]:
    _import_topics()
    pairs = [(judge(old), judge(new)) for i, judge in JUDGES.items() if i in FOLLOW_THE_COMMIT]
    for before, after in zip(_legacy(old, "post"), _legacy(new, "post"), strict=True):
        pairs += zip(before.claims, after.claims, strict=True)
    return [
        diff.VerdictChange(now.id, now.statement, was.verdict, now.verdict)
        for was, now in pairs
        if was.verdict != now.verdict
    ]
