"""What any map costs, measured by drawing noise."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from . import _inputs
from ._inputs import Array, Numbers, Scalar, arrays, floats
from ._inputs.columns import require_same

#: Takes rows of points, and returns a row for each.
PointMap = Callable[[Array], Numbers]

DRAWS = 200_000
MAX_SIMULATED = 100_000_000  # draws × coordinates
BLOCK = 2**19  # coordinates simulated at a time


def corrupt(points: Numbers, *, sigma2: Scalar, draws: int, seed: int = 0) -> tuple[Array, Array]:
    """Clean points, and the same with Gaussian noise added. Each has shape (draws, d).

    Args:
        points: shape (n, d). The rows are taken in turn.
        sigma2: the noise variance.
        draws: how many to make.
        seed: chooses the noise, which is the same on every machine.

    >>> from companion import POINTS, corrupt
    >>> clean, noisy = corrupt(POINTS, sigma2=1, draws=8)
    >>> noisy.shape
    (8, 2)
    """
    rows = arrays.point_set(points).array
    draws = _checked_draws(draws, rows)
    return next(_noisy_blocks(rows, sigma2, draws, seed, draws))


def simulate(
    denoiser: PointMap | Numbers,
    points: Numbers,
    *,
    sigma2: Scalar,
    draws: int | None = None,
    seed: int = 0,
) -> float:
    """The loss measured on noisy copies of the points, with no use of the formula.

    Args:
        denoiser: any function of rows of points, such as a `Denoiser`, which keeps its own mean;
            or a matrix, which is applied about the mean of `points`.
        points: the clean points, of shape (n, d).
        sigma2: the noise variance.
        draws: how many noisy points to try, rounded up so that each point has as many. By
            default 200,000, and fewer in more than 500 dimensions.
        seed: chooses the noise, which is that of `corrupt`.

    >>> from companion import EXAMPLE, POINTS, simulate, solve
    >>> round(simulate(solve(EXAMPLE, sigma2=4), POINTS, sigma2=4), 1)
    2.8
    """
    rows, columns, _ = arrays.point_set(points)
    n, d = rows.shape
    draws = min(DRAWS, MAX_SIMULATED // d or 1) if draws is None else _checked_draws(draws, rows)
    draws = n * math.ceil(draws / n)
    if callable(denoiser):
        require_same("points", columns, getattr(denoiser, "columns", None))
        denoise = denoiser
    else:
        mean, matrix = rows.mean(axis=0), floats(arrays.square("denoiser", denoiser, d, columns))
        rows = rows - mean

        def denoise(noisy: Array) -> Numbers:
            return noisy @ matrix.T

    total = 0.0
    for clean, noisy in _noisy_blocks(rows, sigma2, draws, seed, max(1, BLOCK // d)):
        clean -= floats(arrays.shaped("denoiser(noisy)", denoise(noisy), clean.shape, columns))
        total += float(np.vdot(clean, clean))
    return total / draws


def random_stream(seed: int) -> "np.random.RandomState":
    # NumPy promises that RandomState's stream will never change; Generator's may.
    return np.random.RandomState(_inputs.whole_number("seed", seed, 0, 2**32 - 1))


def _checked_draws(draws: int, rows: Array) -> int:
    return _inputs.whole_number("draws", draws, 1, max(len(rows), MAX_SIMULATED // rows.shape[1]))


def _noisy_blocks(
    rows: Array, sigma2: Scalar, draws: int, seed: int, size: int
) -> Iterator[tuple[Array, Array]]:
    sigma = float(_inputs.noise_variance(sigma2, finite=True)) ** 0.5
    stream = random_stream(seed)
    for start in range(0, draws, size):
        clean = rows.take(np.arange(start, min(draws, start + size)) % len(rows), axis=0)
        yield clean, clean + sigma * stream.standard_normal(clean.shape)
