"""Charts, as SVG images that lie inside the page."""

import io
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from textwrap import fill
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import ArrayLike

Curve = tuple[Sequence[float], Sequence[float]]

_COLOURS = ["#2563a8", "#d9772b", "#2e8b62", "#a8407f", "#6b5bb5", "#8a6d3b", "#2a9bb0", "#6b7280"]
# What fits across a chart, and what the sample line before a name takes of that.
_LEGEND_CHARACTERS, _KEY_CHARACTERS = 66, 8
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "corpusbuild",
    "text.parse_math": False,
    "font.size": 9,
    "axes.prop_cycle": cycler(linestyle=["-", "--", ":"]) * cycler(color=_COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9ca3af",
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#eceef1",
    "legend.frameon": False,
}


def histogram(
    edges: ArrayLike,
    counts: Mapping[str, ArrayLike],
    label: str,
    unit: str,
    threshold: float | None = None,
    logarithmic: bool = False,
) -> str:
    def draw(axes: Axes) -> None:
        for (name, heights), colour in zip(counts.items(), _COLOURS, strict=False):
            axes.stairs(heights, edges, fill=True, alpha=0.85 if len(counts) == 1 else 0.5, color=colour, label=name)
        if threshold is not None:
            axes.axvline(threshold, color="#b42318", linewidth=1, linestyle="--", label=f"threshold {threshold:g}")
        axes.set(xlabel=label, ylabel=unit)
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        if logarithmic:
            axes.set_yscale("symlog", linthresh=1, linscale=0.4)
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))

    return _image(draw)


def lines(series: Mapping[str, Curve], label: str, unit: str, ticks: Sequence[str]) -> str:
    def draw(axes: Axes) -> None:
        for name, curve in series.items():
            _plot(axes, curve, label=name)
        axes.set(xlabel=label, ylabel=unit)
        axes.set_xticks(np.arange(len(ticks)), ticks)

    return _image(draw)


def panels(series: Mapping[str, Curve], label: str) -> str:
    """Draw the panels one above the other, each on its own scale."""

    def draw(*stacked: Axes) -> None:
        for axes, (name, curve), colour in zip(stacked, series.items(), _COLOURS, strict=False):
            _plot(axes, curve, color=colour)
            axes.set_ylabel(name)
            axes.ticklabel_format(useOffset=False)
        stacked[-1].set_xlabel(label)
        stacked[-1].xaxis.set_major_locator(MaxNLocator(6, integer=True))

    return _image(draw, len(series))


def _plot(axes: Axes, curve: Curve, **style: Any) -> None:
    axes.plot(*curve, linewidth=1.4, marker="o" if len(curve[0]) <= 30 else "", markersize=3, **style)


def _image(draw: Callable[..., None], rows: int = 1) -> str:
    image = io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(4.8, 2.0 + 0.9 * rows), layout="constrained")
        draw(*figure.subplots(rows, sharex=True, squeeze=False).flat)
        handles, labels = figure.axes[0].get_legend_handles_labels()
        if 1 < len(labels) <= 12:
            labels = [fill(label, _LEGEND_CHARACTERS - _KEY_CHARACTERS) for label in labels]
            columns = min(max(_LEGEND_CHARACTERS // (max(map(len, labels)) + _KEY_CHARACTERS), 1), 3)
            figure.legend(handles, labels, loc="outside upper center", ncols=columns)
            figure.set_figheight(figure.get_figheight() + 0.18 * (len("\n".join(labels).splitlines()) // columns))
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{b64encode(image.getvalue()).decode()}"
