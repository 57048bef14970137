import altair as alt
import pandas as pd

from srslib.book import plots
from srslib.book.charts import Drawing
from srslib.book.colours import EMPTY


def colours(*labels):
    scale = plots.colour(pd.DataFrame({"series": labels}), "series").to_dict()["scale"]
    return dict(zip(scale["domain"], scale["range"], strict=True))


def test_a_model_keeps_its_colour_whatever_its_place_spelling_or_company():
    first = colours("SM-2", "Anki-SM-2 †", "FSRS-5", "GRU-P")
    second = colours("observed", "GRU-P", "FSRS-5", "Anki SM-2", "SM2")
    assert list(first.values()) == [second[n] for n in ("SM2", "Anki SM-2", "FSRS-5", "GRU-P")]


def test_no_two_series_share_a_colour():
    labels = ["a", "b", "FSRS-5", "Anki-default", "Anki-dry-run", *(f"GRU-{n}" for n in range(10))]
    assert len(set(colours(*labels).values())) == len(labels)


def test_only_a_heat_map_has_a_colour_for_its_empty_cells():
    base = alt.Chart(pd.DataFrame({"x": ["a"], "n": [1]})).encode(x="x:N", color="n:Q")
    heat = base.mark_rect() + base.mark_text()
    parts = Drawing(alt.vconcat(heat, base.mark_point()), "").spec["vconcat"]
    assert [part.get("view") for part in parts] == [{"fill": EMPTY}, None]
