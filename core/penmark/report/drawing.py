"""Draws the pages' Plotly figures as SVG. Plotly's own export needs a browser, which a lab may not have."""

import base64
import html
import io
import re
import warnings
from threading import Lock
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from penmark.plots.style import FOR
from penmark.report.blocks import showable
from penmark.report.fonts import JAPANESE_FONT

Part = dict[str, Any]
_WIDTH_INCHES = 6.7
_PIXELS_PER_INCH = 125
_POINTS_PER_PIXEL = 0.62
_LOOK: dict[Any, Any] = {
    "font.family": ["DejaVu Sans", "IPAexGothic", "sans-serif"],
    "font.size": 7.5,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "penmark",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#999999",
}
# Matplotlib's settings are global, and two tabs may ask for reports at once.
_drawing = Lock()
fontManager.addfont(JAPANESE_FONT)


def to_svg(plotly: Part) -> str:
    """Bars, lines, points, heatmaps, rectangles and labels: what the findings' figures use."""
    layout = plotly["layout"]
    with _drawing, matplotlib.rc_context(_LOOK), warnings.catch_warnings():
        # Text stays text in the SVG, so the viewer finds a font for any other script.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure((_WIDTH_INCHES, layout["height"] / _PIXELS_PER_INCH), layout="constrained")
        axes = figure.add_subplot()
        for trace in plotly["data"]:
            _TRACES[trace["type"]](axes, trace)
        for shape in layout.get("shapes", ()):
            _shape(axes, shape)
        for annotation in layout.get("annotations", ()):
            _annotation(axes, annotation)
        _axis(axes, axes.xaxis, layout["xaxis"])
        _axis(axes, axes.yaxis, layout["yaxis"])
        if any(trace.get("name") for trace in plotly["data"]):
            axes.legend(frameon=False)
        figure.suptitle(_words(layout["title"]["text"]), x=0.005, ha="left", size=9.5)
        buffer = io.StringIO()
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return buffer.getvalue()[buffer.getvalue().index("<svg") :]


def _values(values: Any) -> np.ndarray:
    """Plotly writes NumPy's arrays in base 64."""
    if not isinstance(values, dict):
        return np.asarray(values)
    shape = [int(size) for size in values.get("shape", "-1").split(",")]
    return np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]).reshape(shape)


def _words(label: str) -> str:
    """Tags in a label are our own, since users' text was escaped."""
    return showable(html.unescape(re.sub(r"</?b>", "", label.replace("<br>", "\n").replace("  ", "\xa0\xa0"))))


def _bars(axes: Axes, trace: Part) -> None:
    x, y, colours = _values(trace["x"]), _values(trace["y"]), trace["marker"]["color"]
    if trace.get("orientation") == "h":
        bars = axes.barh(y, x, trace.get("width", 0.75), _values(trace.get("base", 0)), color=colours)
    else:
        bars = axes.bar(x, y, trace.get("width", 0.75), color=colours)
    for bar, opacity in zip(bars, _values(trace["marker"].get("opacity", ())), strict=False):
        bar.set_alpha(opacity)
    labels = list(map(_words, trace.get("text", ())))
    if trace.get("textposition") == "outside":
        axes.bar_label(bars, labels, padding=2)
    elif labels:
        fitting = [label if size > x.sum() / 12 else "" for label, size in zip(labels, x, strict=True)]
        axes.bar_label(bars, fitting, label_type="center", color="white")


def _line(axes: Axes, trace: Part) -> None:
    points = _values(trace["x"]), _values(trace["y"])
    if trace.get("mode") == "markers":
        axes.plot(*points, "D", markersize=8, markerfacecolor=trace["marker"]["color"], markeredgecolor="black")
        return
    line = trace["line"]
    style = {"color": line["color"], "linewidth": line.get("width", 2) * _POINTS_PER_PIXEL, "solid_capstyle": "butt"}
    axes.plot(*points, "--" if line.get("dash") else "-", label=_words(trace.get("name", "")), **style)


def _heatmap(axes: Axes, trace: Part) -> None:
    colours = LinearSegmentedColormap.from_list("shares", ["#f6f6f6", FOR])
    shares = _values(trace["z"])
    axes.pcolormesh(
        *(np.arange(size + 1) - 0.5 for size in shares.shape[::-1]),
        shares,
        cmap=colours,
        vmin=trace["zmin"],
        vmax=trace["zmax"],
    )
    if shares.shape[1] > 3:
        axes.tick_params("x", rotation=25, labelrotation_mode="xtick")


_TRACES = {"bar": _bars, "scatter": _line, "heatmap": _heatmap}


def _shape(axes: Axes, shape: Part) -> None:
    x, y = shape["x0"], shape["y0"]
    if shape["type"] == "line":
        axes.axvline(x, color=shape["line"]["color"], linewidth=1)
    else:
        size = shape["x1"] - x, shape["y1"] - y
        axes.add_patch(Rectangle((x, y), *size, facecolor=shape["fillcolor"], alpha=shape["opacity"], zorder=0))


def _annotation(axes: Axes, annotation: Part) -> None:
    font = annotation.get("font", {})
    axes.text(
        annotation["x"],
        annotation["y"],
        _words(annotation["text"]),
        transform=axes.get_xaxis_transform() if annotation.get("yref") == "y domain" else axes.transData,
        ha=annotation.get("xanchor", "center"),
        va=annotation.get("yanchor", "center"),
        size=font.get("size", 12) * _POINTS_PER_PIXEL,
        color=font.get("color", "black"),
    )


def _axis(axes: Axes, axis: Axis, settings: Part) -> None:
    letter, side = ("x", "bottom") if axis is axes.xaxis else ("y", "left")
    axis.set_label_text(_words(settings["title"]["text"]))
    if "tickvals" in settings:
        axis.set_ticks(settings["tickvals"], list(map(_words, settings.get("ticktext", ()))) or None)
    elif settings.get("dtick") == 1:
        axis.set_major_locator(MaxNLocator(30, integer=True))
    if settings.get("tickformat", "").endswith("%"):
        axis.set_major_formatter(PercentFormatter(1, 0))
    if "range" in settings and len(set(settings["range"])) == 2:
        axes.set(**{f"{letter}lim": settings["range"]})
    if settings.get("autorange") == "reversed":
        axis.set_inverted(True)
    if settings.get("visible") is False:
        axis.set_visible(False)
        axes.spines[side].set_visible(False)
