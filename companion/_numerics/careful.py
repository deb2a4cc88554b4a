"""The principal directions of awkward data, accurate down to the weakest.

`eigh` finds each variance only to within a rounding error of the largest. That is not enough if
columns repeat one another, come in very different units, or lie far from the origin. Then:

1. Divide each column by its spread, so that rounding is of one size in all of them.
2. Find the eigenvectors in rounds, the strongest first. Each round removes what it found, so
   that the next sees the weaker directions at their own scale.
3. Drop the directions that rounding could explain.
4. Multiply the rest back by the spreads, and find the eigenvectors of that in the same way.

That the scaled matrix settles even the smallest eigenvalue to high relative accuracy is shown by
Demmel and Veselić, "Jacobi's method is more accurate than QR" (1992). The rounds are
deflation, as in Parlett, The Symmetric Eigenvalue Problem (1980).
"""

import numpy as np

from .._inputs import Array
from .._inputs.arrays import EPSILON, LARGEST, SMALLEST
from .directions import completed, strongest_first

STRONG = 1e-6  # eigh is trusted for variances above this share of the largest
PRINTED = 1e-5  # the relative error of a number that was printed to six digits, with a margin


def is_ordinary(variances: Array, mean: Array, precision: float | Array) -> bool:
    """Whether the weakest of these variances is well above every kind of rounding."""
    if len(variances) == 0:
        return False
    blur = 10 * max(np.max(precision), 1e-7)  # of the input's type, or of summing for the mean
    return variances[-1] > max(STRONG * variances[0], blur**2 * (variances.sum() + mean @ mean))


def of_points(points: Array, precision: float | Array) -> tuple[Array, Array, Array]:
    """Eigenvalues, min(n, d) eigenvectors, and the mean."""
    n, d = points.shape
    mean = np.where(np.ptp(points, axis=0) == 0, points[0], points.mean(axis=0))
    centred = points - mean
    drift = centred.mean(axis=0)  # the rounding of the mean itself
    centred -= drift
    spreads = np.sqrt(np.einsum("ij,ij->j", centred, centred) / n)

    # The spread that rounding alone can give each column: its type's, and our arithmetic's.
    rounding = precision / 2 * np.hypot(mean, spreads) + 4 * EPSILON * np.sqrt(max(n, d)) * spreads
    units = np.where(spreads > rounding, spreads, np.inf)
    centred /= units * np.sqrt(n)
    # A tall matrix has the directions of its small triangular factor.
    standard = np.asarray(np.linalg.qr(centred, mode="r")) if n > d else centred
    variances, vectors = _in_rounds(standard, rounding / units, min(n, d))
    del centred, standard  # wide data may be large

    # The rounding of d columns gathers in n directions, so with few points each gets more.
    blur = (1 + np.sqrt(d / n)) ** 2 * (rounding / units) ** 2 @ vectors**2
    rows = vectors.T[variances > blur]
    rows *= np.sqrt(variances[variances > blur, None])
    rows *= np.where(spreads > rounding, spreads, 0)
    return *_in_rounds(rows, rounding, min(n, d)), mean + drift


def of_covariance(covariance: Array, precision: float) -> tuple[Array, Array]:
    """Eigenvalues and eigenvectors. A matrix that is only rounding away from valid is mended."""
    d, size, variances = len(covariance), np.abs(covariance).max(), covariance.diagonal()
    if size == 0:
        return np.zeros(d), np.eye(d)
    if not SMALLEST <= size <= LARGEST:
        allowed = f"between {SMALLEST:g} and {LARGEST:g} in size"
        raise ValueError(f"covariance must be {allowed}; got {size:g}")

    # A large variance must not hide a fault in a small one, so faults are judged as correlations.
    spreads = np.sqrt(np.where(variances > 0, variances, 1e-10 * size))
    is_float = precision > 0
    tolerance = np.sqrt(d) * (max(PRINTED, 4 * precision) if is_float else 64 * EPSILON)
    symmetric = _symmetric(covariance, spreads, tolerance)
    values, vectors = strongest_first(symmetric / np.outer(spreads, spreads))
    has_six_decimals = is_float and np.array_equal(variances, variances.round(6))
    if values[-1] < -tolerance and has_six_decimals:  # then its small entries lost more digits
        least = min(5e-7 / PRINTED, 100 * size)  # a variance for which that rounding is PRINTED
        spreads = np.maximum(spreads, np.sqrt(least))
        values, vectors = strongest_first(symmetric / np.outer(spreads, spreads))
    if values[-1] < -tolerance:
        lowest = vectors[:, -1] / spreads
        raise not_semidefinite(values[-1] / (lowest @ lowest))

    rounding = 4 * (EPSILON * np.sqrt(d) * values[0] + precision * np.sqrt(np.mean(values**2)))
    real = values > rounding
    rows = (vectors[:, real] * np.sqrt(values[real])).T * spreads
    return _in_rounds(rows, 4 * EPSILON * np.sqrt(d) * spreads, d)


def not_semidefinite(variance: float) -> ValueError:
    return ValueError(
        "covariance must be positive semidefinite, with no negative eigenvalue; "
        f"got a direction of variance {variance:.2g}"
    )


def _symmetric(covariance: Array, spreads: Array, tolerance: float) -> Array:
    lopsided = np.abs(covariance - covariance.T) / np.outer(spreads, spreads)
    if lopsided.max() > tolerance:
        i, j = np.unravel_index(lopsided.argmax(), lopsided.shape)
        above, below = covariance[i, j], covariance[j, i]
        raise ValueError(
            f"covariance must be symmetric; got {above:g} opposite {below:g}, "
            f"which differ by {abs(above - below):.2g}"
        )
    return (covariance + covariance.T) / 2


def _in_rounds(rows: Array, rounding: Array, count: int) -> tuple[Array, Array]:
    """`count` eigenpairs of rowsᵀrows. The rows become the eigenvectors, in place.

    Only rows are ever mixed, so each column's errors stay in proportion to that column.
    """
    values, done = np.zeros(count), 0
    while done < len(rows):
        found, rest = rows[:done], rows[done:]
        rest -= (rest @ found.T) @ found
        # The rounding that is left in a large column must not drown a small column.
        rest[:, np.linalg.norm(rest, axis=0) <= rounding] = 0
        if not rest.any():
            break
        rest -= (rest @ found.T) @ found  # again, since zeroing a column spoils the right angles
        squares, blends = strongest_first(rest @ rest.T)
        strong = int(np.count_nonzero(squares > STRONG * squares[0]))
        if strong == 0:
            break
        blends[:, :strong] /= np.sqrt(squares[:strong])
        rest[:] = blends.T @ rest
        values[done : done + strong] = squares[:strong]
        done += strong
    return values, completed(rows[:done].T, count)
