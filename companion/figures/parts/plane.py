"""Panels that show the data's plane, at a fixed scale or through a window that zooms."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from ...example import EXAMPLE, POINTS
from ...inputs import Array, floats
from ...loss import corrupt
from ...spectrum import Spectrum
from .figure import Axis, Panel, signed
from .marks import Colour, Label, Marks, Stroke, dots, links

#: The example in floats, which are quicker to draw from than Fractions.
VARIANCES, DIRECTIONS = floats(EXAMPLE.eigenvalues), floats(EXAMPLE.eigenvectors).T
DATA = Spectrum(VARIANCES, DIRECTIONS.T, np.zeros(2))
COLOURS: tuple[Colour, Colour] = ("first", "second")
SUBSCRIPTS = "₁₂"
REACH = 5.0  # from the centre to the edge of a panel that shows noisy points


def plane(title: str, reach: float, fixed: Marks | None = None) -> Panel:
    step = 2 if reach > 3.5 else 1
    last = int(reach - 0.01) // step * step
    axis = Axis(-reach, reach, range(-last, last + 1, step))
    return Panel(title, axis, axis, fixed=fixed or {})


def zooming_plane(title: str) -> Panel:
    """A panel whose marks pass through `Window.show`."""
    return Panel(title, Axis(-1, 1), Axis(-1, 1))


@dataclass(frozen=True)
class Window:
    """A square of the plane: its half-width, and its centre."""

    reach: float
    centre: tuple[float, float] = (0, 0)

    def show(self, marks: Marks) -> Marks:
        """The marks scaled into a `zooming_plane`, over a grid that tells the scale."""
        placed: Marks = {
            name: replace(mark, points=(np.asarray(mark.points) - self.centre) / self.reach)
            for name, mark in marks.items()
        }
        return _grid(self) | placed


@lru_cache(maxsize=1)
def _grid(window: Window) -> Marks:
    power = 10.0 ** math.floor(math.log10(0.65 * window.reach))
    step = power * max(m for m in (1, 2, 4, 5) if m * power <= 0.65 * window.reach + 1e-9 * power)
    centre = np.array(window.centre)
    ticks = (np.round(centre / step) + np.array([[-1], [0], [1]])) * step
    xs, ys = ((ticks - centre) / window.reach).T
    starts = [(x, -1) for x in xs] + [(-1, y) for y in ys]
    ends = [(x, 1) for x in xs] + [(1, y) for y in ys]
    grid: Marks = {"grid": links(starts, ends, "grid", width=1)}
    for i, (x, y) in enumerate(ticks):
        grid[f"x{i}"] = Label((xs[i], -1), signed(x), align="center", nudge=(0, -16))
        grid[f"y{i}"] = Label((-1, ys[i]), signed(y), align="right", nudge=(-5, -4))
    return grid


def principal_axes(length: float) -> Marks:
    marks: Marks = {}
    for u, colour, i in zip(DIRECTIONS, COLOURS, SUBSCRIPTS, strict=True):
        marks[f"axis{i}"] = links([-length * u], [length * u], colour, width=1.2, dashed=True)
        marks[f"u{i}"] = Label(length * u, f"u{i}", colour, "center", (11 * u[0], 11 * u[1] - 3))
    return marks


@cache
def _unit_noise() -> tuple[Array, Array]:
    clean, noisy = corrupt(POINTS, sigma2=1, draws=100, seed=5)
    return clean, noisy - clean


def noisy_cloud(sigma2: float) -> Array:
    """Noisy copies of the four points. The draws stay the same, and stretch with σ."""
    clean, noise = _unit_noise()
    return clean + math.sqrt(sigma2) * noise


def window_round(points: Array) -> Window:
    return Window(max(REACH, 1.06 * float(np.abs(points).max())))


def cloud(points: Array, colour: Colour) -> Stroke:
    return dots(points, colour, 4.5, opacity=0.75)


def zooming_rings() -> Stroke:
    """`clean_points` for a window: these shrink as it zooms out, and so never collide."""
    return Stroke(POINTS[:, None] + 0.22 * circle(12), "ink", 1.6)


def circle(sides: int) -> Array:
    turns = np.linspace(0, math.tau, sides + 1)
    return np.stack([np.cos(turns), np.sin(turns)], axis=1)


def clean_points(points: Array = POINTS) -> Marks:
    """Rings, so that whatever lands on a clean point still shows."""
    return {"clean": dots(points, "ink", 13), "inside": dots(points, "paper", 9)}
