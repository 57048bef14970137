"""What a chapter's notebook is written with. docs/contributing.md has a worked example."""

from importlib import import_module

from srslib.book.carried import use_records
from srslib.book.chapter import Chapter
from srslib.book.charts import show
from srslib.book.later import Later
from srslib.book.tables import badge, code, table, with_interval, with_note
from srslib.book.text import (
    Markup,
    agreeing,
    box,
    bullets,
    equations,
    fill,
    latex,
    linked,
    listing,
    missing,
    say,
    sentences,
)
from srslib.citing.catalogue import all_figures
from srslib.citing.claims import Claim, Verdict
from srslib.citing.model import Basis, Figure
from srslib.markdown import count

__all__ = [
    "Basis",
    "Chapter",
    "Claim",
    "Figure",
    "Later",
    "Markup",
    "Verdict",
    "agreeing",
    "all_figures",
    "badge",
    "box",
    "bullets",
    "code",
    "count",
    "equations",
    "fill",
    "latex",
    "linked",
    "listing",
    "missing",
    "plots",
    "say",
    "sentences",
    "show",
    "table",
    "use_records",
    "with_interval",
    "with_note",
]


def __getattr__(name: str) -> object:
    """``plots`` is imported on first use, since Altair is slow to load."""
    if name != "plots":
        raise AttributeError(f"module 'srslib.book' has no attribute {name!r}")
    return import_module("srslib.book.plots")
