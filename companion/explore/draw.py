"""matplotlib draws a figure's frame: as one SVG per panel for a page, or as a PNG still."""

import io
import re
from collections.abc import Iterator
from itertools import count
from xml.etree import ElementTree

import matplotlib.figure
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from ..figures.parts.figure import HEIGHT, LEFT, SIDE, TOP, WIDTH, Figure, Frame, Panel, signed
from ..figures.parts.marks import PALETTE, Colour, Label, Mark, Marks

LIGHT = {name: light for name, (light, _) in PALETTE.items()}
FOOT = 44  # room under a still for its sliders' values and readouts
STYLE = {
    "font.size": 13,
    "svg.fonttype": "none",  # text stays text, in the page's font
    "path.simplify": False,
    "path.snap": False,
    "axes.edgecolor": LIGHT["grid"],
    "axes.facecolor": "none",
    "grid.color": LIGHT["grid"],
    "xtick.color": LIGHT["muted"],
    "ytick.color": LIGHT["muted"],
}


def themed(colour: Colour) -> str:
    """A colour as CSS that follows the page's colour scheme."""
    return "light-dark({},{})".format(*PALETTE[colour])


def panel_svgs(figure: Figure, frame: Frame) -> list[str]:
    """Each panel as SVG. Moving marks carry their place in `Figure.encode` as data-slot."""
    slots, svgs = count(), []
    for panel, marks in zip(figure.panels, frame.panels, strict=True):
        with matplotlib.style.context(STYLE, after_reset=True):
            canvas, text = _canvas(WIDTH, HEIGHT), io.StringIO()
            draw_panel(canvas, 0, panel, marks, slots)
            canvas.savefig(text, format="svg", transparent=True)
        svgs.append(_for_a_page(text.getvalue()))
    return svgs


def draw_still(figure: Figure, frame: Frame, footing: str) -> matplotlib.figure.Figure:
    """All the panels side by side, with a line or two of text under them."""
    canvas = _canvas(WIDTH * max(2, len(figure.panels)), HEIGHT + FOOT)
    for column, (panel, marks) in enumerate(zip(figure.panels, frame.panels, strict=True)):
        draw_panel(canvas, WIDTH * column, panel, marks, count())
    canvas.text(
        LEFT, HEIGHT + 30, footing, transform=_from_top(canvas, 0), size=9.5, linespacing=1.6
    )
    return canvas


def still_png(figure: Figure, frame: Frame, footing: str) -> bytes:
    """The still, in few enough colours to be stored in a notebook."""
    full, small = io.BytesIO(), io.BytesIO()
    with matplotlib.style.context(STYLE, after_reset=True):
        draw_still(figure, frame, footing).savefig(full, format="png", dpi=108)
    Image.open(full).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(small, "png")
    return small.getvalue()


def draw_panel(
    canvas: matplotlib.figure.Figure, left: int, panel: Panel, moving: Marks, slots: Iterator[int]
) -> Axes:
    width, height = canvas.get_size_inches() * 72
    box = ((left + LEFT) / width, 1 - (TOP + SIDE) / height, SIDE / width, SIDE / height)
    axes = canvas.add_axes(box)
    axes.set_xscale("log" if panel.x.log else "linear")
    axes.set_yscale("log" if panel.y.log else "linear")
    for ruler, axis in ((axes.xaxis, panel.x), (axes.yaxis, panel.y)):
        ruler.set_ticks(list(axis.ticks), [signed(tick) for tick in axis.ticks])
    axes.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high), axisbelow=True)
    axes.minorticks_off()
    axes.tick_params(length=0, pad=6)
    axes.grid(clip_on=False)

    pixels = _from_top(canvas, left)
    canvas.text(LEFT, TOP - 12, panel.title, transform=pixels, color=LIGHT["ink"], size=13.5)
    canvas.text(
        LEFT + SIDE / 2,
        HEIGHT - 7,
        panel.x_label,
        transform=pixels,
        color=LIGHT["muted"],
        ha="center",
    )
    for mark in panel.fixed.values():
        _draw_mark(axes, pixels, panel, mark, None)
    for mark in moving.values():
        _draw_mark(axes, pixels, panel, mark, f"slot-{next(slots)}")
    return axes


def _draw_mark(axes: Axes, pixels: Transform, panel: Panel, mark: Mark, gid: str | None) -> None:
    points, colour = panel.pixels(mark), LIGHT[mark.colour]
    if isinstance(mark, Label):
        x, y = points
        axes.text(x, y, mark.text, transform=pixels, color=colour, ha=mark.align, gid=gid, zorder=4)
        return
    if not len(points):  # nothing in this frame, but a later one needs the element
        points = np.full((1, 1, 2), -20.0)
    if points.shape[1] == 1:  # matplotlib drops a line of no length
        points = np.concatenate([points, points + np.array([0.01, 0])], axis=1)
    patch = PathPatch(
        Path.make_compound_path(*map(Path, points)),
        transform=pixels,
        edgecolor=colour,
        facecolor=colour if mark.filled else "none",
        linewidth=mark.width,
        linestyle=(0, (3, 3)) if mark.dashed else "solid",
        capstyle="projecting" if mark.square else "round",
        joinstyle="round",
        alpha=mark.opacity,
        clip_on=False,
        gid=gid,
        zorder=3,
    )
    axes.add_artist(patch)


def _canvas(width: int, height: int) -> matplotlib.figure.Figure:
    return matplotlib.figure.Figure(figsize=(width / 72, height / 72))  # a point to a pixel


def _from_top(canvas: matplotlib.figure.Figure, left: int) -> Transform:
    height = canvas.get_figheight() * 72
    return Affine2D().scale(1, -1).translate(left, height).scale(1 / 72) + canvas.dpi_scale_trans


def _for_a_page(svg: str) -> str:
    """Keep only paths and texts: ids would collide, and the style sheet would leak out."""
    page = ElementTree.Element("svg", {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "aria-hidden": "true"})
    for group in ElementTree.fromstring(svg).iterfind(".//{*}g"):
        for element in group.findall("{*}path") + group.findall("{*}text"):
            tag = element.tag.partition("}")[2]
            kept: dict[str, str] = {
                key: value for key, value in element.items() if key in {"d", "x", "y"}
            }
            kept["style"] = re.sub(r"font-family:[^;]*;?", "", element.attrib["style"])
            kept["style"] = re.sub(r"font: ([\d.]+px)[^;]*", r"font-size: \1", kept["style"])
            if group.get("id", "").startswith("slot-"):
                kept["data-slot"] = group.attrib["id"].removeprefix("slot-")
            ElementTree.SubElement(page, tag, kept).text = element.text
    text = re.sub(r"(\.\d\d)\d+(?![^<>]*</text)", r"\1", ElementTree.tostring(page, "unicode"))
    for name, light in LIGHT.items():
        text = text.replace(light, themed(name))
    return " ".join(text.split())
