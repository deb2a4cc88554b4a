"""The best denoiser of any kind, for data that is a finite set of equally likely points."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, floats

BLOCK = 2**20  # noisy-to-clean distances held at a time


def posterior_mean(points: Any, *, sigma2: Any) -> Callable[[Any], Array]:
    """The denoiser x̃ ↦ E[x | x̃] = Σ ωⱼxⱼ / Σ ωⱼ, with ωⱼ = exp(−‖x̃ − xⱼ‖²/2σ²).

    The noise is Gaussian. At σ² = 0 it gives the nearest point, and at infinity the mean.

    >>> from companion import POINTS
    >>> posterior_mean(POINTS, sigma2=1e-300)([9, 0]).round(6).tolist()
    [2.2, 0.4]
    """
    rows = inputs.float_points(points)
    noise, _ = inputs.with_noise(inputs.noise_variance(sigma2), rows)

    def denoise(noisy: Any) -> Array:
        given = floats(inputs.points_in(rows.shape[1], "noisy", noisy))
        flat, size = np.atleast_2d(given), max(1, BLOCK // len(rows))
        blocks = (flat[start : start + size] for start in range(0, len(flat), size))
        averages = [chances(rows, block, float(noise)).T @ rows for block in blocks]
        return np.concatenate(averages).reshape(given.shape)

    return denoise


def noisy_log_density(points: Any, *, sigma2: Any) -> Callable[[Any], Array]:
    """x̃ ↦ log p(x̃), where p is the average of a Gaussian of variance σ² on each point.

    >>> round(float(noisy_log_density([[0]], sigma2=1)([0])), 4)
    -0.9189
    """
    rows = inputs.float_points(points)
    noise = float(inputs.noise_variance(sigma2, finite=True, positive=True))
    n, d = rows.shape
    constant = math.log(n) + d / 2 * math.log(math.tau * noise)

    def log_density(noisy: Any) -> Array:
        given = floats(inputs.points_in(d, "noisy", noisy))
        exponents = -_squared_distances(rows, np.atleast_2d(given)) / (2 * noise)
        return np.logaddexp.reduce(exponents).reshape(given.shape[:-1]) - constant

    return log_density


def chances(points: Array, noisy: Array, sigma2: float) -> Array:
    """The chance that each noisy point (columns) came from each clean one (rows)."""
    mean = points.mean(axis=0)
    centred = points - mean
    squares = (centred**2).sum(axis=1)
    if squares.max() < 1e6 * sigma2:  # one product gives the distances, less a constant
        distances = squares[:, None] - 2 * centred @ (noisy - mean).T
    else:  # its rounding error would show beside so little noise
        distances = _squared_distances(points, noisy)
    further = distances - distances.min(axis=0)  # so the nearest has weight 1, and cannot underflow
    with np.errstate(over="ignore"):
        weights = np.exp(further / sigma2 / -2) if sigma2 else further == 0
    return weights / weights.sum(axis=0)


def _squared_distances(points: Array, noisy: Array) -> Array:
    pairs = zip(points.T, noisy.T, strict=True)  # a coordinate at a time, to keep memory small
    return np.asarray(sum(np.subtract.outer(x, y) ** 2 for x, y in pairs))
