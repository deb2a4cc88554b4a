import numpy as np

from ..drawing import Figure, Frame, Marks, Readout, outline
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.directions import by_direction, in_words
from ._parts.noise import noise_slider
from ._parts.plane import (
    MOST_DRAWN,
    cloud,
    noisy_cloud,
    plane,
    principal_axes,
    reach_for,
    rings,
    zooming_rings,
)


@of_data
def shrinkage(data: Data) -> Figure:
    """Noisy points in the plane, and the same points after the best linear map."""
    data.require_plane()
    reach, noisy_at = reach_for(data, 2.2), noisy_cloud(data)
    edges = data.mean + 0.999 * reach * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
    before: Marks = {
        "other panel": outline(edges, "muted", width=1, dashed=True),
        "clean": zooming_rings(data),
    }
    after = principal_axes(data.mean, data.directions, 0.8 * reach) | rings(data.some(MOST_DRAWN))

    def draw(sigma2: float) -> Frame:
        best, noisy = solve(data.spectrum, sigma2=sigma2), noisy_at(sigma2)
        denoised = cloud(best(noisy), "map")
        return Frame(
            [
                plane(
                    "Before: noisy points",
                    data.mean,
                    reach,
                    before | {"noisy": cloud(noisy, "muted")},
                ),
                plane(
                    "After: the best linear map", data.mean, reach, after | {"denoised": denoised}
                ),
            ],
            by_direction("Gain g", best.gains) | {"Loss": Readout(best.loss, "map")},
        )

    return Figure(
        "Noisy copies of the points, and beside them the same copies after the best linear map. "
        "The map pulls them toward the mean, harder where the data varies less: "
        f"{in_words(data.variances)}.",
        (noise_slider(data.variances),),
        draw,
    )
