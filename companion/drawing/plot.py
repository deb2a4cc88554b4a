"""Draw a frame with ordinary matplotlib calls, so that readers can go on from there."""

import io
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
import matplotlib.figure
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.ticker import FuncFormatter, MaxNLocator
from PIL import Image

from .._inputs import refuse
from .axes import Panel
from .marks import PALETTE, Label, Picture, Stroke, true_signs

INCHES = 3.9  # of each panel
POINTS = 0.78  # to a pixel of the page's drawing, so that labels have the same room


class Canvas(matplotlib.figure.Figure):
    """A figure that shows itself in a notebook, without pyplot's list of open figures."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()


def plot(
    panels: Sequence[Panel], caption: str, ax: Axes | Iterable[Axes | None] | None
) -> matplotlib.figure.Figure:
    if ax is None:
        ax = _new_axes(len(panels), caption)
    places = list(np.ravel([ax] if isinstance(ax, Axes) else list(ax)))
    used = [place for place in places if place is not None]
    if len(places) != len(panels) or not used or not all(isinstance(a, Axes) for a in used):
        raise refuse("ax", places, f"{len(panels)} axes, one for each panel (None leaves one out)")
    for axes, panel in zip(places, panels, strict=True):
        if axes is not None:
            _draw(axes, panel)
    return used[0].figure.figure


def still_png(panels: Sequence[Panel], caption: str) -> bytes:
    """The figure in matplotlib's own style, in few enough colours to be stored in a notebook."""
    with matplotlib.style.context("default"):
        canvas, pixels, png = plot(panels, caption, None), io.BytesIO(), io.BytesIO()
        canvas.savefig(pixels, format="raw", dpi=110)
    width = int(canvas.get_figwidth() * 110)
    image = Image.frombytes("RGBA", (width, pixels.tell() // (4 * width)), pixels.getvalue())
    image.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE).save(png, "png")
    return png.getvalue()


def _new_axes(count: int, caption: str) -> list[Axes]:
    """Side by side above the caption. The margins are fixed, since working them out is slow."""
    width = INCHES * max(1.4, count)
    lines = [part for line in _kept_whole(caption) for part in textwrap.wrap(line, int(13 * width))]
    foot = 0.65 + 0.2 * len(lines)
    height = 3.25 + foot
    canvas = Canvas(figsize=(width, height))
    canvas.text(0.5, 0.08 / height, "\n".join(lines), ha="center", size=9, linespacing=1.5)
    margin, side = (width - INCHES * count) / 2 + 0.8, 2.78
    lefts = [margin + INCHES * i for i in range(count)]
    return [canvas.add_axes((x / width, foot / height, side / width, side / height)) for x in lefts]


def _kept_whole(caption: str) -> list[str]:
    """Each line, with no-break spaces inside its items."""
    lines = (line.split("    ") for line in caption.splitlines())
    return ["    ".join(item.replace(" ", "\u00a0") for item in line) for line in lines]


def _draw(axes: Axes, panel: Panel) -> None:
    *shade, opacity = paper = to_rgba(axes.get_facecolor())
    is_dark = opacity > 0 and sum(shade) < 1.5
    colours: dict[str, Any] = {
        name: dark if is_dark else light for name, (light, dark) in PALETTE.items()
    }
    colours |= {"ink": mpl.rcParams["text.color"], "paper": paper}
    for key, mark in panel.marks.items():
        if isinstance(mark, Stroke):
            _stroke(axes, mark, colours[mark.colour], mark.label or f"_{key}")
        elif isinstance(mark, Label):
            axes.annotate(
                mark.text,
                tuple(np.asarray(mark.point)),
                xytext=(POINTS * mark.nudge[0], POINTS * mark.nudge[1]),
                textcoords="offset points",
                color=colours[mark.colour],
                ha=mark.align,
                va="center",
            )
        elif isinstance(mark, Picture):
            ends = ["white", "black"] if mark.is_photograph else [colours["paper"], colours["ink"]]
            shades = LinearSegmentedColormap.from_list("ink", ends)
            box = panel.x.low, panel.x.high, panel.y.low, panel.y.high
            axes.imshow(
                mark.ink, shades, vmin=0, vmax=1, extent=box, aspect="auto", interpolation="none"
            )
    axes.set_title(panel.title, loc="left")
    axes.set(xscale="log" if panel.x.log else "linear", yscale="log" if panel.y.log else "linear")
    axes.set(
        xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high), xlabel=panel.x_label
    )
    for ruler, axis in ((axes.xaxis, panel.x), (axes.yaxis, panel.y)):
        if axis.log:
            ruler.set_major_formatter(FuncFormatter(lambda x, _: true_signs(f"{x:g}")))
            ruler.get_major_locator().set_params(numticks=7)  # type: ignore[call-arg]
        elif axis.ticks is None:
            ruler.set_major_locator(MaxNLocator(6, steps=[1, 2, 5]))
        else:
            ruler.set_ticks(axis.ticks)
    axes.minorticks_off()


def _stroke(axes: Axes, stroke: Stroke, colour: str, label: str) -> None:
    lines, vertices, _ = stroke.points.shape
    pen: dict[str, Any] = {"color": colour, "alpha": stroke.opacity, "label": label}
    if stroke.filled:
        axes.fill(*stroke.points.transpose(2, 1, 0), linewidth=0, **pen)
    elif vertices == 1:
        size = POINTS * stroke.width
        axes.plot(*stroke.points[:, 0].T, "o", markersize=size, markeredgewidth=0, **pen)
    else:  # one line with gaps, so that a legend lists it once
        gapped = np.concatenate([stroke.points, np.full((lines, 1, 2), np.nan)], axis=1)
        x, y = gapped.reshape(-1, 2)[:-1].T
        axes.plot(x, y, "--" if stroke.dashed else "-", linewidth=POINTS * stroke.width, **pen)
