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
    slope = inputs.numbers("score(noisy)", score(points))
    if slope.shape != points.shape:
        raise ValueError(f"score(noisy) must have shape {points.shape}; got {slope.shape}")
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


def numerical_score(log_density: Callable[[Any], Array], *, step: float = 1e-5) -> Score:
    """The score of any log density, by central differences.

    >>> numerical_score(lambda x: -(x**2).sum(axis=-1) / 2)([1, 2]).round(6).tolist()
    [-1.0, -2.0]
    """
    if not 0 < step < np.inf:
        raise inputs.refuse("step", step, "a finite number above 0")

    def score(noisy: Any) -> Array:
        points = inputs.floats(inputs.numbers("noisy", noisy))
        nudges = step * np.eye(points.shape[-1])
        rises = [log_density(points + nudge) - log_density(points - nudge) for nudge in nudges]
        return np.stack(rises, axis=-1) / (2 * step)

    return score
