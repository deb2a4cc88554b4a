"""The textbook's data, and points that stand for any other eigenvalues in the same way."""

from fractions import Fraction

import numpy as np

from ._inputs import Array, floats
from .spectrum import Spectrum

#: The textbook's eigenvalues and eigenvectors, exactly.
EXAMPLE = Spectrum([4, 1], np.array([[4, -3], [3, 4]]) * Fraction(1, 5))

#: Our choice of four points with that spectrum, in order round their rectangle.
POINTS = np.array([[1.0, 2.0], [2.2, 0.4], [-1.0, -2.0], [-2.2, -0.4]])
POINTS.flags.writeable = False


def corners(spectrum: Spectrum) -> Array:
    """The box μ ± √λ₁u₁ ± √λ₂u₂ ± …, whose corners have this spectrum, in order round it."""
    variances = floats(spectrum.eigenvalues)
    count = max(min(2, len(variances)), int(np.count_nonzero(variances)))
    if count > 12:
        raise ValueError(f"data must be points, or a box of at most 12 directions; got {count}")
    signs = np.ones((1, 0))
    for _ in range(count):  # there and back, so that each corner is next to the last
        ones = np.ones((len(signs), 1))
        signs = np.block([[ones, signs], [-ones, signs[::-1]]])
    directions = floats(spectrum.eigenvectors[:, :count]).T
    return floats(spectrum.mean) + signs * np.sqrt(variances[:count]) @ directions
