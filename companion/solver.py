"""The best linear denoiser, M = S(S + σ²I)⁻¹, one principal direction at a time."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, Number, alike, with_noise
from .spectrum import Spectrum, require_spectrum
from .typeset import MAX_SHOWN, equations, plain


def parabola(gain: Any, variance: Any, sigma2: Any) -> Any:
    """(1 − g)²λ + σ²g²: the loss in a direction of variance λ that is scaled by g."""
    return (1 - gain) ** 2 * variance + sigma2 * gain**2


def gain(variance: Any, sigma2: Any) -> Any:
    """g = λ/(λ + σ²), where the parabola is lowest, for λ > 0."""
    return variance / (variance + sigma2)


def loss_left(variance: Any, sigma2: Any) -> Any:
    """λσ²/(λ + σ²), its height there, arranged so that no product can overflow."""
    low, high = np.minimum(variance, sigma2), np.maximum(variance, sigma2)
    return low / (1 + low / high)


@dataclass(frozen=True, eq=False, repr=False)
class Denoiser:
    """What `solve` returns. Call it on one noisy point, or on rows of them.

    It shrinks toward the mean: the estimate is mean + M(noisy − mean).

    >>> from companion import EXAMPLE
    >>> solve(EXAMPLE, sigma2=4)([1, 2]).tolist()
    [Fraction(17, 25), Fraction(19, 25)]
    """

    spectrum: Spectrum
    sigma2: Number
    #: The gain gᵢ on each of the spectrum's directions.
    gains: Array
    #: The loss left in each direction.
    losses: Array

    @property
    def loss(self) -> Number:
        """E‖Mx̃ − x‖², summed over the coordinates of a point."""
        return self.losses.sum(keepdims=True).item()

    @cached_property
    def matrix(self) -> Array:
        """M = Σ gᵢuᵢuᵢᵀ, of shape (d, d)."""
        matrix = self.spectrum.matrix_with(self.gains)
        matrix.flags.writeable = False
        return matrix

    def __call__(self, noisy: Any) -> Array:
        dimension, kept = self.spectrum.dimension, np.count_nonzero(self.gains)
        points, mean, gains, vectors = alike(
            inputs.points_in(dimension, "noisy", noisy),
            self.spectrum.mean,
            self.gains[:kept],
            self.spectrum.eigenvectors[:, :kept],
        )
        if points.size > dimension**2 and 2 * kept > dimension:  # M is then the cheaper route
            points, matrix = alike(points, self.matrix)
            estimate = points @ matrix
        else:
            estimate = (points @ vectors * gains) @ vectors.T
        estimate += mean - (mean @ vectors * gains) @ vectors.T
        return estimate

    def __repr__(self) -> str:
        return (
            f"Denoiser(sigma2={plain(self.sigma2)}, gains={plain(self.gains)}, "
            f"loss={plain(self.loss)})"
        )

    def _repr_latex_(self) -> str:
        matrix = {"M": self.matrix} if self.spectrum.dimension <= MAX_SHOWN else {}
        return equations(
            {r"\sigma^2": self.sigma2, "g": self.gains, **matrix, "L": self.loss}
        ).latex


def solve(spectrum: Spectrum, *, sigma2: Any, rank: int | None = None) -> Denoiser:
    """The linear map that best removes noise of variance σ², with gains gᵢ = λᵢ/(λᵢ + σ²).

    Args:
        spectrum: the data's eigenvalues and eigenvectors.
        sigma2: the noise variance, from 0 to `math.inf`. The ends give the limits, so a
            direction with λ = 0 has gain 0 even at σ² = 0.
        rank: keep at most this many directions, the strongest. If eigenvalues tie at the cut,
            other maps have the same loss.

    >>> from companion import EXAMPLE
    >>> solve(EXAMPLE, sigma2=1)
    Denoiser(sigma2=1, gains=(4/5, 1/2), loss=13/10)
    >>> solve(EXAMPLE, sigma2=1, rank=1).loss
    Fraction(9, 5)
    """
    kept = _directions_kept(spectrum, rank)
    noise, (variances,) = with_noise(inputs.noise_variance(sigma2), spectrum.eigenvalues)
    gains, losses = 0 * variances, variances.copy()  # a dropped direction loses all its variance
    if noise < math.inf:
        gains[:kept] = gain(variances[:kept], noise)
        losses[:kept] = loss_left(variances[:kept], noise)
    gains.flags.writeable = losses.flags.writeable = False
    return Denoiser(spectrum, noise, gains, losses)


def loss_curve(spectrum: Spectrum, *, sigma2: Any, rank: int | None = None) -> Array:
    """The best loss at each of many noise levels, in one call.

    >>> from companion import EXAMPLE
    >>> loss_curve(EXAMPLE, sigma2=[0, 1, 4.0]).round(6).tolist()
    [0.0, 1.3, 2.8]
    """
    kept = _directions_kept(spectrum, rank)
    levels, variances = alike(inputs.real_array("sigma2", sigma2), spectrum.eigenvalues)
    if levels.ndim != 1 or not levels.min() >= 0:
        raise inputs.refuse("sigma2", sigma2, "a list of numbers that are 0 or more")
    return loss_left(variances[:kept, None], levels).sum(axis=0) + variances[kept:].sum()


def best_along(spectrum: Spectrum, direction: Any, *, sigma2: Any) -> Array:
    """The best matrix whose outputs all lie along `direction`: denoise, then project.

    >>> from companion import EXAMPLE, loss_of
    >>> loss_of(best_along(EXAMPLE, [-3, 4], sigma2=1), EXAMPLE, sigma2=1).total
    Fraction(9, 2)
    """
    best = solve(spectrum, sigma2=sigma2).matrix
    line, best = alike(inputs.numbers("direction", direction), best)
    if line.shape != (spectrum.dimension,) or not line.any():
        raise inputs.refuse("direction", direction, f"{spectrum.dimension} numbers, not all 0")
    line = line / np.abs(line).max()
    return np.outer(line, line @ best) / (line @ line)


def _directions_kept(spectrum: Spectrum, rank: int | None) -> int:
    require_spectrum(spectrum)
    varying = int(np.count_nonzero(spectrum.eigenvalues))
    if rank is None:
        return varying
    return min(varying, inputs.whole_number("rank", rank, 0, spectrum.dimension))
