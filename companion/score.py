"""Denoising by the score ∇log p of the noisy data. Nothing here uses the solver."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, with_noise
from .spectrum import Spectrum, require_spectrum

Score = Callable[[Any], Array]


def tweedie(score: Score, noisy: Any, *, sigma2: Any) -> Array:
    """Tweedie's formula (I.12.8), for Gaussian noise: E[x | x̃] = x̃ + σ²∇log p(x̃).

    >>> from companion import EXAMPLE
    >>> tweedie(gaussian_score(EXAMPLE, sigma2=4), [1, 2], sigma2=4).tolist()
    [Fraction(17, 25), Fraction(19, 25)]
    """
    noise = inputs.noise_variance(sigma2, finite=True)
    points = inputs.real_array("noisy", noisy, measured=True)
    if not callable(score):
        raise inputs.refuse("score", score, "a function of the noisy points")
    slope = inputs.shaped("score(noisy)", score(points), points.shape)
    noise, (points, slope) = with_noise(noise, points, slope)
    return points + slope * noise


def gaussian_score(spectrum: Spectrum, *, sigma2: Any) -> Score:
    """The score of Gaussian data under Gaussian noise: x̃ ↦ −(S + σ²I)⁻¹(x̃ − mean).

    σ² may be 0 only if S has no zero eigenvalue; otherwise there is no density.

    >>> from companion import EXAMPLE
    >>> gaussian_score(EXAMPLE, sigma2=4)([1, 2]).tolist()
    [Fraction(-2, 25), Fraction(-31, 100)]
    """
    require_spectrum(spectrum)
    singular = np.count_nonzero(spectrum.eigenvalues) < spectrum.dimension
    level = inputs.noise_variance(sigma2, finite=True, positive=bool(singular))

    def score(noisy: Any) -> Array:
        noise: Any
        noise, (points, mean, variances, vectors) = with_noise(
            level,
            inputs.points_in(spectrum.dimension, "noisy", noisy),
            spectrum.mean,
            spectrum.eigenvalues,
            spectrum.eigenvectors,
        )
        along = (mean - points) @ vectors
        slope = (along / (variances + noise)) @ vectors.T
        if len(variances) < spectrum.dimension:  # unlisted directions hold noise alone
            slope += (mean - points - along @ vectors.T) / noise
        return slope

    return score


def numerical_score(log_density: Callable[[Any], Array], *, step: float) -> Score:
    """The score of any log density, by central differences. A good `step` is σ/100,000.

    >>> numerical_score(lambda x: -(x**2).sum(axis=-1) / 2, step=1e-5)([1, 2]).round(6).tolist()
    [-1.0, -2.0]
    """
    step = inputs.positive("step", step)

    def score(noisy: Any) -> Array:
        points = np.atleast_1d(inputs.floats(inputs.numbers("noisy", noisy)))
        if step < 1e-10 * np.abs(points).max():  # rounding would swallow it
            raise inputs.refuse("step", step, "at least 1e-10 of the largest coordinate")

        def height(at: Array) -> Array:
            return inputs.shaped("log_density(noisy)", log_density(at), points.shape[:-1])

        rises = [height(points + h) - height(points - h) for h in step * np.eye(points.shape[-1])]
        return np.stack(rises, axis=-1) / (2 * step)

    return score
