"""What release fdf93db let people store and cite. The files beside this one are never rewritten."""

from pathlib import Path

import pytest

from srslib.citing.numbers import agrees
from srslib.records import KINDS, Context
from srslib.topics import catalogue

HERE = Path(__file__).parent
RELEASED = dict(
    line.split("\t") for line in (HERE / "figures.tsv").read_text(encoding="utf-8").splitlines()
)
CORRECTED = {
    **{
        f"workload.saving.counting.{rival}.{retention}": "was read off the wasteful side of a U"
        for rival in ("sm-2", "anki-sm-2")
        for retention in ("at-review", "over-time")
    },
    "queue.best-arrival-rate": "the search was too coarse, and stepped over the peak",
    "queue.peak-throughput": "the search was too coarse, and stepped over the peak",
}
"""The reason for each figure whose released value was wrong."""

pytestmark = pytest.mark.slow


def test_the_released_records_give_every_released_figure_its_value():
    records = {kind: HERE / "records" / KINDS[kind].file for kind in ("record", "sm17", "reviews")}
    figures = catalogue.figures(Context.of(**records))
    assert len(RELEASED) == 6077
    assert RELEASED.keys() - figures.keys() == set()
    values = {name: text.replace("−", "-") for name, text in RELEASED.items()}
    moved = {name for name, text in values.items() if not agrees(text, figures[name].value)}
    assert moved == set(CORRECTED)


def test_the_stored_records_give_every_released_id():
    assert RELEASED.keys() - catalogue.figures(Context.of()).keys() == set()
