"""A figure's data, whether it came as points or as a Spectrum."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, Protocol

import numpy as np

from ..._inputs import Array, Numbers, arrays, floats
from ..._numerics.directions import completed
from ...beyond.digits import Digits, load_digits
from ...drawing import Figure
from ...example import EXAMPLE
from ...spectrum import Spectrum

MAX_CORNERS = 2**12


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
            raise ValueError(
                f"data must have 2 coordinates, since this figure draws the plane; got {d}. "
                "gains, limits, mismatch and simulation take any number"
            )

    @cached_property
    def directions(self) -> Array:
        """The eigenvectors, one to a row."""
        return floats(self.spectrum.eigenvectors).T

    @cached_property
    def corners(self) -> Array:
        """The box mean ± √λ₁u₁ ± √λ₂u₂ ± …, whose corners have this spectrum, in order round it."""
        count = max(min(2, len(self.variances)), int(np.count_nonzero(self.variances)))
        if 2**count > MAX_CORNERS:
            raise ValueError(f"data must be points, or a box of at most 12 directions; got {count}")
        signs = np.ones((1, 0))
        for _ in range(count):  # there and back, so that each corner is next to the last
            ones = np.ones((len(signs), 1))
            signs = np.block([[ones, signs], [-ones, signs[::-1]]])
        return self.mean + signs * np.sqrt(self.variances[:count]) @ self.directions[:count]

    @property
    def points(self) -> Array:
        return self.corners if self._given is None else self._given

    def some(self, most: int) -> Array:
        """The points, or that many spread through them."""
        rows = np.linspace(0, len(self.points) - 1, most).round().astype(int)
        return self.points[np.unique(rows)]


class FigureOfData(Protocol):
    def __call__(self, data: Spectrum | Numbers = ..., **options: float) -> Figure: ...


class FigureOfImages(Protocol):
    def __call__(self, data: Digits | Numbers | None = ..., **options: float) -> Figure: ...


def of_data(build: Callable[..., Figure]) -> FigureOfData:
    """Let a figure take points or a Spectrum, and by default the example."""
    return _public(build, Data, EXAMPLE, "Spectrum | ArrayLike")


def of_images(build: Callable[..., Figure]) -> FigureOfImages:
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
        return replace(build(prepare(data), **options), name=build.__name__)

    # So that `help` and the reference show what a reader passes, and not what `build` gets.
    signature = inspect.signature(build)
    first, *options = signature.parameters.values()
    first = first.replace(name="data", default=default, annotation=takes)
    figure.__signature__ = signature.replace(parameters=[first, *options])  # type: ignore[attr-defined]
    return figure
