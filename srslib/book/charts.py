"""The one chart theme, and how a chart reaches the page."""

import base64
import html
import json
import os
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from IPython.display import HTML, display

from srslib.book.colours import BLUE, EMPTY, PALETTE
from srslib.book.output import emit

if TYPE_CHECKING:
    import altair as alt

MIME_TYPE = "application/vnd.vegalite.v5+json"

_THEME: dict[str, Any] = {
    "background": "transparent",
    "font": "system-ui, sans-serif",
    "view": {"stroke": None, "continuousHeight": 260},
    "mark": {"color": BLUE},
    "range": {"category": PALETTE},
    "axis": {"labelLimit": 130, "labelFontSize": 11, "titleFontSize": 12, "titleFontWeight": 500},
    "legend": {
        "orient": "bottom",
        "columns": 2,
        "symbolOpacity": 1,
        "labelLimit": 140,
        "labelFontSize": 11,
        "titleFontWeight": 500,
    },
    "title": {"anchor": "start", "fontSize": 13, "fontWeight": 600, "frame": "bounds"},
}


@dataclass(frozen=True)
class Drawing:
    """A chart that JupyterLab draws by itself, and that the build turns into HTML."""

    chart: "alt.TopLevelMixin"
    caption: str

    @cached_property
    def spec(self) -> dict[str, Any]:
        import altair as alt

        with alt.theme.enable("none"), alt.data_transformers.enable("default", max_rows=None):
            spec = self.chart.to_dict()
        own = spec.get("config", {})
        spec["config"] = _THEME | {
            key: _THEME.get(key, {}) | part if isinstance(part, dict) else part
            for key, part in own.items()
        }
        spec["description"] = self.caption
        del spec["$schema"]  # JupyterLab may have an older Vega-Lite, which draws these too
        if "mark" in spec or "layer" in spec:
            spec.setdefault("width", "container")
        if "vconcat" in spec or spec.get("width") == "container":
            spec["autosize"] = {"type": "fit-x", "contains": "padding"}
        _fill_heat_maps(spec)
        return spec

    def on_paper(self) -> dict[str, Any]:
        """The chart at a fixed width and on white, for use away from the book's pages."""
        fixed = json.dumps(self.spec).replace('"width": "container"', '"width": 640')
        return json.loads(fixed) | {"background": "white"}

    def _ipython_display_(self) -> None:
        forms: dict[str, object] = {MIME_TYPE: self.spec, "text/plain": "A chart"}
        if not os.environ.get("SRSLIB_BUILDING"):
            import vl_convert

            # JupyterLab shows the picture until a notebook is trusted, as papermill's is not.
            picture = vl_convert.vegalite_to_png(self.on_paper())
            forms |= {MIME_TYPE: self.on_paper(), "image/png": base64.b64encode(picture).decode()}
        display(forms, raw=True)
        display(HTML(f'<p class="chart-caption">{html.escape(self.caption)}</p>'))


def _fill_heat_maps(part: dict[str, Any]) -> None:
    """A cell with no value would show the page, whose black or white reads as an extreme."""
    for layer in (part, *part.get("layer", [])):
        encoding = part.get("encoding", {}) | layer.get("encoding", {})
        is_shaded = encoding.get("color", {}).get("type") == "quantitative"
        if is_shaded and layer.get("mark", {}).get("type") == "rect":
            part.setdefault("view", {"fill": EMPTY})
    for inner in (*part.get("vconcat", []), *part.get("hconcat", []), part.get("spec")):
        if inner:
            _fill_heat_maps(inner)


def show(chart: "alt.TopLevelMixin", caption: str) -> None:
    """Show a chart as wide as the page. The caption is plain text, and states the chart's point.

    Single and layered charts fit by themselves. In a ``vconcat`` give each part
    ``width="container"``; a facet needs a fixed width that fits a phone.
    """
    emit(Drawing(chart, caption))
