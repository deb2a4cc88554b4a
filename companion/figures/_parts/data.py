"""A figure's data, whether it came as points or as a Spectrum."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any

import numpy as np

from ..._inputs import Array, Numbers, arrays, floats
from ..._numerics.directions import completed
from ...beyond.digits import Digits, load_digits
from ...drawing import Figure
from ...example import EXAMPLE, corners
from ...spectrum import Spectrum


class NotInThePlane(Exception):
    pass


class Data:
    """In floats, which are quicker than Fractions, and apart from the caller's array."""

    def __init__(self, given: Spectrum | Numbers) -> None:
        self._given = None
        if isinstance(given, Spectrum):
            spectrum = given
        else:
            points = arrays.listed(given)
            self._given = arrays.point_set(points).array.copy()
            spectrum = Spectrum.from_points(points)
        if spectrum.dimension == 2:  # a plane has two directions, even if only one is listed
            directions = completed(floats(spectrum.eigenvectors), 2)
            variances = np.append(floats(spectrum.eigenvalues), 0)[:2]
            spectrum = Spectrum(variances, directions, floats(spectrum.mean))
        self.spectrum = spectrum
        self.variances, self.mean = floats(spectrum.eigenvalues), floats(spectrum.mean)

    def require_plane(self) -> None:
        if (d := self.spectrum.dimension) != 2:
            raise NotInThePlane(f"This figure draws the plane, so it needs 2 coordinates, not {d}.")

    @cached_property
    def directions(self) -> Array:
        """The eigenvectors, one to a row."""
        return floats(self.spectrum.eigenvectors).T

    @cached_property
    def corners(self) -> Array:
        return corners(self.spectrum)

    @property
    def points(self) -> Array:
        return self.corners if self._given is None else self._given

    def some(self, most: int) -> Array:
        """The points, or that many spread through them."""
        rows = np.linspace(0, len(self.points) - 1, most).round().astype(int)
        return self.points[np.unique(rows)]


def of_data(build: Callable[..., Figure]) -> Callable[..., Figure]:
    """Let a figure take points or a Spectrum, and by default the example."""
    return _public(build, Data, EXAMPLE, "Spectrum | ArrayLike")


def of_images(build: Callable[..., Figure]) -> Callable[..., Figure]:
    """Let a figure take `Digits` or an array of images, and by default the book's digits."""

    def prepare(data: Digits | Numbers | None) -> Digits:
        if data is None:
            return load_digits()
        return data if isinstance(data, Digits) else Digits.from_images(data)

    return _public(build, prepare, None, "Digits | ArrayLike | None")


def _public(
    build: Callable[..., Figure], prepare: Callable[[Any], Any], default: Any, takes: str
) -> Any:
    @wraps(build)
    def figure(data: Any = default, **options: float) -> Figure:
        try:
            return replace(build(prepare(data), **options), name=build.__name__)
        except NotInThePlane as reason:  # the rest of a chapter still works on such data
            return Figure.absent(str(reason))

    # So that `help` and the reference show what a reader passes, and not what `build` gets.
    signature = inspect.signature(build)
    first, *options = signature.parameters.values()
    first = first.replace(name="data", default=default, annotation=takes)
    figure.__signature__ = signature.replace(parameters=[first, *options])  # type: ignore[attr-defined]
    return figure
