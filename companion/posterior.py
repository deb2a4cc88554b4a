"""The best denoiser of any kind, for data that is a finite set of equally likely points."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, floats
from .spectrum import Spectrum, require_spectrum

PAIRS = 2**20  # noisy-to-clean distances held at a time


def posterior_mean(points: Any, *, sigma2: Any) -> Callable[[Any], Array]:
    """The denoiser x̃ ↦ E[x | x̃] = Σ wⱼxⱼ, with wⱼ ∝ exp(−‖x̃ − xⱼ‖²/2σ²).

    The noise is Gaussian. At σ² = 0 it gives the nearest point, and at infinity the mean.

    >>> from companion import POINTS
    >>> posterior_mean(POINTS, sigma2=1e-300)([9, 0]).round(6).tolist()
    [2.2, 0.4]
    """
    rows = inputs.float_points(points)
    noise, _ = inputs.with_noise(inputs.noise_variance(sigma2), rows)
    mean = rows.mean(axis=0)
    centred = rows - mean

    def average(block: Array) -> Array:
        weights, _ = _relative_weights(centred, block, float(noise))
        return weights.T @ centred / weights.sum(axis=0)[:, None]

    def denoise(noisy: Any) -> Array:
        given = floats(inputs.points_in(len(mean), "noisy", noisy))
        shifted = np.atleast_2d(given - mean)
        blocks = np.array_split(shifted, min(len(shifted), 1 + len(shifted) * len(rows) // PAIRS))
        estimate = mean + np.concatenate([average(block) for block in blocks])
        return estimate.reshape(given.shape)

    return denoise


def noisy_log_density(points: Any, *, sigma2: Any) -> Callable[[Any], Array]:
    """x̃ ↦ log p(x̃), where p is the average of a Gaussian of variance σ² on each point.

    >>> round(float(noisy_log_density([[0]], sigma2=1)([0])), 4)
    -0.9189
    """
    rows = inputs.float_points(points)
    noise = float(inputs.noise_variance(sigma2, finite=True, positive=True))
    mean = rows.mean(axis=0)

    def log_density(noisy: Any) -> Array:
        given = floats(inputs.points_in(len(mean), "noisy", noisy))
        weights, nearest = _relative_weights(rows - mean, np.atleast_2d(given - mean), noise)
        peak = -((given - rows[nearest]) ** 2).sum(axis=1) / (2 * noise)
        log = peak + np.log(weights.mean(axis=0)) - len(mean) / 2 * math.log(math.tau * noise)
        return log.reshape(given.shape[:-1])

    return log_density


def corner_loss(spectrum: Spectrum, *, sigma2: Any) -> float:
    """The posterior mean's loss when the data is the corners ±√λ₁u₁ ± √λ₂u₂ ± … of a box.

    Each direction is then a choice of sign, and leaves λe^(−r/2) E[sech(√r Z)] with r = λ/σ²
    and Z standard normal.

    >>> from companion import EXAMPLE
    >>> round(corner_loss(EXAMPLE, sigma2=1), 3)
    0.724
    """
    require_spectrum(spectrum)
    noise, (variances,) = inputs.with_noise(
        inputs.noise_variance(sigma2), floats(spectrum.eigenvalues)
    )
    loss = 0.0
    for variance in variances.tolist():
        if variance < 1500 * noise:  # past that, e^(−r/2) is below the smallest float
            root = math.sqrt(variance / noise)
            # Nodes that follow the narrower factor; Gauss–Hermite misses sech's spike at small σ².
            z, step = np.linspace(-40 / max(1, root), 40 / max(1, root), 321, retstep=True)
            average = step * (np.exp(-(z**2) / 2) / np.cosh(root * z)).sum() / math.sqrt(math.tau)
            loss += variance * math.exp(-(root**2) / 2) * float(average)
    return loss


def _relative_weights(centred: Array, noisy: Array, sigma2: float) -> tuple[Array, Array]:
    """Each point's weight (rows) for each noisy point (columns), and which point is nearest.

    The nearest point has weight 1, so the weights cannot all underflow.
    """
    closeness = centred @ noisy.T - (centred**2).sum(axis=1)[:, None] / 2
    behind = closeness - closeness.max(axis=0)
    with np.errstate(over="ignore"):
        weights = np.exp(behind / sigma2) if sigma2 else (behind == 0).astype(float)
    return weights, closeness.argmax(axis=0)
