"""The report of the spells in which a cell did not reproduce."""

from collections.abc import Iterator

from srslib.audit.history_record import History, Spell
from srslib.markdown import count
from srslib.report.layout import Block, Grid, Items
from srslib.sources.printed import like

_MOVED = {
    "file": "file changed",
    "readme": "README changed",
    "both": "both changed",
    "start": "first commit read",
    "removed": "cell removed",
    "unchecked": "cell became uncheckable",
}


def _spell_row(spell: Spell, history: History) -> dict[str, str]:
    earlier = f" (was {', '.join(spell.earlier_labels)})" if spell.earlier_labels else ""
    none = "none in the source" if history.complete else "none in this range"
    return {
        "Model": spell.model + earlier,
        "Table": spell.table,
        "Metric": spell.metric,
        "Printed": spell.published,
        "Recomputed": like(spell.recomputed, spell.published, 2),
        "Began": f"{spell.began}, {_MOVED[spell.cause]}",
        "Ended": f"{spell.ended}, {_MOVED[spell.ending]}" if spell.ending else "still open",
        "Fits the file of": spell.matches or none,
    }


def blocks(history: History) -> Iterator[Block]:
    steps, lasting = history.steps, sum(spell.ended is None for spell in history.spells)
    yield (
        f"{count(len(steps), 'commit')} from {steps[0].commit} to {steps[-1].commit}: "
        f"{count(len(history.spells), 'spell')} in which a cell did not reproduce, "
        f"{lasting:,} still open."
    )
    yield history.beginning
    yield Grid("Spells", [_spell_row(spell, history) for spell in history.spells])
    yield Grid(
        "Commits at which the number of differing cells changed",
        [
            {"Commit": now.commit, "Date": now.date or "", "Differing": str(now.differing)}
            for before, now in zip([None, *steps], steps, strict=False)
            if not now.unreadable and (before is None or before.differing != now.differing)
        ],
    )
    yield Items("Not readable", [f"{s.commit}: {s.unreadable}" for s in steps if s.unreadable])
