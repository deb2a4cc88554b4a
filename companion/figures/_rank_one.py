from functools import cache

import numpy as np

from .._inputs import Array
from ..drawing import (
    Axis,
    Figure,
    Frame,
    Label,
    Marks,
    Panel,
    Readout,
    Slider,
    Stroke,
    dots,
    links,
)
from ..drawing.marks import pairs
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.directions import in_words
from ._parts.noise import noise_slider
from ._parts.plane import plane, principal_axes, reach_for, rings

MARKED = (-90, -45, 0, 45, 90)
ANGLE = Slider("angle", "Angle θ from u₁", tuple(range(-90, 91, 5)), 0, MARKED, (-90, 90), "°")
MOST_DRAWN = 12  # points, since there are thousands of frames


@of_data
def rank_one(data: Data) -> Figure:
    """Turn the line that a bottleneck keeps, in the plane. Its second slider is `angle`."""
    data.require_plane()
    mean, points, reach = data.mean, data.some(MOST_DRAWN), reach_for(data, 1.35)
    fixed = principal_axes(mean, data.directions, 0.8 * reach) | rings(points)
    kept = plane("The line that is kept", mean, reach, fixed)
    names: Marks = {
        "u₁": Label((0, 0), "u₁", "first", "center", (0, 10)),
        "u₂": Label((90, 0), "u₂", "second", "right", (-4, 10)),
        "−u₂": Label((-90, 0), "−u₂", "second", "left", (4, 10)),
    }
    y = Axis.up_to(1.04 * data.variances.sum())
    chart = Panel(
        "Least loss on that line",
        Axis(-90, 90, ticks=MARKED),
        y,
        names,
        "angle θ from u₁, in degrees",
    )

    @cache
    def line(angle: float) -> Stroke:
        end = 0.74 * reach * _turned([angle]) @ data.directions
        return links(mean - end, mean + end, "other")

    @cache
    def sweep(sigma2: float, angles: tuple[float, ...]) -> tuple[Array, Array]:
        """For each angle: the loss, and each point's move. The map denoises, then projects."""
        best, turned = solve(data.spectrum, sigma2=sigma2), _turned(angles)
        # A line keeps its share of each direction, and loses the rest of that direction's variance.
        losses = turned**2 @ best.losses + turned[:, ::-1] ** 2 @ data.variances
        lines = turned @ data.directions
        images = mean + (lines @ (best(points) - mean).T)[..., None] * lines[:, None]
        return pairs(angles, losses), np.stack(np.broadcast_arrays(points, images), axis=2)

    @cache
    def at_noise(sigma2: float) -> tuple[Panel, dict[str, Readout]]:
        losses = sweep(sigma2, ANGLE.stops)[0]
        ends = {
            "Keeping u₁": Readout(losses[ANGLE.stops.index(0), 1], "first"),
            "Keeping u₂": Readout(losses[-1, 1], "second"),
        }
        return chart.plus({"losses": Stroke(losses[None], "other")}), ends

    def draw(sigma2: float, angle: float) -> Frame:
        angles = ANGLE.stops if angle in ANGLE.stops else (angle,)
        losses, moves = sweep(sigma2, angles)
        panel, ends = at_noise(sigma2)
        i = angles.index(angle)
        moving: Marks = {
            "line": line(angle),
            "moves": Stroke(moves[i], "muted", 1),
            "images": Stroke(moves[i, :, 1:], "other", 9),
        }
        return Frame(
            [kept.plus(moving), panel.plus({"loss": dots(losses[i], "other")})],
            {"Loss at this angle": Readout(losses[i, 1], "other")} | ends,
        )

    return Figure(
        "First, the line that a rank-one map keeps, and where the map sends the points on it. "
        "Second, the loss against the line's angle. No line does better than the strongest "
        f"direction, or worse than the weakest: {in_words(data.variances)}.",
        (noise_slider(data.variances), ANGLE),
        draw,
    )


def _turned(angles: tuple[float, ...] | list[float]) -> Array:
    """cos θ and sin θ, both as sines so that a right angle gives exactly 0."""
    return np.sin(np.radians(pairs(90 - np.abs(angles), angles)))
