"""Check single numbers, word every refusal, and choose between Fractions and floats.

An array here is either exact (dtype object, holding Fractions) or float64. NumPy's operators
work on both, which is how one set of formulas serves both.
"""

import math
import reprlib
import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Number = Fraction | float
#: What a caller may pass for one number, and for a vector, a matrix or rows of points.
Scalar = int | float | Fraction | Decimal | np.integer[Any] | np.floating[Any]
Numbers = ArrayLike | Iterable[Scalar] | Iterable[Iterable[Scalar]]

# int(), or a NumPy integer inside a Fraction would overflow later.
fractions = np.frompyfunc(lambda x: Fraction(int(x.numerator), int(x.denominator)), 1, 1)


class _Brief(reprlib.Repr):
    """Short forms of long values, with Fractions as people write them."""

    def repr_Fraction(self, value: Fraction, level: int) -> str:
        top, bottom = (self.repr_int(part, level) for part in value.as_integer_ratio())
        return top if bottom == "1" else f"{top}/{bottom}"

    def repr_int(self, value: int, _level: int) -> str:
        return str(value) if value.bit_length() < 128 else f"{Decimal(value):.3e}"


def refuse(name: str, value: object, allowed: str) -> ValueError:
    """The error for a bad argument: its name, what is allowed and its value."""
    if isinstance(value, np.ndarray | np.generic) and value.size <= 1000:
        value = "a masked value" if np.ma.is_masked(value) else value.tolist()
    return ValueError(f"{name} must be {allowed}; got {_Brief().repr(value)}")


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
    return as_float(sigma2), tuple(map(floats, arrays))


def as_float(value: Scalar) -> float:
    try:
        return float(value)
    except OverflowError:  # an integer or a Fraction
        return math.inf if value > 0 else -math.inf


def is_number(value: object) -> TypeGuard[Scalar]:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def total(values: Array) -> Number:
    """Their sum, as a Fraction or a Python float."""
    return values.sum(keepdims=True).item()


def noise_variance(sigma2: object, *, finite: bool = False, positive: bool = False) -> Number:
    """σ² as a Fraction if it came as an integer or a Fraction, otherwise as a float."""
    if type(sigma2) is np.ndarray and sigma2.ndim == 0:
        sigma2 = sigma2.item()
    if is_number(sigma2):
        value: Number = fractions(sigma2) if isinstance(sigma2, Rational) else float(sigma2)
        too_large = finite and value > sys.float_info.max
        if (value > 0 if positive else value >= 0) and not too_large:
            return value + 0  # no −0.0
    kind = "a finite number" if finite else "a number"
    raise refuse("sigma2", sigma2, f"{kind} {'above 0' if positive else 'that is 0 or more'}")


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise refuse(name, value, f"a whole number from {least} to {most}")


def positive(name: str, value: object) -> float:
    if is_number(value) and 0 < as_float(value) < math.inf:
        return float(value)
    raise refuse(name, value, "a finite number above 0")
