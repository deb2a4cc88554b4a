"""Turn what a caller passes into arrays that the formulas can trust, or say why not.

An array here is either exact (dtype object, holding Fractions) or float64. NumPy's operators
work on both, which is how one set of formulas serves both.
"""

import math
import reprlib
import sys
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Number = Fraction | float

_to_fractions = np.frompyfunc(lambda x: Fraction(int(x.numerator), int(x.denominator)), 1, 1)


class _Brief(reprlib.Repr):
    """Short forms of long values, with Fractions as people write them."""

    def repr_Fraction(self, value: Fraction, _level: int) -> str:
        return str(value)


def refuse(name: str, value: Any, allowed: str) -> ValueError:
    """The error for a bad argument: its name, what is allowed and its value."""
    small = isinstance(value, np.ndarray | np.generic) and value.size <= 1000
    plain = value.tolist() if small else value
    return ValueError(f"{name} must be {allowed}; got {_Brief().repr(plain)}")


def is_exact(values: Array | Number) -> bool:
    return values.dtype == object if isinstance(values, np.ndarray) else type(values) is Fraction


def floats(values: Array) -> Array:
    try:
        return values.astype(float, copy=False)
    except OverflowError as error:
        raise refuse("numbers", np.abs(values).max(), "small enough for floats") from error


def alike(*arrays: Array) -> tuple[Array, ...]:
    """The arrays as they are if all are exact, otherwise all as floats."""
    return arrays if all(map(is_exact, arrays)) else tuple(map(floats, arrays))


def with_noise(sigma2: Number, *arrays: Array) -> tuple[Number, tuple[Array, ...]]:
    """Like `alike`, with σ² taking part. Infinity has no Fraction, so it counts as exact."""
    if all(map(is_exact, arrays)) and (is_exact(sigma2) or sigma2 == math.inf):
        return sigma2, arrays
    return float(sigma2) if sigma2 <= sys.float_info.max else math.inf, tuple(map(floats, arrays))


def noise_variance(sigma2: Any, *, finite: bool = False, positive: bool = False) -> Number:
    """σ² as a Fraction if it came as an integer or a Fraction, otherwise as a float."""
    if isinstance(sigma2, np.ndarray) and sigma2.ndim == 0:
        sigma2 = sigma2.item()
    if isinstance(sigma2, Real | Decimal) and not isinstance(sigma2, bool):
        value: Number = _to_fractions(sigma2) if isinstance(sigma2, Rational) else float(sigma2)
        if (value > 0 if positive else value >= 0) and not (finite and value == math.inf):
            return value + 0  # no −0.0
    kind = "a finite number" if finite else "a number"
    raise refuse("sigma2", sigma2, f"{kind} {'above 0' if positive else 'that is 0 or more'}")


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise refuse(name, value, f"a whole number from {least} to {most}")


def positive(name: str, value: Any) -> float:
    if isinstance(value, Real) and 0 < float(value) < math.inf:
        return float(value)
    raise refuse(name, value, "a finite number above 0")


def numbers(name: str, values: Any) -> Array:
    """Any array of finite real numbers; exact if they are all integers or Fractions."""
    array = real_array(name, values)
    require_finite(name, array)
    return array


def real_array(name: str, values: Any, *, measured: bool = False) -> Array:
    """Like `numbers`, but NaN and infinity are left for the caller to find.

    With `measured`, an integer array or DataFrame (pixels, say) is data and becomes floats.
    """
    if np.ma.is_masked(values):
        raise ValueError(f"{name} must have no missing values; got a masked array with gaps")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise refuse(name, values, "rectangular, with rows of equal length") from error
    if array.size == 0:
        raise ValueError(f"{name} must not be empty; got shape {array.shape}")
    if array.dtype.kind in "iu" and not (measured and hasattr(values, "shape")):
        return np.asarray(_to_fractions(array.astype(object)))
    if array.dtype.kind in "biuf":
        return floats(array)
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} must hold real numbers only; got times ({array.dtype})")
    return _from_objects(
        name, np.asarray(values, dtype=object), measured and hasattr(values, "iloc")
    )


def _from_objects(name: str, array: Array, as_floats: bool) -> Array:
    for place, entry in np.ndenumerate(array):
        if not isinstance(entry, Real | Decimal | np.bool_):
            raise ValueError(
                f"{name} must hold real numbers only, with none missing; "
                f"got {reprlib.repr(entry)}{_at(place)}"
            )
    if not as_floats and all(isinstance(entry, Rational) for entry in array.flat):
        return np.asarray(_to_fractions(array))
    return floats(array)


def require_finite(name: str, array: Array) -> None:
    if is_exact(array):
        return
    with np.errstate(all="ignore"):  # one quick dot product clears nearly all input
        cleared = math.isfinite(np.dot(flat := array.ravel("K"), flat))
    if not cleared and not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(
            f"{name} must be finite, with no missing values; got {array[place]}{_at(place)}"
        )


def _at(place: tuple[int, ...]) -> str:
    return f" at index {[int(index) for index in place]}" if place else ""


def point_set(points: Any) -> Array:
    """Points as n rows of d coordinates. NaN and infinity are left for the caller to find."""
    array = real_array("points", points, measured=True)
    if array.ndim != 2:
        raise ValueError(f"points must have shape (n, d), a row per point; got {array.shape}")
    return array


def float_points(points: Any) -> Array:
    """A `point_set` as floats that are known to be finite."""
    rows = floats(point_set(points))
    require_finite("points", rows)
    return rows


def shaped(name: str, values: Any, shape: tuple[int, ...]) -> Array:
    """`numbers` of exactly this shape."""
    array = numbers(name, values)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}; got {array.shape}")
    return array


def points_in(dimension: int, name: str, values: Any) -> Array:
    """One finite point of `dimension` coordinates, or rows of them."""
    array = real_array(name, values, measured=True)
    if array.ndim not in (1, 2) or array.shape[-1] != dimension:
        raise ValueError(
            f"{name} must have shape ({dimension},) or (n, {dimension}); got {array.shape}"
        )
    require_finite(name, array)
    return array
