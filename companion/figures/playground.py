"""What the playground page shows for a reader's points. It runs in the browser, on Pyodide."""

import json
import math

import numpy as np

from .._inputs import Array
from .._numerics.rational import as_typed
from ..beyond.posterior import posterior_mean
from ..beyond.posterior_error import posterior_loss
from ..display.typeset import in_full
from ..drawing import Frame, Panel, Readout, signed
from ..drawing.svg import slots
from ..example import POINTS
from ..problems.worked import worked_answers
from ..simulation import random_stream
from ..solver import solve
from ..spectrum import Spectrum
from ._parts.data import Data
from ._parts.directions import by_direction
from ._parts.plane import cloud, principal_axes, rings, square
from ._parts.rivals import estimated

LIMITS = {"points": 200, "coordinate": 10_000, "sigma2": 1_000_000}
PRESETS = {
    "The four points": POINTS.tolist(),
    "Points on a line": [[-2.4, -1.8], [-0.8, -0.6], [0.8, 0.6], [2.4, 1.8]],
    "Equal eigenvalues": [[2, 0], [0, 2], [-2, 0], [0, -2]],
    "Off-centre cloud": [[4, 4.5], [5.2, 2.9], [2, 0.5], [0.8, 2.1]],
}
START = {"points": POINTS.tolist(), "sigma2": 1, "rank": 2}
DESCRIPTION = (
    "The points with their principal directions and noisy copies of them after the best linear "
    "map; and the same copies after the posterior mean. The fields below list the points."
)
HOME = 4.0  # how far the view reaches, unless the points call for another scale
COPIES = 120  # noisy points drawn

#: The middle of the view, and how far it reaches.
Window = tuple[float, float, float]


def frame(points: Array, sigma2: float, rank: int, window: Window, hurry: bool = False) -> Frame:
    data = Data(points)
    best, (*centre, reach) = solve(data.spectrum, sigma2=sigma2, rank=rank), window
    space = np.maximum(0.1 * reach, 0.85 * reach - np.abs(data.mean - centre))
    lengths = (space / np.maximum(np.abs(data.directions), 1e-9)).min(axis=1)
    sources = np.arange(COPIES) * len(points) // COPIES  # the point that each noisy one copies
    noise = random_stream(5).normal(size=(COPIES, 2))
    noisy, clean = points[sources] + math.sqrt(sigma2) * noise, rings(points)
    linear = best(noisy)
    in_view = linear[np.abs(linear - centre).max(axis=1) < reach]
    first = principal_axes(data.mean, data.directions, lengths) | clean
    second = clean | {"nonlinear": cloud(posterior_mean(points, sigma2=sigma2)(noisy), "rival")}

    free = best if rank == 2 else solve(data.spectrum, sigma2=sigma2)
    loss = Readout("…", "rival")
    if not hurry:
        loss = estimated(posterior_loss(points, sigma2=sigma2), "rival")
    matrix, (x, y) = best.matrix.round(12), data.directions[0]
    return Frame(
        [
            Panel(
                "Best linear map: drag the rings",
                *square(*window),
                first | {"linear": cloud(in_view, "map")},
            ),
            Panel("Posterior mean", *square(*window), second),
        ],
        by_direction("Variance λ", data.variances)
        | by_direction("Gain g", best.gains)
        | {
            "Angle of u₁": Readout(f"{signed(round(math.degrees(math.atan2(y, x)), 2))}°", "first"),
            "M₁₁": Readout(matrix[0, 0]),
            "M₁₂ = M₂₁": Readout(matrix[0, 1]),
            "M₂₂": Readout(matrix[1, 1]),
            "Linear map's loss": Readout(best.loss, "map"),
            "The same at full rank": Readout(free.loss, "map"),
            "Posterior mean's loss": loss,
        },
    )


def view(request: str) -> str:
    """The page's state as JSON in, and the strings to paint and their window as JSON out."""
    state = json.loads(request)
    points, held = np.array(state["points"], float), state.get("held")
    # During a drag the window is held, or the plane would slide away under the pointer.
    window = tuple(held) if held else window_round(points)
    shown = frame(points, state["sigma2"], state["rank"], window, state.get("hurry", False))
    return json.dumps({"slots": [text for (text,) in slots([shown])], "window": window})


def answers(request: str) -> str:
    """The worked answers for the page's state, exact where they can be."""
    state = json.loads(request)
    points = state["points"]
    if len(points) == 1:  # given twice, it has both directions listed
        points = points * 2
    spectrum = Spectrum.from_points(points, exact=True)
    sigma2, rank = as_typed(state["sigma2"]), state["rank"]
    loss = in_full(solve(spectrum, sigma2=sigma2, rank=rank).loss)
    return (
        f"At your rank of {rank}, the loss is {loss}.\n"
        "Below, (c) is at rank 1, and the rest at full rank.\n\n"
        + worked_answers(spectrum, sigma2=sigma2)
    )


def window_round(points: Array) -> Window:
    """It depends on the points alone, so that a link looks the same to everyone."""
    low, high = points.min(axis=0), points.max(axis=0)
    middle, half = (low + high) / 2, float((high - low).max()) / 2
    near = np.abs(middle).max() <= 3 * (half or 1)  # enough to keep the origin in the middle
    extent = float(np.abs(points).max()) if near else 1.3 * half
    if not half or 0.1 * HOME <= extent <= 0.9 * HOME:
        reach = HOME
    else:
        reach = HOME * 2.0 ** math.ceil(math.log2(extent / (0.9 * HOME)))
    x, y = (0, 0) if near else (np.round(4 * middle / reach) * reach / 4).tolist()
    return x, y, reach
