"""The best denoiser of any kind, for data that is a finite set of equally likely points.

A noisy point x̃ came from the clean point xⱼ with a chance ωⱼ in proportion to
exp(−‖x̃ − xⱼ‖²/2σ²). The best estimate is the average Σ ωⱼxⱼ.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from .. import _inputs
from .._inputs import Array, Numbers, Scalar, arrays, floats, refuse
from .._inputs.arrays import EPSILON, LARGEST, SMALLEST
from .._inputs.columns import Columns
from .._inputs.frozen import Frozen
from .._numerics import near_ties
from ..display.typeset import plain

BLOCK = 2**16  # weights held at a time
NARROWEST = 32  # a row of a block costs at least this many numbers
TALL_ENOUGH = 512  # rows in a block of wide data, since a product of few rows is slow
NEGLIGIBLE = 700  # floats end just below exp(−700), and are slow there
TRUSTED = 1e4  # exponents up to this size come out of a matrix product accurately enough


@dataclass(frozen=True, eq=False, repr=False)
class Bells(Frozen):
    """A Gaussian bell on each clean point. Its tables have a row for each of those."""

    points: Array
    sigma2: float
    columns: Columns
    #: A place among the points. Measuring from it keeps an offset from costing digits.
    centre: Array
    centred: Array
    #: Half the squared length of each centred point.
    half_squares: Array
    made_by: ClassVar[str] = "Bells.on"

    @classmethod
    def on(cls, points: Numbers, sigma2: float) -> Self:
        rows, columns, _ = arrays.point_set(points)
        a_few_rows = np.sort(rows[:: 1 + len(rows) // 16], axis=0)
        centre = a_few_rows[len(a_few_rows) // 2]  # a median, which no distant point can drag away
        centred = rows - centre
        half_squares = squared_lengths(centred) / 2
        if not SMALLEST < half_squares.max() < LARGEST:
            arrays.varying_columns(rows, np.einsum("ij,ij->j", centred, centred) / len(rows))
        return cls(np.array(rows), sigma2, columns, centre, centred, half_squares)

    def closeness(self, noisy: Array) -> Array:
        """−‖x̃ − xⱼ‖²/2, less its largest value. That changes no ratio of weights."""
        y = noisy - self.centre
        closeness = self.centred @ y.T  # the square, multiplied out, less the part that all share
        closeness -= self.half_squares[:, None]
        closeness -= closeness.max(axis=0)

        largest = self.half_squares.max()
        # No term above exceeds this, by the Cauchy–Schwarz inequality.
        largest_term = largest + math.sqrt(2 * largest) * math.sqrt(squared_lengths(y).max())
        if largest_term >= TRUSTED * self.sigma2:
            rounding = 8 * EPSILON * math.sqrt(len(self.centre)) * largest_term
            near_ties.mend(closeness, noisy, self.points, NEGLIGIBLE * self.sigma2 + rounding)
        return closeness

    @np.errstate(over="ignore")
    def heights(self, closeness: Array) -> Array:
        """Each bell's height at a noisy point, as a share of the tallest there."""
        heights = closeness / (self.sigma2 or sys.float_info.min)  # at 0, the limit
        np.maximum(heights, -NEGLIGIBLE, out=heights)
        np.exp(heights, out=heights)
        heights -= np.exp(-NEGLIGIBLE)  # so that a negligible bell counts for exactly nothing
        return heights

    def average(self, rows: Array, noisy: Array) -> Array:
        """For each noisy point, Σ ωⱼ·rows[j]."""
        heights = self.heights(self.closeness(noisy))
        return heights.T @ rows / heights.sum(axis=0)[:, None]

    def in_blocks(self, work: Callable[[Array], Array], rows: Array) -> Array:
        """`work` on a few of the rows at a time, so that its tables stay small."""
        n, d = self.points.shape
        size = max(BLOCK // max(n, d, NARROWEST), min(d, TALL_ENOUGH))
        return np.concatenate([work(rows[i : i + size]) for i in range(0, len(rows), size)])

    def _at(self, noisy: Numbers, work: Callable[[Array], Array]) -> Array:
        given = floats(arrays.later_points("noisy", noisy, len(self.centre), self.columns))
        if np.abs(given - self.centre).max() > 1e150:
            raise refuse("noisy", np.abs(given).max(), "within 1e150 of the points")
        results = self.in_blocks(work, np.atleast_2d(given))
        return results if given.ndim == 2 else results[0]

    def __repr__(self) -> str:
        n, d = self.points.shape
        return f"{self.made_by}(<{n} points in {d} dimensions>, sigma2={plain(self.sigma2)})"


def squared_lengths(rows: Array) -> Array:
    return np.einsum("ij,ij->i", rows, rows)


class PosteriorMean(Bells):
    made_by = "posterior_mean"

    def __call__(self, noisy: Numbers) -> Array:
        return self._at(noisy, lambda y: self.average(self.points, y))

    def weights(self, noisy: Numbers) -> Array:
        """The chance that a noisy point came from each clean one: shape (n,), or a row for each."""
        heights = self._at(noisy, lambda y: self.heights(self.closeness(y)).T)
        return heights / heights.sum(axis=-1, keepdims=True)


def posterior_mean(points: Numbers, *, sigma2: Scalar) -> PosteriorMean:
    r"""The best denoiser of these points, $\mathbb{E}[x \mid \tilde x] = \sum_j \omega_j x_j$.

    Call the result on one noisy point, or on rows of them. Its `weights` method takes the same,
    and gives the chances $\omega_j$.

    Args:
        points: the clean points, of shape (n, d).
        sigma2: the variance of the Gaussian noise. At 0 the estimate is the nearest point, and at
            `math.inf` the mean.

    >>> from companion import POINTS, posterior_mean
    >>> posterior_mean(POINTS, sigma2=0)([9, 0]).tolist()
    [2.2, 0.4]
    """
    return PosteriorMean.on(points, _inputs.as_float(_inputs.noise_variance(sigma2)))


class NoisyLogDensity(Bells):
    made_by = "noisy_log_density"

    def __call__(self, noisy: Numbers) -> Array:
        return self._at(noisy, self._log_density)

    @np.errstate(over="ignore")
    def _log_density(self, noisy: Array) -> Array:
        closeness = self.closeness(noisy)
        nearest = self.points[closeness.argmax(axis=0)]
        log_peak = -len(self.centre) / 2 * (math.log(math.tau) + math.log(self.sigma2))
        log_tallest = log_peak - squared_lengths(noisy - nearest) / self.sigma2 / 2
        return log_tallest + np.log(self.heights(closeness).mean(axis=0))


def noisy_log_density(points: Numbers, *, sigma2: Scalar) -> NoisyLogDensity:
    r"""The log density of noisy points, as a function of them.

    The density is a Gaussian on each point: $p(\tilde x) = \sum_j \varphi(\tilde x - x_j)/n$.

    Args:
        points: the clean points, of shape (n, d).
        sigma2: the variance of the Gaussian noise, above 0.

    >>> from companion import noisy_log_density
    >>> round(float(noisy_log_density([[0]], sigma2=1)([0])), 4)
    -0.9189
    """
    return NoisyLogDensity.on(points, _inputs.positive("sigma2", _inputs.noise_variance(sigma2)))


class NoisyScore(Bells):
    made_by = "noisy_score"

    def __call__(self, noisy: Numbers) -> Array:
        steps = self._at(noisy, lambda y: self.average(self.centred, y) - (y - self.centre))
        return steps / self.sigma2


def noisy_score(points: Numbers, *, sigma2: Scalar) -> NoisyScore:
    """The exact score of a set of points under Gaussian noise: the gradient of that log density.

    Args:
        points: the clean points, of shape (n, d).
        sigma2: the variance of the Gaussian noise, above 0.

    >>> from companion import noisy_score
    >>> noisy_score([[0], [2]], sigma2=4)([[1], [1001]]).round(6).tolist()
    [[0.0], [-249.75]]
    """
    return NoisyScore.on(points, _inputs.positive("sigma2", _inputs.noise_variance(sigma2)))
