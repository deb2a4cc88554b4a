"""What the playground page shows for a reader's points. It runs in the browser, on Pyodide."""

import json
import math
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from .answers import worked_answers
from .example import POINTS
from .figures.parts.figure import Figure, Frame, Readout, signed
from .figures.parts.marks import Label, Marks, links
from .figures.parts.plane import COLOURS, SUBSCRIPTS, Window, clean_points, cloud, zooming_plane
from .figures.parts.readouts import by_direction, gain_readouts
from .inputs import Array
from .posterior import posterior_mean
from .solver import solve
from .spectrum import Spectrum

LIMITS = {"points": 200, "coordinate": 10_000, "sigma2": 1_000_000}
PRESETS = {
    "The four points": POINTS.tolist(),
    "Points on a line": [[-2.4, -1.8], [-0.8, -0.6], [0.8, 0.6], [2.4, 1.8]],
    "Equal eigenvalues": [[2, 0], [0, 2], [-2, 0], [0, -2]],
    "Off-centre cloud": [[4, 4.5], [5.2, 2.9], [2, 0.5], [0.8, 2.1]],
}
START = {"points": POINTS.tolist(), "sigma2": 1, "rank": 2}
HOME = Window(4)
PAIRS = 2**13  # noisy-to-clean distances that there is time for during a drag
FEWEST_COPIES = 32  # of each point, for an estimate of the loss


def frame(
    points: Any, sigma2: float, rank: int, window: Window = HOME, hurry: bool = False
) -> Frame:
    clean = np.array(points, dtype=float)
    spectrum = Spectrum.from_points(_at_least_two(clean))
    best, posterior = (
        solve(spectrum, sigma2=sigma2, rank=rank),
        posterior_mean(clean, sigma2=sigma2),
    )

    directions: Marks = {}
    for u, colour, i in zip(spectrum.eigenvectors.T, COLOURS, SUBSCRIPTS, strict=True):
        room = 0.94 * window.reach - np.abs(spectrum.mean - window.centre)
        reach = u * max(0, (room / np.maximum(np.abs(u), 1e-9)).min())
        tail, tip = spectrum.mean - 0.9 * reach, spectrum.mean + 0.9 * reach
        directions[f"axis{i}"] = links([tail], [tip], colour, width=1.2, dashed=True)
        directions[f"u{i}"] = Label(tip, f"u{i}", colour, "center", (11 * u[0], 11 * u[1] - 3))

    def in_view(estimates: Array) -> Array:
        return estimates[np.abs(estimates - window.centre).max(axis=1) < window.reach]

    _, shown = _noisy_copies(clean, sigma2, 1 + 120 // len(clean))
    angle = math.degrees(math.atan2(*spectrum.eigenvectors[::-1, 0]))
    rings = clean_points(clean)
    matrix = best.matrix.round(12)
    return Frame(
        [
            window.show(directions | rings | {"linear": cloud(in_view(best(shown)), "map")}),
            window.show(rings | {"nonlinear": cloud(in_view(posterior(shown)), "rival")}),
        ],
        by_direction("Variance λ", spectrum.eigenvalues)
        | gain_readouts(best)
        | {
            "Angle of u₁": Readout(f"{signed(round(angle, 2))}°", "first"),
            "M₁₁": Readout(matrix[0, 0]),
            "M₁₂ = M₂₁": Readout(matrix[0, 1]),
            "M₂₂": Readout(matrix[1, 1]),
            "Linear map's loss": Readout(best.loss, "map"),
            "Posterior mean's loss": Readout(_posterior_loss(clean, sigma2, hurry), "rival"),
        },
    )


FIGURE = Figure(
    "The points with their principal directions and noisy copies of them after the best linear "
    "map; and the same copies after the posterior mean. The fields below list the points.",
    [zooming_plane("Best linear map: drag the rings"), zooming_plane("Posterior mean")],
    [],
    frame,
)


def view(request: str) -> str:
    """The page's state as JSON in, and the frame to paint and its window as JSON out."""
    state = json.loads(request)
    kept = state.get("window", vars(HOME))
    window = Window(kept["reach"], tuple(kept["centre"]))
    dragging = state.get("dragging", False)
    if not dragging:  # or the plane would slide away under the pointer
        window = _fitting(np.array(state["points"]), window)
    slots = FIGURE.encode(frame(state["points"], state["sigma2"], state["rank"], window, dragging))
    return json.dumps({"slots": slots, "window": vars(window)})


def answers(request: str) -> str:
    """The worked answers for the page's state, exact where they can be."""
    state = json.loads(request)
    points = np.array([[_as_typed(x) for x in point] for point in state["points"]])
    spectrum = Spectrum.from_points(_at_least_two(points))
    return worked_answers(spectrum, sigma2=_as_typed(state["sigma2"]))


def _posterior_loss(points: Array, sigma2: float, hurry: bool) -> str:
    """An estimate, to the digits that can be trusted. For many points it waits out a drag."""
    copies = min(512, PAIRS // len(points) ** 2)
    if hurry and copies < FEWEST_COPIES:
        return "…"
    clean, noisy = _noisy_copies(points, sigma2, max(FEWEST_COPIES, copies))
    loss = ((posterior_mean(points, sigma2=sigma2)(noisy) - clean) ** 2).sum(axis=1).mean()
    return f"≈ {signed(float(f'{loss.round(9):.2g}'))}"


def _as_typed(value: float) -> Fraction:
    """The fraction that the reader meant: 11/5 for 2.2, and 1/3 for the float nearest it."""
    simple = Fraction(value).limit_denominator(1_000_000)
    return simple if float(simple) == value else Fraction(repr(value))


def _at_least_two(points: Array) -> Array:
    """One point lists one direction; the same point twice is the same data, and lists both."""
    return points if len(points) > 1 else points.repeat(2, axis=0)


def _fitting(points: Array, window: Window) -> Window:
    """The same window if it still suits the points, otherwise one round them."""
    extent = np.abs(points - window.centre).max() / window.reach
    if extent < 0.9 and (extent > 0.2 or window == HOME):
        return window
    middle, half = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0).max() / 2
    if np.abs(middle).max() < half + HOME.reach:  # near enough to keep the origin in the middle
        return Window(max(HOME.reach, 1.4 * float(np.abs(points).max())))
    return Window(max(HOME.reach, 1.6 * float(half)), tuple(middle.tolist()))


def _noisy_copies(points: Array, sigma2: float, copies: int) -> tuple[Array, Array]:
    clean = points.repeat(copies, axis=0)
    return clean, clean + math.sqrt(sigma2) * _even_noise(len(points), copies)


@cache
def _even_noise(points: int, copies: int) -> Array:
    """Gaussian noise laid out as a sunflower, which averages far better than random draws."""
    index = np.arange(points * copies).reshape(copies, points).T.ravel()
    radius = np.sqrt(-2 * np.log((index + 0.5) / len(index)))
    turns = index // points * (3 - math.sqrt(5)) / 2 + index % points * math.sqrt(2)
    return radius[:, None] * np.stack([np.cos(math.tau * turns), np.sin(math.tau * turns)], axis=1)
