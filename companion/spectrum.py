"""All that a linear denoiser needs to know about the data: S = Σ λᵢuᵢuᵢᵀ, and the mean."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ._inputs import (
    Array,
    Numbers,
    Scalar,
    alike,
    arrays,
    floats,
    fractions,
    is_exact,
    noise_variance,
    refuse,
)
from ._inputs.arrays import EPSILON, LARGEST, MAX_EXACT, SMALLEST
from ._inputs.columns import Columns, require_same, row_names
from ._inputs.eigenpairs import checked_directions, checked_mean, checked_variances
from ._inputs.frozen import Frozen
from ._numerics import careful
from ._numerics.directions import completed, strongest_first, with_fixed_signs
from ._numerics.noise_edge import clean_variances
from ._numerics.rational import as_typed, exact_eigenpairs
from .display import equations
from .display.typeset import plain

MAX_SIDE = 20_000  # a d × d matrix of floats this size takes 3.2 GB


@np.errstate(all="ignore")  # a spread that floats cannot hold is refused by name instead
def principal_directions(points: Array, precision: float | Array) -> tuple[Array, Array, Array]:
    """The eigenvalues and eigenvectors of S = XᵀX/n, and the mean."""
    n, d = points.shape
    mean = points.mean(axis=0)
    X = points - mean
    varying = arrays.varying_columns(points, np.einsum("ij,ij->j", X, X) / n)
    X[:, ~varying] = 0
    rank = min(n - 1, np.count_nonzero(varying))  # no more directions than this can vary

    # For wide data XXᵀ is the smaller matrix. It has the same eigenvalues, and each of its
    # eigenvectors says how to blend the points into a direction.
    variances, vectors = strongest_first(X.T @ X / n if n > d else X @ X.T / n)
    if not careful.is_ordinary(variances[:rank], mean, precision):
        del X  # which may be large
        return careful.of_points(points, precision)
    variances[rank:] = 0
    if n <= d:
        vectors = completed(X.T @ (vectors[:, :rank] / np.sqrt(n * variances[:rank])), n)
    return variances, vectors, mean


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Spectrum(Frozen):
    """The principal directions of a data set, and its variance along each.

    Integers and Fractions are kept exact, in up to 32 dimensions. The directions are sorted by
    falling eigenvalue, and each is signed so that its entry of largest magnitude is positive (the
    first, in a tie).

    Args:
        eigenvalues: the k variances, each 0 or more.
        eigenvectors: shape (d, k), orthonormal columns; by default the coordinate axes.
            The data has no variance in directions that are not listed.
        mean: shape (d,); by default the origin.

    >>> from companion import Spectrum
    >>> Spectrum([1, 9])
    Spectrum(eigenvalues=(9, 1), dimension=2)
    """

    #: The variance along each direction, the largest first.
    eigenvalues: Array
    #: The data's mean, of shape (d,).
    mean: Array
    #: The names of the data's columns, if it had any. Later points must have the same, or none.
    columns: Columns = None
    # Which coordinate each direction is, if they are the axes. That spares a d × d matrix.
    _axes: Array | None = None

    def __init__(
        self, eigenvalues: Numbers, eigenvectors: Numbers | None = None, mean: Numbers | None = None
    ) -> None:
        given = arrays.read("eigenvalues", eigenvalues)
        values = checked_variances(given)
        if eigenvectors is None:
            self._store(values, None, *checked_mean(mean, len(values), given.columns))
        else:
            vectors = checked_directions(eigenvectors, len(values))
            self._store(values, vectors, *checked_mean(mean, len(vectors), row_names(eigenvectors)))

    @classmethod
    def from_points(cls, points: Numbers, *, exact: bool = False) -> Self:
        """The spectrum of n equally likely clean points. For noisy ones, use `from_noisy`.

        The covariance divides by n. It lists min(n, d) directions, and forms no d × d matrix for
        wide data.

        Args:
            points: shape (n, d). Arrays and DataFrames give floats. Lists of integers and
                Fractions are treated as in `from_covariance`.
            exact: take each float for the fraction that was typed, such as 11/5 for 2.2. Narrower
                floats than Python's, and more than 1,024 numbers, stay floats.

        >>> from companion import Spectrum
        >>> Spectrum.from_points([(2.0, 7.0), (-2.0, 7.0)]).eigenvalues.tolist()
        [4.0, 0.0]
        """
        rows, columns, precision = arrays.point_set(points, keep_fractions=True)
        if exact and not is_exact(rows) and rows.size <= MAX_EXACT and np.max(precision) <= EPSILON:
            rows = np.vectorize(as_typed)(rows)
        if not is_exact(rows):
            return cls._unchecked(*principal_directions(rows, precision), columns)

        mean = rows.sum(axis=0) / len(rows)
        X = rows - mean  # exactly, before floats can blur an offset
        values, vectors, _ = principal_directions(floats(X), EPSILON)
        pairs = exact_eigenpairs(vectors, lambda: X.T @ X / len(X)) or (values, vectors)
        return cls._unchecked(*pairs, mean, columns)

    @classmethod
    def from_noisy(cls, points: Numbers, *, sigma2: Scalar) -> "Spectrum":
        """The spectrum for which `solve`, at the same σ², best denoises these noisy rows.

        With many rows to a column, it takes σ² off each eigenvalue. With few it takes off more,
        since the directions are then uncertain too, and gives 0 for any that noise could explain.
        The map's `loss` leaves that uncertainty out, so with few rows it is too hopeful.

        Args:
            points: shape (n, d), with independent noise of the same variance in every entry.
            sigma2: that variance. If you do not know it, see `estimate_noise`.

        >>> from companion import Spectrum
        >>> rows = [[3, 1], [-3, 1], [3, -1], [-3, -1]] * 5000
        >>> Spectrum.from_noisy(rows, sigma2=1).eigenvalues.round(2)
        array([8., 0.])
        """
        noise = float(noise_variance(sigma2, finite=True))
        rows, columns, precision = arrays.point_set(points)
        measured = cls._unchecked(*principal_directions(rows, precision), columns)
        return without_noise(measured, len(rows), noise)

    @classmethod
    def from_covariance(cls, covariance: Numbers, mean: Numbers | None = None) -> Self:
        """The spectrum of a covariance matrix.

        Integers and Fractions give exact eigenvalues if the eigenvectors point along simple
        ratios, as in a textbook's example. For most matrices they are irrational, and are floats.

        Args:
            covariance: shape (d, d), symmetric and positive semidefinite, up to rounding.
            mean: shape (d,); by default the origin.

        >>> from companion import Spectrum
        >>> Spectrum.from_covariance([[2, 1], [1, 2]]).eigenvalues.tolist()
        [Fraction(3, 1), Fraction(1, 1)]
        """
        given, columns, precision = arrays.read("covariance", covariance)
        S = floats(arrays.finite("covariance", given))
        if S.ndim != 2 or len(S) != len(S.T):
            raise ValueError(f"covariance must be square, of shape (d, d); got {S.shape}")
        columns = require_same("covariance's rows", row_names(covariance), columns)
        centre, columns = checked_mean(mean, len(S), columns)

        values, vectors = strongest_first(S)
        rounding = float(np.max(precision))
        is_valid = np.array_equal(S, S.T) and SMALLEST <= values[0] <= LARGEST
        varying = np.count_nonzero(S.any(axis=0))
        if is_valid and values[varying - 1] > max(careful.STRONG, 8 * rounding) * values[0]:
            values[varying:] = 0  # the weakest of the others is well above rounding
        else:
            values, vectors = careful.of_covariance(S, rounding)
        if is_exact(given):
            values, vectors = exact_eigenpairs(vectors, lambda: given) or (values, vectors)
        if values.min() < 0:  # too slightly for floats to tell
            raise careful.not_semidefinite(float(values.min()))
        return cls._unchecked(values, vectors, centre, columns)

    @property
    def dimension(self) -> int:
        """d, the number of coordinates of a point."""
        return len(self.mean)

    @cached_property
    def eigenvectors(self) -> Array:
        """The principal directions, as the columns of an array of shape (d, k)."""
        require_square_fits(self.dimension)
        axes = np.eye(self.dimension, dtype=np.int8)[:, self._axes]
        axes = fractions(axes) if is_exact(self.eigenvalues) else floats(axes)
        axes.flags.writeable = False
        return axes

    @property
    def covariance(self) -> Array:
        """S, of shape (d, d)."""
        return self.matrix_with(self.eigenvalues)

    def matrix_with(self, weights: Numbers) -> Array:
        """The d × d matrix that scales each principal direction by its entry of `weights`."""
        require_square_fits(self.dimension)
        factors = arrays.shaped("weights", weights, self.eigenvalues.shape)
        if self._axes is not None:
            return scaled(self, factors, np.eye(self.dimension, dtype=factors.dtype))
        factors, U = alike(factors, self.eigenvectors)
        return (U * factors) @ U.T

    def __repr__(self) -> str:
        return f"Spectrum(eigenvalues={plain(self.eigenvalues)}, dimension={self.dimension})"

    def _repr_latex_(self) -> str:
        shown = list(self.eigenvectors.T[:3]) if self.dimension**2 <= MAX_EXACT else []
        directions = {f"u_{{{i}}}": u for i, u in enumerate(shown, start=1)}
        return equations({r"\lambda": self.eigenvalues, **directions}).latex

    @classmethod
    def _unchecked(cls, values: Array, vectors: Array, mean: Array, columns: Columns) -> Self:
        """Skip the constructor's checks, for arrays that were made here."""
        spectrum = cls.__new__(cls)
        spectrum._store(values, vectors, mean, columns)
        return spectrum

    def _store(self, values: Array, vectors: Array | None, mean: Array, columns: Columns) -> None:
        if len(mean) ** 2 > MAX_EXACT:
            values, mean = floats(values), floats(mean)
            vectors = None if vectors is None else floats(vectors)
        order = np.argsort(-values, kind="stable")
        self.__setstate__({"eigenvalues": values[order], "mean": mean, "columns": columns})
        if vectors is None:
            self.__setstate__({"_axes": order})
        else:
            self.__setstate__({"eigenvectors": with_fixed_signs(vectors[:, order])})


def without_noise(measured: Spectrum, n: int, sigma2: float) -> Spectrum:
    """The clean spectrum, from the one that was measured on n noisy rows."""
    variances = clean_variances(measured.eigenvalues, n, measured.dimension, sigma2)
    return measured._unchecked(variances, measured.eigenvectors, measured.mean, measured.columns)


def scaled(spectrum: Spectrum, factors: Array, rows: Array) -> Array:
    """The rows, with their part along each principal direction multiplied by its factor."""
    if spectrum._axes is not None:
        rows, factors = alike(rows, factors)
        return rows * factors[np.argsort(spectrum._axes)]
    rows, factors, U = alike(rows, factors, spectrum.eigenvectors)
    # This takes the products in the cheapest order, so wide data gets no d × d matrix.
    return np.linalg.multi_dot([rows, U, np.diag(factors), U.T])


def require_spectrum(spectrum: object) -> None:
    if not isinstance(spectrum, Spectrum):
        raise refuse("spectrum", spectrum, "a Spectrum, such as Spectrum.from_points(points)")


def require_square_fits(side: int) -> None:
    if side > MAX_SIDE:
        raise ValueError(
            f"d must be at most {MAX_SIDE} for a d × d matrix, which denoising does not need; "
            f"got {side}"
        )
