"""What any map costs: by the formula (I.12.7), and by drawing noise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, Number, floats, with_noise
from .spectrum import Spectrum, require_spectrum
from .typeset import equations, plain

MAX_SIMULATED = 100_000_000  # draws × coordinates


@dataclass(frozen=True, repr=False)
class Loss:
    """The two terms of E‖Mx̃ − x‖²."""

    #: E‖Mx − x‖², the signal that the map distorts.
    clean: Number
    #: σ² times the sum of M's squared entries, the noise that it lets through.
    noise: Number

    @property
    def total(self) -> Number:
        """The sum of the two terms."""
        return self.clean + self.noise

    def __repr__(self) -> str:
        return f"Loss(clean={plain(self.clean)}, noise={plain(self.noise)})"

    def _repr_latex_(self) -> str:
        terms = {r"\text{clean term}": self.clean, r"\text{noise term}": self.noise}
        return equations({**terms, "L": self.total}).latex


def loss_of(matrix: Any, spectrum: Spectrum, *, sigma2: Any) -> Loss:
    """The loss of any d × d matrix, applied about the mean: Σ λᵢ‖Muᵢ − uᵢ‖² + σ² Σ Mⱼₖ².

    >>> from companion import EXAMPLE
    >>> loss_of([[1, 0], [0, 1]], EXAMPLE, sigma2=1)
    Loss(clean=0, noise=2)
    """
    require_spectrum(spectrum)
    noise, (matrix, variances, vectors) = with_noise(
        inputs.noise_variance(sigma2),
        inputs.shaped("matrix", matrix, (spectrum.dimension, spectrum.dimension)),
        spectrum.eigenvalues,
        spectrum.eigenvectors,
    )
    clean = (variances * (matrix @ vectors - vectors) ** 2).sum(keepdims=True).item()
    size = (matrix**2).sum(keepdims=True).item()
    return Loss(clean, noise * size if size else size)  # the zero map passes no noise, even at ∞


def corrupt(points: Any, *, sigma2: Any, draws: int, seed: int = 0) -> tuple[Array, Array]:
    """`draws` clean points, taking the rows in turn, and the same with Gaussian noise added.

    >>> from companion import POINTS
    >>> clean, noisy = corrupt(POINTS, sigma2=1, draws=8)
    >>> noisy.shape
    (8, 2)
    """
    rows = inputs.float_points(points)
    sigma = float(inputs.noise_variance(sigma2, finite=True)) ** 0.5
    draws = inputs.whole_number("draws", draws, 1, MAX_SIMULATED // rows.shape[1])
    clean = np.tile(rows, (1 + draws // len(rows), 1))[:draws]
    return clean, clean + sigma * standard_noise(clean.shape, seed)


def standard_noise(shape: tuple[int, ...], seed: int) -> Array:
    # NumPy promises that RandomState's stream will never change; Generator's may.
    return np.random.RandomState(inputs.whole_number("seed", seed, 0, 2**32 - 1)).normal(size=shape)


def squared_errors(
    denoiser: Callable[[Array], Array] | Any, points: Any, *, sigma2: Any, draws: int, seed: int = 0
) -> Array:
    """‖denoiser(x̃) − x‖² for each draw of `corrupt`. A matrix is applied about the mean."""
    clean, noisy = corrupt(points, sigma2=sigma2, draws=draws, seed=seed)
    if callable(denoiser):
        estimate = inputs.shaped("denoiser(noisy)", denoiser(noisy), clean.shape)
    else:
        mean = inputs.float_points(points).mean(axis=0)
        matrix = inputs.shaped("denoiser", denoiser, (len(mean), len(mean)))
        estimate = mean + (noisy - mean) @ floats(matrix).T
    errors = floats(estimate) - clean
    return np.einsum("ij,ij->i", errors, errors)


def simulate(
    denoiser: Callable[[Array], Array] | Any,
    points: Any,
    *,
    sigma2: Any,
    draws: int = 200_000,
    seed: int = 0,
) -> float:
    """The loss measured on noisy copies of `points`, with no use of the formula.

    `denoiser` is any function of rows of points, or a matrix, which is applied about the mean
    of `points`. To test a fitted map on other points, pass the `Denoiser`, which keeps its own
    mean. Each point gets the same number of draws, so `draws` is rounded up to a multiple of n.

    >>> from companion import EXAMPLE, POINTS, solve
    >>> round(simulate(solve(EXAMPLE, sigma2=4), POINTS, sigma2=4), 1)
    2.8
    """
    rows = inputs.point_set(points)
    draws = inputs.whole_number("draws", draws, 1, MAX_SIMULATED // rows.shape[1])
    draws += -draws % len(rows)
    return float(squared_errors(denoiser, rows, sigma2=sigma2, draws=draws, seed=seed).mean())
