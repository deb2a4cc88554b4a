"""Recover exact numbers from floats, where they are rational."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from .._inputs import Array

DENOMINATOR = 10_000  # the largest tried in an eigenvector's entries


def as_typed(value: float) -> Fraction:
    """The fraction that the reader meant: 11/5 for 2.2, and 1/3 for the float nearest it."""
    simple = Fraction(value).limit_denominator(1_000_000)
    return simple if float(simple) == value else Fraction(repr(float(value)))


def exact_eigenpairs(vectors: Array, covariance: Callable[[], Array]) -> tuple[Array, Array] | None:
    """Guess fractions for float eigenvectors, and keep them only if Su = λu holds exactly.

    `covariance` makes the exact S. That is slow, so it is called only once the guesses fit.
    """
    guesses = []
    for vector in (vectors / np.abs(vectors).max(axis=0)).T:
        guesses.append([Fraction(entry).limit_denominator(DENOMINATOR) for entry in vector])
        if np.abs(np.array(guesses[-1], dtype=float) - vector).max() > 1e-11:
            return None
    axes = np.array(guesses).T
    images, overlaps = covariance() @ axes, axes.T @ axes
    squares = overlaps.diagonal()
    values = (axes * images).sum(axis=0) / squares
    if (images != axes * values).any() or (overlaps != np.diag(squares)).any():
        return None
    lengths = np.array(
        [Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator)) for x in squares]
    )
    return values, axes / lengths if (lengths**2 == squares).all() else vectors
