"""Run the sampler with the linear map and with the posterior mean, from the same noise."""

import math

import numpy as np

from ..._inputs import Array, floats
from ...beyond.posterior import posterior_mean
from ...beyond.sampler import sample
from ...drawing import Slider
from ...simulation import random_stream
from ...solver import solve
from ...spectrum import Spectrum

STEPS = 200  # for up to ten decades of σ


class Samplers:
    """So many samples under the `linear` map, and the first few of them under the `nonlinear`.

    Their paths are kept as coordinates along the principal directions, which are few even for
    large images. Across those directions both denoisers answer 0, so the noise only fades.
    """

    def __init__(self, spectrum: Spectrum, points: Array, linear: int, nonlinear: int) -> None:
        variances = floats(spectrum.eigenvalues)
        self._mean, self._directions = floats(spectrum.mean), floats(spectrum.eigenvectors)
        self._nearest = posterior_mean(points, sigma2=0)

        # From noise that drowns the strongest direction, to noise that the weakest drowns.
        spreads = np.sqrt(variances[variances > 0]).tolist() or [1]
        first, last = 50 * spreads[0], min(5e-4 * spreads[0], spreads[-1] / 20)
        steps = STEPS * math.ceil(math.log10(first / last) / 10)
        self.levels = np.geomspace(first, last, steps + 1) ** 2
        stops, marked = tuple(range(0, steps + 1, steps // 50)), (0, steps // 2, steps)
        self.slider = Slider(
            "step", "Steps down the noise", stops, steps, marked, (0, steps), whole=True
        )

        noise = random_stream(0).normal(size=(linear, spectrum.dimension))
        along = noise @ self._directions
        self._across = noise - along @ self._directions.T
        axes, clean = Spectrum(variances), (points - self._mean) @ self._directions
        self.linear = sample(lambda s: solve(axes, sigma2=s), first * along, sigma2=self.levels)
        self.nonlinear = sample(
            lambda s: posterior_mean(clean, sigma2=s), first * along[:nonlinear], sigma2=self.levels
        )

    def points(self, path: Array, step: int) -> Array:
        """The samples of one path at one step, in the data's own coordinates."""
        faded = math.sqrt(self.levels[step]) * self._across[: path.shape[1]]
        return self._mean + path[step] @ self._directions.T + faded

    def matches(self, samples: Array) -> tuple[Array, float]:
        """The clean point nearest each sample, and the average distance to it."""
        nearest = self._nearest(samples)
        return nearest, float(np.linalg.norm(samples - nearest, axis=1).mean())
