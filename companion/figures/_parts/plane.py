"""The data's plane as a panel, and what is drawn in it."""

import math
from collections.abc import Callable

import numpy as np

from ..._inputs import Array
from ...drawing import Axis, Colour, Label, Marks, Panel, Stroke, circle, dots, links
from ...simulation import corrupt
from .data import Data
from .directions import COLOURS, SUBSCRIPTS

MOST_DRAWN = 100  # points in a cloud
MOST_RINGS = 30
CROSS = np.array([(-1, 0), (1, 0), (0, 0), (0, -1), (0, 1)])  # a plus sign, in one stroke


def plane(title: str, centre: Array, reach: float, marks: Marks) -> Panel:
    """A square that reaches this far from the centre, or further if its strokes need it."""
    strokes = [m.points.reshape(-1, 2) for m in marks.values() if isinstance(m, Stroke)]
    extent = float(np.abs(np.concatenate(strokes) - centre).max()) if strokes else 0
    reach = reach if extent <= reach else 1.06 * extent
    x, y = centre.tolist()
    return Panel(title, *square(x, y, reach), marks)


def square(x: float, y: float, reach: float) -> tuple[Axis, Axis]:
    reach = max(reach, 1e-12 * max(abs(x), abs(y))) or 1  # floats must tell the edges apart
    return Axis(x - reach, x + reach), Axis(y - reach, y + reach)


def reach_for(data: Data, deviations: float) -> float:
    """A reach of so many times the data's spread, or more if the points need it."""
    furthest = np.linalg.norm(data.points - data.mean, axis=1).max()
    return max(deviations * math.sqrt(data.variances.sum()), 1.15 * float(furthest)) or deviations


def principal_axes(mean: Array, directions: Array, lengths: Array | float) -> Marks:
    """A labelled line through the mean along each direction, reaching `lengths` either way."""
    marks: Marks = {}
    reaches = np.reshape(lengths, (-1, 1)) * directions
    for u, reach, colour, i in zip(directions, reaches, COLOURS, SUBSCRIPTS, strict=False):
        marks[f"axis{i}"] = links([mean - reach], [mean + reach], colour, width=1.2, dashed=True)
        marks[f"u{i}"] = Label(mean + reach, f"u{i}", colour, nudge=(12 * u[0], 12 * u[1]))
    return marks


def noisy_cloud(data: Data) -> Callable[[float], Array]:
    """σ² ↦ noisy copies of the points. The draws stay the same, and stretch with σ."""
    clean, _ = corrupt(data.some(MOST_DRAWN), sigma2=0, draws=MOST_DRAWN)
    _, noise = corrupt(np.zeros((1, 2)), sigma2=1, draws=MOST_DRAWN, seed=5)
    return lambda sigma2: clean + math.sqrt(sigma2) * noise


def cloud(points: Array, colour: Colour) -> Stroke:
    return dots(points, colour, 4.5, opacity=0.75)


def rings(points: Array) -> Marks:
    """The clean points, hollow so that whatever lands on one still shows."""
    width = 13 if len(points) <= MOST_RINGS else 7
    return {"clean": dots(points, "ink", width), "inside": dots(points, "paper", 0.7 * width)}


def zooming_rings(data: Data) -> Stroke:
    """`rings` for a panel that zooms out: these shrink with it, and so do not merge."""
    points = data.some(MOST_DRAWN)
    if len(points) > MOST_RINGS:
        return dots(points, "ink", 3.5)
    return Stroke(points[:, None] + reach_for(data, 1) / 11.5 * circle(12), "ink", 1.6)
