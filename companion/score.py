"""Denoising by the score ∇log p of the noisy data. Nothing here uses the solver."""

from dataclasses import dataclass

import numpy as np

from . import _inputs
from ._inputs import Array, Number, Numbers, Scalar, arrays, floats, with_noise
from ._inputs.columns import Columns
from .display.typeset import plain
from .simulation import PointMap
from .spectrum import Spectrum, require_spectrum, scaled


def tweedie(score: PointMap, noisy: Numbers, *, sigma2: Scalar) -> Array:
    r"""Tweedie's formula (I.12.8), for Gaussian noise.

    It says that $\mathbb{E}[x \mid \tilde x] = \tilde x + \sigma^2\nabla\log p(\tilde x)$.

    Args:
        score: the score of the noisy density, as a function. One of your own is given floats.
        noisy: one point, or rows of them.
        sigma2: the noise variance.

    >>> from companion import EXAMPLE, gaussian_score, tweedie
    >>> tweedie(gaussian_score(EXAMPLE, sigma2=4), [1, 2], sigma2=4).tolist()
    [Fraction(17, 25), Fraction(19, 25)]
    """
    noise = _inputs.noise_variance(sigma2, finite=True)
    if not callable(score):
        raise _inputs.refuse("score", score, "a function of the noisy points")
    points = arrays.later_points("noisy", noisy, None, getattr(score, "columns", None))
    if not isinstance(score, GaussianScore):  # only that one takes Fractions
        points = floats(points)
    # A copy, since the reader's function may write to what it is given.
    slope = arrays.shaped("score(noisy)", score(points.copy()), points.shape)
    noise, (points, slope) = with_noise(noise, points, slope)
    return points + slope * noise


@dataclass(frozen=True, eq=False, repr=False)
class GaussianScore:
    spectrum: Spectrum
    sigma2: Number

    @property
    def columns(self) -> Columns:
        return self.spectrum.columns

    def __call__(self, noisy: Numbers) -> Array:
        spectrum = self.spectrum
        noise, (points, mean, variances) = with_noise(
            self.sigma2,
            arrays.later_points("noisy", noisy, spectrum.dimension, self.columns),
            spectrum.mean,
            spectrum.eigenvalues,
        )
        inward = mean - points
        slope = scaled(spectrum, 1 / (variances + noise), inward)
        if len(variances) < spectrum.dimension:  # unlisted directions hold noise alone
            unlisted = inward - scaled(spectrum, np.ones_like(variances), inward)
            slope = slope + unlisted / noise
        return slope

    def __repr__(self) -> str:
        return f"gaussian_score({self.spectrum!r}, sigma2={plain(self.sigma2)})"


def gaussian_score(spectrum: Spectrum, *, sigma2: Scalar) -> GaussianScore:
    r"""The score of Gaussian data under Gaussian noise, as a function of noisy points.

    Take any mean $\mu$ and $x \sim \mathcal{N}(\mu, S)$. The score is
    $\nabla\log p(\tilde x) = -(S + \sigma^2 I)^{-1}(\tilde x - \mu)$.

    Args:
        spectrum: the data's covariance and mean.
        sigma2: the noise variance. With a zero eigenvalue it must be above 0, or there is no
            density.

    >>> from companion import EXAMPLE, gaussian_score
    >>> gaussian_score(EXAMPLE, sigma2=4)([1, 2]).tolist()
    [Fraction(-2, 25), Fraction(-31, 100)]
    """
    require_spectrum(spectrum)
    singular = bool(np.count_nonzero(spectrum.eigenvalues) < spectrum.dimension)
    return GaussianScore(spectrum, _inputs.noise_variance(sigma2, finite=True, positive=singular))


@dataclass(frozen=True, eq=False, repr=False)
class NumericalScore:
    log_density: PointMap
    step: float

    @property
    def columns(self) -> Columns:
        return getattr(self.log_density, "columns", None)

    def __call__(self, noisy: Numbers) -> Array:
        points = np.atleast_1d(floats(arrays.later_points("noisy", noisy, None, self.columns)))
        if self.step < 1e-10 * np.abs(points).max():  # rounding would swallow it
            raise _inputs.refuse("step", self.step, "at least 1e-10 of the largest coordinate")

        def height(axis: int, shift: float) -> Array:
            moved = points.copy()
            moved[..., axis] += shift
            heights = self.log_density(moved)
            return floats(arrays.shaped("log_density(noisy)", heights, points.shape[:-1]))

        rises = [height(i, self.step) - height(i, -self.step) for i in range(points.shape[-1])]
        return np.stack(rises, axis=-1) / (2 * self.step)

    def __repr__(self) -> str:
        name = getattr(self.log_density, "__name__", self.log_density)
        return f"numerical_score({name}, step={self.step:g})"


def numerical_score(log_density: PointMap, *, step: float) -> NumericalScore:
    """The score of any density, by central differences.

    Args:
        log_density: a function that gives one number for each point.
        step: how far to look to either side. A good one is 1e-5 of the noise's deviation.

    >>> from companion import numerical_score
    >>> numerical_score(lambda x: -(x**2).sum(axis=-1) / 2, step=1e-5)([1, 2]).round(6).tolist()
    [-1.0, -2.0]
    """
    if not callable(log_density):
        raise _inputs.refuse("log_density", log_density, "a function of the noisy points")
    return NumericalScore(log_density, _inputs.positive("step", step))
