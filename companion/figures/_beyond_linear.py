import math

import numpy as np

from ..beyond.posterior import posterior_mean
from ..beyond.posterior_error import posterior_loss
from ..drawing import Figure, Frame, Marks, Stroke, arrows, circle
from ..drawing.marks import pairs
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.plane import CROSS, MOST_DRAWN, MOST_RINGS, cloud, noisy_cloud, plane, reach_for, rings
from ._parts.rivals import gap_readouts, rivals_slider

SHARE = 0.25  # of each step that its arrow shows, or the arrows would bury one another


@of_data
def beyond_linear(data: Data) -> Figure:
    """The score of the points' own noisy density, and noisy points after each denoiser."""
    data.require_plane()
    mean, reach, noisy_at = data.mean, reach_for(data, 1.8), noisy_cloud(data)
    clean, centres = rings(data.some(MOST_DRAWN)), data.some(MOST_RINGS)
    lines = reach * np.linspace(-0.9, 0.9, 8)
    grid = mean + pairs(lines[:, None], lines).reshape(-1, 2)

    def bells(radius: float) -> Stroke:
        discs = (centres[:, None] + radius * circle(24)).clip(mean - reach, mean + reach)
        return Stroke(discs, "muted", 0, opacity=0.15, filled=True)

    def draw(sigma2: float) -> Frame:
        noisy, best = noisy_at(sigma2), solve(data.spectrum, sigma2=sigma2)
        denoise, sigma = posterior_mean(data.points, sigma2=sigma2), math.sqrt(sigma2)
        tips = grid + SHARE * (denoise(grid) - grid)  # the whole step is σ² times the score
        field: Marks = {
            "wide bells": bells(2 * sigma),
            "narrow bells": bells(sigma),
            "arrows": arrows(grid, tips, "rival", head=0.045 * reach, width=1.2),
        }
        clouds: Marks = {
            "linear": cloud(best(noisy), "map"),
            "nonlinear": Stroke(denoise(noisy)[:, None] + reach / 42 * CROSS, "rival", 1.3),
        }
        return Frame(
            [
                plane("The bells, and their score", mean, reach, field | clean),
                plane("Dots: linear. Crosses: posterior", mean, reach, clean | clouds),
            ],
            gap_readouts(float(best.loss), posterior_loss(data.points, sigma2=sigma2)),
        )

    return Figure(
        "First, a bell of noise round each clean point, with arrows of the score, which bend "
        "toward the nearest bell. Second, the same noisy points after each denoiser. The linear "
        "map leaves a shrunken cloud, and the posterior mean gathers them at the clean points.",
        (rivals_slider(data),),
        draw,
    )
