"""Take whatever a reader put in a chapter's data cell, for the NumPy cells below it."""

import math

import numpy as np

from .._inputs import Array, Numbers, Scalar, arrays, noise_variance, refuse, whole_number
from ..example import corners
from ..spectrum import Spectrum

MAX_COORDINATES = 1000  # the chapters' cells invert a d × d matrix many times


class DataCellError(ValueError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback."""
        return [f"In the data cell, {self}"]


def as_points(data: Spectrum | Numbers, sigma2: Scalar = 1) -> Array:
    """A chapter's data as floats, one point to a row. Anything else stops it with one line.

    Args:
        data: rows of points, or a `Spectrum`, which stands for the corners of its box.
        sigma2: the chapter's noise variance. Its cells divide by that, so it must be above 0.

    >>> from companion import Spectrum
    >>> from companion.explore import as_points
    >>> as_points(Spectrum([9, 1])).tolist()
    [[3.0, 1.0], [3.0, -1.0], [-3.0, -1.0], [-3.0, 1.0]]
    """
    try:
        noise_variance(sigma2, finite=True, positive=True)
        given = corners(data) if isinstance(data, Spectrum) else arrays.listed(data)
        if arrays.read("points", given).array.ndim == 1:
            raise refuse("points", given, "a list of points, or Spectrum([9, 1]) for eigenvalues")
        points = np.array(arrays.point_set(given).array)
        whole_number("the number of coordinates", points.shape[1], 2, MAX_COORDINATES)
        if not Spectrum.from_points(points).eigenvalues.any():
            raise ValueError("points must not all be the same, or there is nothing to learn")
    except ValueError as error:
        raise DataCellError(error) from None
    n, d = points.shape
    return np.tile(points, (math.ceil(d / n), 1))  # so that the solver lists all d directions
