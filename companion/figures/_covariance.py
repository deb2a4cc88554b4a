import numpy as np

from ..drawing import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    Readout,
    Slider,
    Stroke,
    circle,
    curve,
    dots,
    links,
)
from ._parts.data import Data, of_data
from ._parts.plane import MOST_RINGS, plane, principal_axes, reach_for, rings

ANGLES = tuple(range(0, 181, 3))
ANGLE = Slider("angle", "Angle of the line", ANGLES, 0, (0, 90, 180), (0, 180), "°")


@of_data
def covariance(data: Data) -> Figure:
    """Turn a line through the points, by `angle`, and see the variance of their shadows on it."""
    data.require_plane()
    mean, points, reach = data.mean, data.some(MOST_RINGS), reach_for(data, 1.5)
    ellipse = mean + circle(48) * np.sqrt(data.variances) @ data.directions
    fixed: Marks = {"ellipse": Stroke(ellipse[None], "muted", 0, opacity=0.2, filled=True)}
    fixed |= principal_axes(mean, data.directions, 0.8 * reach) | rings(points)

    def along(angle: float) -> tuple[np.ndarray, float]:
        v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        return v, float(data.variances @ (data.directions @ v) ** 2)  # vᵀSv

    variances: Marks = {"variances": curve(ANGLES, [along(angle)[1] for angle in ANGLES], "ink")}
    x, y = Axis(0, 180, ticks=(0, 45, 90, 135, 180)), Axis.up_to(1.1 * data.variances[0])
    chart = Panel("Variance of the shadows", x, y, variances, "angle of the line, in degrees")

    def draw(angle: float) -> Frame:
        v, variance = along(angle)
        shadows = mean + np.outer((points - mean) @ v, v)
        moving: Marks = {
            "line": links([mean - 0.72 * reach * v], [mean + 0.72 * reach * v], "ink", width=1),
            "drops": links(points, shadows, "muted", width=1),
            "shadows": dots(shadows, "ink", 7),
        }
        return Frame(
            [
                plane("The points, and their shadows", mean, reach, fixed | moving),
                chart.plus({"variance": dots((angle, variance), "ink")}),
            ],
            {"Variance along the line": Readout(variance)},
        )

    return Figure(
        "First, the points round an ellipse that stands for their covariance, and their shadows on "
        "a line. Second, the variance of the shadows against the line's angle. It is greatest "
        "along the ellipse's long axis, and least along its short one.",
        (ANGLE,),
        draw,
    )
