"""All that a linear denoiser needs to know about the data: S = Σ λᵢuᵢuᵢᵀ, and the mean."""

from typing import Any, Self

import numpy as np

from . import inputs
from .decompose import LARGEST, ROUNDING, SMALLEST, descending_eigh, principal_directions
from .inputs import Array, alike, floats, is_exact, numbers, refuse
from .rational import exact_eigenpairs
from .typeset import equations, plain

TOLERANCE = 1e-10  # how far a float matrix may be from symmetric, semidefinite or orthonormal
SEMIDEFINITE = "positive semidefinite, with no negative eigenvalue"
MAX_SIDE = 20_000  # a d × d matrix of floats this size takes 3.2 GB


class Spectrum:
    """The principal directions of a data set, and its variance along each.

    Integers and Fractions are kept exact. The directions are sorted by falling eigenvalue, and
    each is signed so that its entry of largest magnitude is positive (the first, in a tie).

    Args:
        eigenvalues: the k variances λᵢ, each 0 or more.
        eigenvectors: shape (d, k), orthonormal columns; by default the coordinate axes.
            The data has no variance in directions that are not listed.
        mean: shape (d,); by default the origin.

    >>> Spectrum([1, 9])
    Spectrum(eigenvalues=(9, 1), dimension=2)
    """

    eigenvalues: Array
    eigenvectors: Array
    mean: Array

    def __init__(self, eigenvalues: Any, eigenvectors: Any = None, mean: Any = None) -> None:
        values = numbers("eigenvalues", eigenvalues)
        if values.ndim != 1 or values.min() < 0 or values.max() > LARGEST:
            raise refuse("eigenvalues", eigenvalues, f"a list of numbers from 0 to {LARGEST:g}")
        k = len(values)
        if eigenvectors is None:
            require_square_fits(k)
            vectors = np.eye(k, dtype=values.dtype)
        else:
            vectors = _orthonormal_columns(eigenvectors, k)
        d = len(vectors)
        centre = inputs.shaped("mean", [0] * d if mean is None else mean, (d,))
        self._hold(values.copy(), vectors.copy(), centre.copy())

    @classmethod
    def from_points(cls, points: Any) -> Self:
        """The spectrum of n points, one to a row, with S = Σ (x − mean)(x − mean)ᵀ / n.

        It lists min(n, d) directions, and forms no d × d matrix for wide data. Arrays and
        DataFrames give floats. Lists of integers and Fractions are treated as in
        `from_covariance`. A spread below 1e-12 of the largest counts as none.

        >>> Spectrum.from_points([(2.0, 7.0), (-2.0, 7.0)]).eigenvalues.tolist()
        [4.0, 0.0]
        """
        rows = inputs.point_set(points)
        if not is_exact(rows):
            return cls._trusting(*principal_directions(rows))
        mean = rows.mean(axis=0)
        centred = rows - mean
        values, vectors, _ = principal_directions(floats(centred))
        exact = exact_eigenpairs(vectors, lambda: centred.T @ centred / len(rows))
        return cls._trusting(*(exact or (values, vectors)), mean)

    @classmethod
    def from_covariance(cls, covariance: Any) -> Self:
        """The spectrum of a symmetric, positive semidefinite matrix S, with mean zero.

        Integers and Fractions give exact eigenvalues if the eigenvectors point along simple
        ratios, as in a textbook's example. For most matrices they are irrational, and are floats.

        >>> Spectrum.from_covariance([[2, 1], [1, 2]]).eigenvalues.tolist()
        [Fraction(3, 1), Fraction(1, 1)]
        """
        given = numbers("covariance", covariance)
        if given.ndim != 2 or len(given) != len(given.T):
            raise ValueError(f"covariance must be square, of shape (d, d); got {given.shape}")
        values, vectors, _ = principal_directions(_points_with_covariance(floats(given)))
        exact = exact_eigenpairs(vectors, lambda: given) if is_exact(given) else None
        values, vectors = exact or (values, vectors)
        if values.min() < 0:  # too slightly for floats to tell
            raise refuse("covariance", covariance, SEMIDEFINITE)
        return cls._trusting(values, vectors, 0 * np.abs(given[0]))

    @property
    def dimension(self) -> int:
        """d, the number of coordinates of a point."""
        return len(self.eigenvectors)

    @property
    def covariance(self) -> Array:
        """S, of shape (d, d)."""
        return self.matrix_with(self.eigenvalues)

    def matrix_with(self, weights: Any) -> Array:
        """Σ wᵢuᵢuᵢᵀ: the matrix that scales direction i by wᵢ."""
        require_square_fits(self.dimension)
        weights, vectors = alike(
            inputs.shaped("weights", weights, self.eigenvalues.shape), self.eigenvectors
        )
        return (vectors * weights) @ vectors.T

    def __repr__(self) -> str:
        return f"Spectrum(eigenvalues={plain(self.eigenvalues)}, dimension={self.dimension})"

    def _repr_latex_(self) -> str:
        directions = {f"u_{{{i}}}": u for i, u in enumerate(self.eigenvectors.T[:3], start=1)}
        return equations({r"\lambda": self.eigenvalues, **directions}).latex

    @classmethod
    def _trusting(cls, values: Array, vectors: Array, mean: Array) -> Self:
        """Skip the constructor's checks and copies, for arrays that were made here."""
        spectrum = cls.__new__(cls)
        spectrum._hold(values, vectors, mean)
        return spectrum

    def _hold(self, values: Array, vectors: Array, mean: Array) -> None:
        if (values[:-1] < values[1:]).any():
            order = np.argsort(-values, kind="stable")
            values, vectors = values[order], vectors[:, order]
        _fix_signs(vectors)
        self.eigenvalues, self.eigenvectors, self.mean = values, vectors, mean
        for array in (values, vectors, mean):
            array.flags.writeable = False


def require_spectrum(spectrum: object) -> None:
    if not isinstance(spectrum, Spectrum):
        raise refuse("spectrum", spectrum, "a Spectrum, such as Spectrum.from_points(points)")


def require_square_fits(side: int) -> None:
    if side > MAX_SIDE:
        raise ValueError(
            f"d must be at most {MAX_SIDE} for a d × d matrix, which denoising does not need; "
            f"got {side}"
        )


def _orthonormal_columns(eigenvectors: Any, count: int) -> Array:
    vectors = numbers("eigenvectors", eigenvectors)
    if vectors.ndim != 2 or vectors.shape[1] != count:
        raise ValueError(f"eigenvectors must have shape (d, {count}); got {vectors.shape}")
    error = np.abs(vectors.T @ vectors - np.eye(count, dtype=int)).max()
    if error > (0 if is_exact(vectors) else TOLERANCE):
        raise refuse("eigenvectors", eigenvectors, "orthonormal columns")
    return vectors


def _points_with_covariance(covariance: Array) -> Array:
    """2d points whose covariance is S, so that it is decomposed as accurately as data is.

    S is checked and factored as correlations, where a large variance cannot hide a small one.
    """
    size = np.abs(covariance).max() or 1
    if not SMALLEST <= size <= LARGEST:
        raise refuse("covariance", covariance, f"between {SMALLEST:g} and {LARGEST:g} in size")
    spreads = np.sqrt(np.maximum(covariance.diagonal(), ROUNDING * size))
    correlations = covariance / np.outer(spreads, spreads)
    if np.abs(correlations - correlations.T).max() > TOLERANCE:
        raise refuse("covariance", covariance, "symmetric")
    values, vectors = descending_eigh(correlations)
    if values[-1] < -TOLERANCE:
        raise refuse("covariance", covariance, SEMIDEFINITE)
    values[values < 1e-15 * len(values) * values[0]] = 0  # rounding error
    half = (vectors * np.sqrt(len(values) * values)).T * spreads
    return np.concatenate([half, -half])


def _fix_signs(vectors: Array) -> None:
    top, bottom = vectors.max(axis=0), -vectors.min(axis=0)
    flip = bottom > top
    # In a vector such as (1, −1)/√2, rounding must not choose the sign: level the tie first.
    for column in np.flatnonzero(np.abs(top - bottom) < 1e-12):
        vector = vectors[:, column]
        tied = np.abs(vector) > top[column] - 2e-12
        vector[tied] = np.sign(vector[tied]) * np.abs(vector).max()
        flip[column] = vector[tied][0] < 0
    vectors[:, flip] *= -1
