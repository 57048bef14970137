"""The kinds of chart that several chapters draw. Columns have fixed names; titles are arguments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import altair as alt
import pandas as pd

from srslib.book.charts import show
from srslib.book.colours import BLUE, GREEN, GREY, ORANGE, PALETTE, PINK, RED, SKY, colours_of
from srslib.citing.model import Figure

__all__ = ["BLUE", "GREEN", "GREY", "ORANGE", "PALETTE", "PINK", "RED", "SKY"]
__all__ += ["Axis", "colour", "curves", "diagonal", "frame", "heat", "menu", "rule"]
__all__ += ["bars", "span_of", "spans", "wrapped"]
Rows: TypeAlias = pd.DataFrame | Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Axis:
    """A quantity: its column, its title, a d3 format, and options of its scale."""

    column: str
    title: str
    format: str = ".3~f"
    scale: dict[str, Any] = field(default_factory=dict)

    def _options(self) -> dict[str, Any]:
        # An axis picks its own number of decimals.
        ticks = "~%" if self.format.endswith("%") else ",~f"
        return {
            "title": self.title,
            "axis": alt.Axis(format=ticks, tickCount=5, labelOverlap=True, labelSeparation=6),
            "scale": self.scale
            if self.scale.get("type") == "log"
            else {"zero": False} | self.scale,
        }

    def x(self, column: str = "") -> alt.X:
        return alt.X(f"{column or self.column}:Q", **self._options())

    def y(self, column: str = "") -> alt.Y:
        return alt.Y(f"{column or self.column}:Q", **self._options())

    def tip(self, column: str = "", title: str = "") -> alt.Tooltip:
        name = f"{column or self.column}:Q"
        return alt.Tooltip(name, title=title or self.title, format=self.format)


def frame(rows: Rows) -> pd.DataFrame:
    """Rounded, since the page carries every digit."""
    return (rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))).round(6)


def colour(data: pd.DataFrame, column: str) -> alt.Color:
    """A colour for each value of a column. A model has the same one on every page."""
    order = list(dict.fromkeys(data[column]))
    scale = alt.Scale(domain=order, range=colours_of(order))
    return alt.Color(f"{column}:N", title=None, scale=scale)


def menu(title: str, options: Iterable[str], value: str | None = None) -> alt.Parameter:
    """A drop-down list. Its title, in lower case, is its name in expressions."""
    choices = list(dict.fromkeys(options))
    binding = alt.binding_select(options=choices, name=title)
    return alt.param(name=title.lower().replace(" ", "_"), value=value or choices[0], bind=binding)


def rule(**place: float) -> alt.Chart:
    """A dashed line at ``x`` or ``y``."""
    line = alt.Chart(alt.Data(values=[{}])).mark_rule(strokeDash=[4, 3], opacity=0.6)
    return line.encode(**{axis: alt.datum(value) for axis, value in place.items()})


def diagonal(low: float, high: float) -> alt.Chart:
    """A guide along which the two axes are equal."""
    ends = pd.DataFrame({"end": [low, high]})
    line = alt.Chart(ends).mark_line(strokeDash=[4, 3], color="grey", strokeWidth=1)
    return line.encode(x="end:Q", y="end:Q")


def curves(
    rows: Rows, x: Axis, y: Axis, series: str = "", *, points: bool = False, line: bool = True
) -> alt.LayerChart:
    """Lines with tooltips. Columns ``low`` and ``high``, if there are any, make a band."""
    data = frame(rows)
    base = alt.Chart(data).encode(x.x(), *([colour(data, series)] if series else []))
    tips = [*([alt.Tooltip(f"{series}:N")] if series else []), x.tip(), y.tip()]
    layers = []
    if "low" in data:
        layers.append(base.mark_area(opacity=0.2, clip=True).encode(y.y("low"), y2="high:Q"))
        tips += [y.tip("low", "from"), y.tip("high", "to")]
    if line:
        layers.append(base.mark_line(clip=True).encode(y.y()))
    # Unseen points still catch the pointer.
    marks = base.mark_circle(size=40, opacity=int(points)).encode(y.y(), tooltip=tips)
    return alt.LayerChart(layer=[*layers, marks])


def spans(
    rows: Rows, x: Axis, caption: str, *, series: str = "", mark: float | None = None
) -> None:
    """A dot for each ``label``, on a line from ``low`` to ``high``. Rows keep their order."""
    data = frame(rows)
    if data.empty:
        return
    labels = list(dict.fromkeys(data.label))
    base = alt.Chart(data).encode(alt.Y("label:N", title=None, sort=labels))
    tips = [alt.Tooltip("label:N", title="Row"), x.tip(), x.tip("low", "from"), x.tip("high", "to")]
    height = 18 * len(labels)
    if series:
        base = base.encode(colour(data, series), alt.YOffset(f"{series}:N", sort=None))
        tips.insert(1, alt.Tooltip(f"{series}:N", title="Kind"))
        height = (12 + 9 * data[series].nunique()) * len(labels)
    chart = alt.layer(
        base.mark_rule(strokeWidth=2, opacity=0.6).encode(x.x("low"), x2="high:Q"),
        base.mark_circle(size=55, opacity=1).encode(x.x(), tooltip=tips),
        *([] if mark is None else [rule(x=mark)]),
    )
    show(chart.properties(height=max(height, 60)), caption)


def wrapped(column: str) -> alt.Y:
    """An axis of labels, in their order, each broken into short lines to fit a phone."""
    lines = "split(replace(datum.label + ' ', regexp('(.{1,14}) ', 'g'), '$1|'), '|')"
    axis = alt.Axis(labelExpr=lines, labelOffset=-8, labelPadding=6, ticks=False)
    return alt.Y(f"{column}:N", title=None, sort=None, axis=axis)


def bars(groups: Mapping[str, Mapping[str, Figure | None]], x: Axis, caption: str) -> None:
    """A bar with its number for each figure, by group and then by model."""
    data = frame(
        {"group": group, "model": model, x.column: figure.value}
        for group, figures in groups.items()
        for model, figure in figures.items()
        if figure
    )
    if data.empty:
        return
    base = alt.Chart(data).encode(x.x(), wrapped("group"), alt.YOffset("model:N", sort=None))
    chart = base.mark_bar().encode(colour(data, "model"), tooltip=["model:N", x.tip()])
    numbers = alt.Text(f"{x.column}:Q", format=x.format)
    chart += base.mark_text(align="right", dx=-3, color="#000").encode(numbers)
    height = (14 + 21 * data.model.nunique()) * data.group.nunique()
    show(chart.properties(height=height), caption)


def span_of(label: str, figure: Figure, **more: str) -> dict[str, Any]:
    """A figure with its interval, as a row for :func:`spans`."""
    return {"label": label, "value": figure.value, "low": figure.low, "high": figure.high} | more


def heat(
    rows: Rows,
    y: tuple[str, Sequence[str]],
    x: tuple[str, Sequence[str]],
    value: Axis,
    caption: str,
    *,
    signed: bool = False,
) -> None:
    """A grid of numbers. ``y`` and ``x`` are a column and its order."""
    data = frame(rows)
    if data.empty or (data := data.dropna(subset=value.column)).empty:
        return
    top = float(data[value.column].abs().max()) or 1.0
    shades = ["#e8805a", "#f7f7f7", "#5aa7e8"] if signed else ["#f7f7f7", "#5aa7e8"]
    scale = alt.Scale(domain=[-top, 0, top] if signed else [0, top], range=shades, **value.scale)
    base = alt.Chart(data).encode(
        alt.X(f"{x[0]}:N", sort=list(x[1]), title=x[0].capitalize(), axis={"labelAngle": -45}),
        alt.Y(f"{y[0]}:N", sort=list(y[1]), title=y[0].capitalize()),
        tooltip=[f"{y[0]}:N", f"{x[0]}:N", value.tip()],
    )
    fill = alt.Color(f"{value.column}:Q", scale=scale, legend=None)
    # Without the leading zero, the numbers fit a phone.
    shown = f"replace(format(datum.{value.column}, '{value.format}'), regexp('^(−?)0[.]'), '$1.')"
    size = alt.expr(f"clamp(width / {len(x[1])} / 2.7, 7, 12)")
    text = base.transform_calculate(shown=shown).mark_text(color="#111", fontSize=size)
    chart = base.mark_rect().encode(fill) + text.encode(text="shown:N")
    show(chart.properties(height=28 * len(y[1]), title=value.title), caption)
