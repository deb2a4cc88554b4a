"""The opening figure: noisy points, and the same points denoised."""

import numpy as np

from ..solver import solve
from .parts.data import DATA
from .parts.figure import Figure, Frame, Readout
from .parts.marks import Marks, outline
from .parts.noise import NOISE
from .parts.plane import REACH, clean_points, cloud, noisy_cloud, plane, principal_axes
from .parts.readouts import gain_readouts
from .parts.window import window_round, zooming_plane, zooming_rings


def shrinkage() -> Figure:
    square = REACH * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])

    def frame(sigma2: float) -> Frame:
        best, noisy = solve(DATA, sigma2=sigma2), noisy_cloud(sigma2)
        before: Marks = {
            "other panel": outline(square, "muted", width=1, dashed=True),
            "clean": zooming_rings(),
            "noisy": cloud(noisy, "muted"),
        }
        return Frame(
            [window_round(noisy).show(before), {"denoised": cloud(best(noisy), "map")}],
            gain_readouts(best) | {"Loss": Readout(best.loss, "map")},
        )

    return Figure(
        "Noisy copies of four points, and beside them the same copies after the best linear map. "
        "The map pulls them toward the centre, harder along the second principal direction.",
        [
            zooming_plane("Before: noisy points"),
            plane("After: the best linear map", REACH, principal_axes(4.9) | clean_points()),
        ],
        [NOISE],
        frame,
    )
