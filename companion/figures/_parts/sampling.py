"""Run the sampler with the linear map and with the posterior mean, from the same noise."""

import math
from collections.abc import Callable

import numpy as np

from ..._inputs import Array
from ...drawing import Slider
from ...posterior import posterior_mean
from ...sampler import sample
from ...simulation import random_stream
from ...solver import solve
from ...spectrum import Spectrum

STEPS = 200
STEP = Slider(
    "step",
    "Steps down the noise",
    tuple(range(0, STEPS + 1, 4)),
    STEPS,
    (0, 100, STEPS),
    (0, STEPS),
    whole=True,
)


def both_samplers(
    spectrum: Spectrum, points: Array, linear: int, nonlinear: int
) -> tuple[Array, Array, Array]:
    """The noise variance at each step, and the paths of so many samples under each denoiser."""
    levels = (float(spectrum.eigenvalues[0]) or 1) * np.geomspace(50, 5e-4, STEPS + 1) ** 2
    noise = random_stream(0).normal(size=(linear, spectrum.dimension))
    start = spectrum.mean.astype(float) + math.sqrt(levels[0]) * noise
    return (
        levels,
        sample(lambda s: solve(spectrum, sigma2=s), start, sigma2=levels),
        sample(lambda s: posterior_mean(points, sigma2=s), start[:nonlinear], sigma2=levels),
    )


def nearest_of(points: Array) -> Callable[[Array], tuple[Array, float]]:
    """A function from samples to the point nearest each, and the average distance to it."""
    without_noise = posterior_mean(points, sigma2=0)

    def nearest(samples: Array) -> tuple[Array, float]:
        matches = without_noise(samples)
        return matches, float(np.linalg.norm(samples - matches, axis=1).mean())

    return nearest
