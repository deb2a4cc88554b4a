"""Marks and readouts that come one for each principal direction."""

from collections.abc import Iterator

import numpy as np

from ..._inputs import Array
from ...drawing import Axis, Label, Marks, Panel, Readout, curve, dots, signed
from ...drawing.axes import SIDE
from ...drawing.labels import LINE
from ...solver import gain, parabola

COLOURS = ("first", "second", "third", "fourth", "fifth", "sixth")
SUBSCRIPTS = "₁₂₃₄₅₆"
GAIN = Axis(0, 1, ticks=(0, 0.25, 0.5, 0.75, 1))


def coloured(values: Array) -> Iterator[tuple[str, str, float]]:
    """The subscript, colour and value of each direction that there is a colour for."""
    return zip(SUBSCRIPTS, COLOURS, values.tolist(), strict=False)


def those_drawn(variances: Array) -> str:
    """Words for the directions that are drawn."""
    many = len(variances) > len(COLOURS)
    return f"the {len(COLOURS)} strongest of {len(variances)}" if many else "each direction"


def in_words(variances: Array) -> str:
    return ", ".join(f"λ{i} = {signed(variance)}" for i, _, variance in coloured(variances))


def by_direction(name: str, values: Array) -> dict[str, Readout]:
    return {name + i: Readout(value, colour) for i, colour, value in coloured(values)}


def dot_per_direction(name: str, x: Array | float, y: Array) -> Marks:
    xs = np.broadcast_to(x, y.shape).tolist()
    widths = np.linspace(12, 8 if len(y) < 3 else 5, min(len(y), len(COLOURS))).tolist()
    return {  # of falling size, so that all show where they meet
        name + i: dots((at, height), colour, width)
        for (i, colour, height), at, width in zip(coloured(y), xs, widths, strict=False)
    }


def parabola_panel(title: str, variances: Array, top: float) -> Panel:
    """Each parabola starts from its λ at gain 0, so that is named in the margin, like a tick."""
    y = Axis.up_to(top)
    own = SIDE * variances[: len(COLOURS)] / y.high  # in pixels
    rows = own.copy()
    for j in reversed(range(len(rows) - 1)):  # push each name up, clear of the one below
        rows[j] = max(rows[j], rows[j + 1] + LINE)
    rows -= max(0, rows[0] - SIDE)
    labels: Marks = {}
    for (i, colour, variance), lift in zip(coloured(variances), rows - own, strict=True):
        text = f"λ{i} = {signed(variance)}"
        text = text if len(text) < 7 and not y.ruler.note else f"λ{i}"
        labels[f"λ{i}"] = Label((0, variance), text, colour, "right", (-8, lift))
    free = (tick for tick in y.ruler.ticks if np.abs(SIDE * tick / y.high - rows).min() >= LINE)
    return Panel(title, GAIN, Axis(0, y.high, ticks=tuple(free)), labels, "any gain w")


def parabolas(variances: Array, sigma2: float, top: float) -> Marks:
    marks: Marks = {}
    for i, colour, variance in coloured(variances):
        end = 1.0
        if sigma2 > top:  # where it leaves the panel
            lowest = float(gain(variance, sigma2))
            end = lowest + ((top - sigma2 * lowest) / (variance + sigma2)) ** 0.5
        g = np.linspace(0, end, 33)
        marks[f"parabola{i}"] = curve(g, parabola(g, variance, sigma2), colour)
    return marks
