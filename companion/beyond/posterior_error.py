"""The loss of the posterior mean, which has no closed form."""

import math
from dataclasses import dataclass

import numpy as np

from .. import _inputs
from .._inputs import Array, Numbers, Scalar, arrays, floats
from ..display.typeset import DIGITS, decimal
from ..spectrum import Spectrum, require_spectrum
from ._midpoints import Midpoints

MAX_POINTS = 10_000
MAX_DRAWS = 20_000_000
REPEATS = 16  # separate estimates, whose scatter gives the error
STANDARD_ERRORS = 7  # so many, because the estimates are skewed
LEAST_ERROR = 1e-7  # relative, since an error of 0 would say that it is no estimate
PAIRS = 2**18  # noisy points × clean points, where that allows enough noisy ones


@dataclass(frozen=True, repr=False)
class Estimate:
    """A number that is known only so well. It prints with the digits that can be trusted.

    If none can be, it prints the most that the truth may be, after a "<".
    """

    #: The estimate itself, which is never a bound.
    value: float
    #: How far from it the truth may be: seven standard errors, or 0 if it is not an estimate.
    error: float

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        if not self.error:
            return decimal(self.value)
        if self.value <= self.error:
            most = 1.05 * (self.value + self.error)  # so that rounding cannot take it below
            return f"< {decimal(float(f'{most:.2g}'))}"
        last = math.ceil(math.log10(self.error))  # the place of the last digit that holds
        digits = min(DIGITS, max(1, math.floor(math.log10(self.value)) - last + 1))
        return f"≈ {decimal(self.value, digits)}"


def corner_loss(spectrum: Spectrum, *, sigma2: Scalar) -> float:
    """The posterior mean's loss when the data is the corners of a box.

    Args:
        spectrum: its eigenvalues are the squares of the box's half-widths.
        sigma2: the variance of the Gaussian noise, from 0 to `math.inf`.

    >>> from companion import EXAMPLE, corner_loss
    >>> round(corner_loss(EXAMPLE, sigma2=1), 3)
    0.724
    """
    require_spectrum(spectrum)
    noise, loss = _inputs.as_float(_inputs.noise_variance(sigma2)), 0.0
    # Each direction is a choice of sign, and leaves λe^(−r/2) E[sech(√r Z)], with r = λ/σ².
    for variance in floats(spectrum.eigenvalues).tolist():
        if variance < 1500 * noise:  # past that, e^(−r/2) is below the smallest float
            root = math.sqrt(variance / noise)
            # Nodes that follow the narrower factor; Gauss–Hermite misses sech's spike at small σ².
            z, step = np.linspace(-40 / max(1, root), 40 / max(1, root), 321, retstep=True)
            average = step * (np.exp(-(z**2) / 2) / np.cosh(root * z)).sum() / math.sqrt(math.tau)
            loss += variance * math.exp(-(root**2) / 2) * float(average)
    return loss


def posterior_loss(points: Numbers, *, sigma2: Scalar, draws: int | None = None) -> Estimate:
    """The posterior mean's loss on any points: exact for a box's corners, otherwise estimated.

    Args:
        points: the clean points, of shape (n, d), with n up to 10,000.
        sigma2: the variance of the Gaussian noise, from 0 to `math.inf`.
        draws: about how many noisy points to average over; by default from 4,096 to 32,768.

    >>> from companion import posterior_loss
    >>> posterior_loss([(3, 0), (-3, 0), (0, 1), (0, -1)], sigma2=1)
    ≈ 0.847
    """
    rows = arrays.point_set(points).array
    _inputs.whole_number("the number of points", len(rows), 1, MAX_POINTS)
    if draws is None:
        draws = min(32_768, max(4096, PAIRS // len(rows)))
    draws = _inputs.whole_number("draws", draws, 256, MAX_DRAWS)
    noise = _inputs.as_float(_inputs.noise_variance(sigma2))
    spectrum = Spectrum.from_points(rows)
    distinct, counts = np.unique(rows, axis=0, return_counts=True)
    # Noise across the directions in which the points do not vary costs nothing.
    varying = spectrum.eigenvalues > 0
    along = (distinct - spectrum.mean) @ spectrum.eigenvectors[:, varying]
    if noise in (0, math.inf) or _is_box(along, counts, spectrum.eigenvalues[varying]):
        return Estimate(corner_loss(spectrum, sigma2=noise), 0)

    estimates = Midpoints(along, counts / len(rows), noise).estimates(REPEATS, draws // REPEATS)
    value = float(estimates.mean())
    scatter = value * float(np.std(estimates / value, ddof=1)) if value else 0  # squares underflow
    error = STANDARD_ERRORS * scatter / math.sqrt(REPEATS)
    return Estimate(value, max(error, LEAST_ERROR * value))


def _is_box(along: Array, counts: Array, variances: Array) -> bool:
    """Whether the points are all the corners of a box, and each is as likely as the others."""
    if not np.allclose(along**2, variances, rtol=1e-9, atol=0):
        return False
    corners = np.unique(along > 0, axis=0, return_inverse=True)[1]
    shares = np.bincount(corners.ravel(), counts)
    return len(shares) == 2 ** len(variances) and np.ptp(shares) == 0
