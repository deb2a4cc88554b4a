"""Turn noise into samples by lowering it a little at a time, as a diffusion model does."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from .. import _inputs
from .._inputs import Array, Numbers, arrays, floats
from ..simulation import MAX_SIMULATED, PointMap


def sample(denoiser_at: Callable[[float], PointMap], start: Numbers, *, sigma2: Numbers) -> Array:
    r"""The points at each noise level. A step is $\tilde x' = D + (\sigma'/\sigma)(\tilde x - D)$.

    Args:
        denoiser_at: takes a noise variance, and returns the denoiser $D$ for it.
        start: one point, or rows of them, with noise of the first variance.
        sigma2: the falling noise variances. Only the last may be 0.

    >>> from companion import POINTS, posterior_mean, sample
    >>> path = sample(lambda s: posterior_mean(POINTS, sigma2=s), [9, 0], sigma2=[100, 1, 0.01, 0])
    >>> path.shape, path[-1].round(6).tolist()
    ((4, 2), [2.2, 0.4])
    """
    levels = floats(arrays.numbers("sigma2", sigma2))
    if levels.ndim != 1 or levels[-1] < 0 or (np.diff(levels) >= 0).any():
        raise _inputs.refuse("sigma2", levels, "a list of falling variances, each 0 or more")
    first = denoiser_at(float(levels[0])) if callable(denoiser_at) else None
    if not callable(first):
        raise _inputs.refuse("denoiser_at", denoiser_at, "a function from σ² to a denoiser")
    points = floats(arrays.later_points("start", start, None, getattr(first, "columns", None)))
    _inputs.whole_number("levels × coordinates", len(levels) * points.size, 1, MAX_SIMULATED)
    path = np.empty((len(levels), *points.shape))
    path[0] = points
    for step, (level, lower) in enumerate(pairwise(levels.tolist())):
        denoise = denoiser_at(level) if step else first
        answer = denoise(path[step].copy())  # a reader's function may write to what it is given
        estimate = floats(arrays.shaped("denoiser(noisy)", answer, points.shape))
        path[step + 1] = estimate + (lower / level) ** 0.5 * (path[step] - estimate)
    return path
