"""The best linear map beside the best denoiser of any kind."""

from ..example import POINTS
from ..posterior import posterior_mean
from ..solver import solve
from .parts.data import DATA
from .parts.figure import Figure, Frame
from .parts.noise import NOISE
from .parts.plane import REACH, clean_points, cloud, noisy_cloud, plane
from .parts.readouts import gap_readouts


def beyond_linear() -> Figure:
    def frame(sigma2: float) -> Frame:
        noisy = noisy_cloud(sigma2)
        return Frame(
            [
                {"denoised": cloud(solve(DATA, sigma2=sigma2)(noisy), "map")},
                {"denoised": cloud(posterior_mean(POINTS, sigma2=sigma2)(noisy), "rival")},
            ],
            gap_readouts(sigma2),
        )

    return Figure(
        "The same noisy points after two denoisers. The linear map leaves a shrunken cloud. The "
        "posterior mean moves them into the rectangle of the four points, most near its corners.",
        [
            plane("Best linear map", REACH - 1, clean_points()),
            plane("Posterior mean", REACH - 1, clean_points()),
        ],
        [NOISE],
        frame,
    )
