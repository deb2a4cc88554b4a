"""Principal directions of float data, accurate down to the weakest.

`eigh` of a covariance squares the spreads, so it gets weak directions wrong. Both routes below
keep only the strong directions from it, and look at what remains of the data again.
"""

import numpy as np

from .inputs import Array, require_finite

STRONG = 1e-5  # eigh is trusted for variances above this share of the largest
ROUNDING = 1e-24  # variances below this share of the largest are rounding error, and count as 0
SMALLEST, LARGEST = 1e-280, 1e280  # the range for the largest variance, well inside float64's
BLOCK = 2**20  # numbers centred at a time, so that they stay in cache


def principal_directions(points: Array) -> tuple[Array, Array, Array]:
    """Eigenvalues, min(n, d) eigenvectors as columns, and the mean."""
    n, d = points.shape
    with np.errstate(all="ignore"):  # bad values spread to the moments, and are named there
        # Near the mean, so that an offset cancels before anything is squared, and exactly on a
        # constant column.
        pivot = points[0] + (points[:: 1 + n // 256] - points[0]).mean(axis=0)
        values, vectors, drift = (_tall if n >= d else _wide)(points, pivot)
    return values, vectors, pivot + drift


def descending_eigh(symmetric: Array) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1].copy(), vectors[:, ::-1].copy()


def _tall(points: Array, pivot: Array) -> tuple[Array, Array, Array]:
    """Through the d × d covariance."""
    n, d = points.shape
    blocks = np.array_split(points, 1 + n // max(BLOCK // d, 4 * d))
    moments, drift = np.zeros((d, d)), np.zeros(d)
    for block in blocks:
        shifted = block - pivot
        moments += shifted.T @ shifted
        drift += np.ones(len(block)) @ shifted
    drift /= n
    covariance = moments / n - np.outer(drift, drift)
    _require_usable(points, covariance)
    values, vectors = descending_eigh(covariance)
    floor, done = ROUNDING * values[0], _count_strong(values)
    if done < d:
        weak = vectors[:, done:]
        rest = np.concatenate([(block - pivot) @ weak for block in blocks]) - drift @ weak
        while done < d:
            values[done:], turn = descending_eigh(rest.T @ rest / n)
            vectors[:, done:] = vectors[:, done:] @ turn
            if values[done] <= floor:
                break
            strong = _count_strong(values[done:])
            rest, done = rest @ turn[:, strong:], done + strong
    values[values <= floor] = 0
    return values, vectors, drift


def _wide(points: Array, pivot: Array) -> tuple[Array, Array, Array]:
    """Through the n × n Gram matrix, turning the centred rows into the eigenvectors in place."""
    n = len(points)
    rows = points - pivot
    drift = rows.mean(axis=0)
    rows -= drift
    values, done, exhausted = np.zeros(n), 0, False
    while done < n:
        found, rest = rows[:done], rows[done:]
        if done:
            rest -= (rest @ found.T) @ found
        gram = rest @ rest.T / n
        if not done:
            _require_usable(points, gram)
        variances, turn = descending_eigh(gram)
        if not exhausted and variances[0] <= ROUNDING * values[0]:
            # Any orthonormal directions will do for the eigenvalue 0: make them from noise.
            rest[:], exhausted = np.random.RandomState(0).standard_normal(rest.shape), True
            continue
        strong = _count_strong(variances)
        turn[:, :strong] /= np.sqrt(n * variances[:strong])
        rest[:] = turn.T @ rest
        values[done : done + strong] = 0 if exhausted else variances[:strong]
        done += strong
    values[values <= ROUNDING * values[0]] = 0
    return values, rows.T, drift


def _count_strong(variances: Array) -> int:
    return int(np.count_nonzero(variances > STRONG * variances[0]))


def _require_usable(points: Array, moments: Array) -> None:
    """Judge the points by their moments, which saves a pass over good data."""
    if SMALLEST <= moments.trace() <= LARGEST:
        return
    require_finite("points", points)
    if (points != points[0]).any():
        raise ValueError(
            f"points must have a spread between {SMALLEST**0.5:g} and {LARGEST**0.5:g}; "
            f"got values from {points.min():g} to {points.max():g}, so rescale them"
        )
