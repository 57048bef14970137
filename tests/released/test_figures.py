"""What releases let people store and cite. The files beside this one are never rewritten.

``records/`` and ``figures.tsv`` are those of fdf93db, and ``e86fb9a/`` has that release's.
"""

import re
from pathlib import Path

import pytest

from srslib.citing.catalogue import Catalogue
from srslib.records import KINDS

HERE = Path(__file__).parent
CORRECTED_SINCE_FDF93DB = {
    **{
        f"workload.saving.counting.{rival}.{retention}": "was read off the wasteful side of a U"
        for rival in ("sm-2", "anki-sm-2")
        for retention in ("at-review", "over-time")
    },
    "queue.best-arrival-rate": "the search was too coarse, and stepped over the peak",
    "queue.peak-throughput": "the search was too coarse, and stepped over the peak",
}
"""The reason for each figure whose released value was wrong."""


def moved(listing, figures):
    """The released ids whose value is another now. One that is lost raises KeyError."""
    released = dict(line.split("\t") for line in listing.read_text(encoding="utf-8").splitlines())
    assert len(released) > 6000
    texts = {name: re.sub(r"^−(?=[0.]+$)", "", text) for name, text in released.items()}  # −0.00
    return {name for name, text in texts.items() if figures[name].text != text}


def test_the_stored_catalogue_has_every_released_figure_with_its_value():
    figures = Catalogue({}).figures()
    assert moved(HERE / "e86fb9a/figures.tsv", figures) == set()
    assert moved(HERE / "figures.tsv", figures) == set(CORRECTED_SINCE_FDF93DB)
    assert {f.replaced_by for f in figures.values() if f.retired} <= {"", *figures}


@pytest.mark.slow
@pytest.mark.parametrize("release", ["records", "e86fb9a"])
def test_the_released_records_give_every_released_figure_its_value(release):
    files = {kind: KINDS[kind].file for kind in KINDS}
    files |= {"learners": "real-learners.json", "protocol": "protocol.json"}
    paths = {f"{kind}_path": HERE / release / file for kind, file in files.items()}
    figures = Catalogue({name: path for name, path in paths.items() if path.exists()}).figures()
    if release == "records":
        assert moved(HERE / "figures.tsv", figures) == set(CORRECTED_SINCE_FDF93DB)
    else:
        assert moved(HERE / "e86fb9a/figures.tsv", figures) == set()
