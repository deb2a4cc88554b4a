"""The best linear denoiser, M = S(S + σ²I)⁻¹, one principal direction at a time."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import _inputs
from ._inputs import Array, Number, Numbers, Scalar, alike, arrays, with_noise
from ._inputs.columns import Columns
from ._inputs.frozen import Frozen
from .display import equations
from .display.typeset import MAX_SHOWN, plain
from .spectrum import Spectrum, require_spectrum, require_square_fits, scaled

BLOCK = 2**16  # directions × noise levels worked out at a time


def parabola(gain: Array, variance: Array | Number, sigma2: Array | Number) -> Array:
    """(1 − g)²λ + σ²g²: the loss in a direction of variance λ that is scaled by g."""
    return (1 - gain) ** 2 * variance + sigma2 * gain**2


def gain(variance: Array | float, sigma2: Array | Number) -> Array:
    """g = λ/(λ + σ²), where the parabola is lowest, for λ > 0."""
    return np.asarray(variance / (variance + sigma2))


def loss_left(variance: Array, sigma2: Array | Number) -> Array:
    """λσ²/(λ + σ²), its height there.

    Above and below are divided by the larger of λ and σ², so that no product can overflow.
    """
    noise = np.asarray(sigma2)
    low, high = np.minimum(variance, noise), np.maximum(variance, noise)
    return low / (1 + low / high)


@dataclass(frozen=True, eq=False, repr=False)
class Denoiser(Frozen):
    r"""What `solve` returns. Call it on one noisy point, or on rows of them.

    It shrinks toward the data's mean, and any mean $\mu$ will do. Take Gaussian data
    $x \sim \mathcal{N}(\mu, S)$ and noise, and its estimate is the best of all:
    $\mathbb{E}[x \mid \tilde x] = \mu + M(\tilde x - \mu)$.

    >>> from companion import EXAMPLE, solve
    >>> solve(EXAMPLE, sigma2=4)([1, 2]).tolist()
    [Fraction(17, 25), Fraction(19, 25)]
    """

    #: The data that it was fitted to.
    spectrum: Spectrum
    #: The noise variance that it is best for.
    sigma2: Number
    #: The gain on each of the spectrum's directions.
    gains: Array
    #: The loss left in each direction.
    losses: Array

    @property
    def loss(self) -> Number:
        r"""$L = \mathbb{E}\lVert M\tilde x - x\rVert^2$, summed over the coordinates of a point."""
        return _inputs.total(self.losses)

    @cached_property
    def matrix(self) -> Array:
        r"""$M = \sum_i g_i u_i u_i^\top$, of shape (d, d)."""
        matrix = self.spectrum.matrix_with(self.gains)
        matrix.flags.writeable = False
        return matrix

    @property
    def columns(self) -> Columns:
        """The names of the data's columns, if it had any."""
        return self.spectrum.columns

    def __call__(self, noisy: Numbers) -> Array:
        """The estimate for one point of shape (d,), or for each row of shape (n, d)."""
        points, mean, gains = alike(
            arrays.later_points("noisy", noisy, self.spectrum.dimension, self.columns),
            self.spectrum.mean,
            self.gains,
        )
        return mean + scaled(self.spectrum, gains, points - mean)  # μ + M(x̃ − μ)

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


def solve(spectrum: Spectrum, *, sigma2: Scalar, rank: int | None = None) -> Denoiser:
    r"""The linear map that best removes noise, with gains $g_i = \lambda_i/(\lambda_i + \sigma^2)$.

    Args:
        spectrum: the data's eigenvalues and eigenvectors.
        sigma2: the noise variance, from 0 to `math.inf`. The ends give the limits, so a
            direction with no variance has gain 0 even with no noise.
        rank: keep at most this many directions, the strongest. If eigenvalues tie at the cut,
            other maps have the same loss.

    >>> from companion import EXAMPLE, solve
    >>> solve(EXAMPLE, sigma2=1)
    Denoiser(sigma2=1, gains=(4/5, 1/2), loss=13/10)
    >>> solve(EXAMPLE, sigma2=1, rank=1).loss
    Fraction(9, 5)
    """
    kept = _directions_kept(spectrum, rank)
    noise, (variances,) = with_noise(_inputs.noise_variance(sigma2), spectrum.eigenvalues)
    gains = 0 * variances  # zeros of the same kind, Fractions or floats
    losses = variances.copy()  # a dropped direction loses all its variance
    if noise < math.inf:
        gains[:kept] = gain(variances[:kept], noise)
        losses[:kept] = loss_left(variances[:kept], noise)
    return Denoiser(spectrum, noise, gains, losses)


def loss_curve(spectrum: Spectrum, *, sigma2: Numbers, rank: int | None = None) -> Array:
    """The best loss at each of many noise levels, in one call.

    Args:
        spectrum: the data's eigenvalues and eigenvectors.
        sigma2: a list of noise variances, each from 0 to `math.inf`.
        rank: keep at most this many directions, as in `solve`.

    >>> from companion import EXAMPLE, loss_curve
    >>> loss_curve(EXAMPLE, sigma2=[0, 1, 4.0]).round(6).tolist()
    [0.0, 1.3, 2.8]
    """
    kept = _directions_kept(spectrum, rank)
    levels, variances = alike(arrays.read("sigma2", sigma2).array, spectrum.eigenvalues)
    if levels.ndim != 1 or not levels.min() >= 0:
        raise _inputs.refuse("sigma2", levels, "a list of numbers that are 0 or more")
    blocks = np.array_split(levels, 1 + len(levels) * kept // BLOCK)
    left = [loss_left(variances[:kept, None], block).sum(axis=0) for block in blocks]
    return np.concatenate(left) + variances[kept:].sum()


def best_along(spectrum: Spectrum, direction: Numbers, *, sigma2: Scalar) -> Array:
    """The best matrix whose outputs all lie along one line: denoise, then project.

    Args:
        spectrum: the data's eigenvalues and eigenvectors.
        direction: shape (d,), of any length but 0, along the line.
        sigma2: the noise variance, from 0 to `math.inf`.

    >>> from companion import EXAMPLE, best_along, loss_of
    >>> loss_of(best_along(EXAMPLE, [-3, 4], sigma2=1), EXAMPLE, sigma2=1).total
    Fraction(9, 2)
    """
    best = solve(spectrum, sigma2=sigma2)
    require_square_fits(spectrum.dimension)
    line = arrays.shaped("direction", direction, (spectrum.dimension,), spectrum.columns)
    if not line.any():
        raise _inputs.refuse("direction", line, f"{spectrum.dimension} numbers, not all 0")
    line = line / np.abs(line).max()  # against overflow; its true length would not stay exact
    line, denoised = alike(line, scaled(spectrum, best.gains, line))
    return np.outer(line, denoised / (line @ line))  # vvᵀM, for the unit vector v


def _directions_kept(spectrum: Spectrum, rank: int | None) -> int:
    require_spectrum(spectrum)
    varying = int(np.count_nonzero(spectrum.eigenvalues))
    if rank is None:
        return varying
    return min(varying, _inputs.whole_number("rank", rank, 0, spectrum.dimension))
