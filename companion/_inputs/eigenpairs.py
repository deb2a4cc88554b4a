"""Check the eigenvalues, eigenvectors and mean that a caller gives to `Spectrum`."""

import numpy as np

from . import Array, Numbers, fractions, is_exact, refuse
from .arrays import LARGEST, MAX_EXACT, Table, finite, numbers, shaped
from .columns import Columns, columns_of, require_same

SKEW = 1e-4  # how far from orthonormal float eigenvectors may be: (0.7071, 0.7071) passes


def checked_variances(eigenvalues: Table) -> Array:
    values = finite("eigenvalues", eigenvalues.array)
    if values.ndim == 1 and values.max() <= LARGEST:
        # `eigh` leaves the zero eigenvalues of a singular matrix a little to either side of 0.
        rounding = 8 * len(values) * np.max(eigenvalues.precision) * values.max()
        if values.min() >= -rounding:
            return values if is_exact(values) else np.maximum(values, 0)
        if not is_exact(values) and -values.min() < SKEW * values.max():
            raise refuse("eigenvalues", values.min(), "0 or more, up to rounding")
    raise refuse("eigenvalues", values, f"a list of numbers from 0 to {LARGEST:g}")


def checked_directions(eigenvectors: Numbers, count: int) -> Array:
    vectors = numbers("eigenvectors", eigenvectors)
    if vectors.ndim != 2 or vectors.shape[1] != count:
        raise ValueError(f"eigenvectors must have shape (d, {count}); got {vectors.shape}")
    while True:
        excess = vectors.T @ vectors - np.eye(count, dtype=np.int8)
        error = np.abs(excess).max()
        if error > (0 if is_exact(vectors) else SKEW):
            raise ValueError(
                "eigenvectors must be orthonormal columns; "
                f"got lengths or angles that are off by {float(error):.2g}"
            )
        if error < 1e-12:
            return vectors
        vectors = vectors - vectors @ excess / 2  # a Newton step toward the nearest that are


def checked_mean(mean: Numbers | None, d: int, columns: Columns) -> tuple[Array, Columns]:
    """The mean, by default the origin, and the names of the columns if either has them."""
    if mean is None:
        return fractions(np.zeros(d, int)) if d**2 <= MAX_EXACT else np.zeros(d), columns
    columns = require_same("mean", columns_of("mean", [mean]), columns)
    return shaped("mean", mean, (d,)).copy(), columns
