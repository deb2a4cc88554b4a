import math

import numpy as np

from .._inputs import Array
from ..beyond.posterior import noisy_log_density
from ..drawing import Axis, Figure, Frame, Marks, Panel, Readout, Stroke, curve
from ..drawing.marks import pairs
from ._parts.data import Data, of_data
from ._parts.noise import above_zero, noise_slider
from ._parts.plane import MOST_RINGS, reach_for, rings


@of_data
def bells(data: Data) -> Figure:
    """The Gaussian density of the noise, and that of the noisy points along u₁."""
    along = (data.points - data.mean) @ data.directions[:1].T
    drawn = (data.some(MOST_RINGS) - data.mean) @ data.directions[0]

    def draw(sigma2: float) -> Frame:
        sigma = math.sqrt(sigma2)

        def density(centres: Array, x: Array) -> Array:
            return np.exp(noisy_log_density(centres, sigma2=sigma2)(x[:, None]))

        reach = max(reach_for(data, 2.5), 3.5 * sigma)
        # Evenly spread, and closer together under each bell, which may be narrow.
        near = np.append(0, drawn.round(9))[:, None] + sigma * np.linspace(-3.5, 3.5, 15)
        x = np.unique(np.append(np.linspace(-reach, reach, 61), near).clip(-reach, reach))
        origin, within = np.zeros((1, 1)), sigma * np.linspace(-1, 1, 13)
        bell, mixture = density(origin, x), density(along, x)
        area = np.vstack([(-sigma, 0), pairs(within, density(origin, within)), (sigma, 0)])
        noise: Marks = {
            "area": Stroke(area[None], "muted", 0, opacity=0.25, filled=True),
            "bell": curve(x, bell, "muted"),
        }
        noisy: Marks = {"mixture": curve(x, mixture, "ink")} | rings(pairs(drawn, 0))
        axes = Axis(-reach, reach), Axis.up_to(1.05 * bell.max())
        return Frame(
            [
                Panel("Density of the noise", *axes, noise, "noise"),
                Panel("Density of a noisy point", *axes, noisy, "place along u₁"),
            ],
            {"Standard deviation σ": Readout(sigma), "Height of the bell": Readout(bell.max())},
        )

    return Figure(
        "First, the bell of Gaussian noise, shaded out to a standard deviation on either side. "
        "Second, the density of noisy points along the strongest direction, which is an average "
        "of such bells, with one on each clean point.",
        (above_zero(noise_slider(data.variances)),),
        draw,
    )
