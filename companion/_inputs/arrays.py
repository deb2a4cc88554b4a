"""Turn lists, arrays and DataFrames into arrays that the formulas can trust, or say why not."""

import reprlib
from collections.abc import Iterator, ValuesView
from decimal import Decimal
from numbers import Rational, Real
from typing import Any, NamedTuple

import numpy as np

from . import Array, Numbers, floats, fractions, is_exact, refuse
from .columns import Columns, columns_of, require_same, row_names

MAX_EXACT = 1024  # numbers in one argument; Fractions are a thousand times slower than floats
EPSILON = float(np.finfo(float).eps)
SMALLEST, LARGEST = 1e-280, 1e280  # the range for a variance, well inside float64's


class Table(NamedTuple):
    """An argument, with what its conversion would otherwise forget."""

    #: Floats or Fractions. It may be the caller's own array.
    array: Array
    columns: Columns
    #: The relative rounding of the type that it came in. A DataFrame has one for each column.
    precision: float | Array


def read(name: str, values: Numbers, *, measured: bool = False) -> Table:
    """Real numbers in any form. NaN and infinity are left for the caller to find.

    With `measured`, an integer array or DataFrame (pixels, say) is data and becomes floats.
    """
    if type(values) is np.ndarray and values.dtype == float and values.size:
        return Table(values, None, EPSILON)  # nothing to convert
    given = listed(values)
    parts = given if isinstance(given, list | tuple) else [given]
    if any(np.ma.is_masked(part) for part in parts if hasattr(part, "mask")):
        raise ValueError(f"{name} must have no missing values; got a masked array with gaps")
    columns = columns_of(name, parts)
    if _is_float_frame(given, measured):
        # Left to itself, NumPy would make an object of each entry of a mixed DataFrame.
        precisions = np.array([_precision(dtype) for dtype in given.dtypes])
        return Table(given.to_numpy(float, na_value=np.nan), columns, precisions)
    array = _real_array(name, given)
    is_data = measured and hasattr(given, "shape") and array.dtype != object
    if not is_data and array.size <= MAX_EXACT and _is_rational(array):
        return Table(np.asarray(fractions(array)), columns, 0.0)
    return Table(floats(array), columns, _precision(array.dtype))


def listed(values: Numbers) -> Any:
    """A generator can be read only once, so make it a list."""
    return list(values) if isinstance(values, Iterator | ValuesView) else values


def finite(name: str, array: Array) -> Array:
    """The array itself, once it is sure to hold no NaN or infinity."""
    if not is_exact(array) and not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(
            f"{name} must be finite, with no missing values; got {array[place]}{_at(place)}"
        )
    return array


def numbers(name: str, values: Numbers) -> Array:
    return finite(name, read(name, values).array)


def shaped(name: str, values: Numbers, shape: tuple[int, ...], columns: Columns = None) -> Array:
    """`numbers` of exactly this shape, whose names, if any, are these."""
    table = read(name, values)
    require_same(name, table.columns, columns)
    if table.array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}; got {table.array.shape}")
    return finite(name, table.array)


def square(name: str, values: Numbers, side: int, columns: Columns) -> Array:
    """A matrix whose rows, like its columns, stand for the data's columns."""
    require_same(f"{name}'s rows", row_names(values), columns)
    return shaped(name, values, (side, side), columns)


def later_points(name: str, values: Numbers, dimension: int | None, columns: Columns) -> Array:
    """One finite point, or rows of them, laid out as the data was."""
    table = read(name, values, measured=True)
    require_same(name, table.columns, columns)
    shape = table.array.shape
    if dimension and (len(shape) not in (1, 2) or shape[-1] != dimension):
        raise ValueError(f"{name} must have shape ({dimension},) or (n, {dimension}); got {shape}")
    return finite(name, table.array)


def point_set(points: Numbers, *, keep_fractions: bool = False) -> Table:
    """Data as n rows of d finite coordinates."""
    given = listed(points)
    table = read("points", given, measured=True)
    if table.array.ndim != 2:
        shape = table.array.shape
        raise ValueError(f"points must have shape (n, d), a row per point; got {shape}")
    if keep_fractions and is_exact(table.array):
        return table
    table = table._replace(array=finite("points", floats(table.array)))
    if getattr(given, "dtype", None) != np.float64:
        _require_unblurred(given, table)
    return table


def varying_columns(points: Array, variances: Array) -> Array:
    """Which columns vary at all, once it is sure that floats can hold their variances."""
    in_range = (variances >= SMALLEST) & (variances <= LARGEST)
    for j in np.flatnonzero(~in_range):
        low, high = points[:, j].min(), points[:, j].max()
        if low != high:
            raise ValueError(
                f"points must have a spread between {SMALLEST**0.5:g} and {LARGEST**0.5:g}, or "
                f"none, for floats to hold its square; got column {j} from {low:g} to {high:g}"
            )
    return in_range


def _is_float_frame(given: Any, measured: bool) -> bool:
    if not hasattr(given, "iloc") or given.ndim != 2:
        return False
    kinds = {dtype.kind for dtype in given.dtypes}
    is_numeric = given.size > 0 and kinds <= set("biuf")
    return is_numeric and (measured or given.size > MAX_EXACT or "f" in kinds)


def _real_array(name: str, values: Any) -> Array:
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} must be dense; got a sparse matrix, so pass its .toarray()")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise refuse(name, values, "rectangular, with rows of equal length") from error
    if array.size == 0:
        raise ValueError(f"{name} must not be empty; got shape {array.shape}")
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} must hold real numbers only; got times ({array.dtype})")
    if array.ndim == 0 and not isinstance(values, Real | Decimal):
        remedy = ", so pass its .matrix" if hasattr(type(values), "matrix") else ""
        raise ValueError(f"{name} must be numbers; got a {type(values).__name__}{remedy}")
    array = np.asarray(values, dtype=object)
    for place, entry in np.ndenumerate(array):
        if not isinstance(entry, Real | Decimal | np.bool_):
            raise ValueError(
                f"{name} must hold real numbers only, with none missing; "
                f"got {reprlib.repr(entry)}{_at(place)}"
            )
    return array


def _is_rational(array: Array) -> bool:
    return array.dtype.kind in "iuO" and all(isinstance(entry, Rational) for entry in array.flat)


def _precision(dtype: Any) -> float:
    by_bytes = {2: 2.0**-10, 4: 2.0**-23}  # float16 and float32
    return 0.0 if dtype.kind in "biu" else by_bytes.get(dtype.itemsize, EPSILON)


def _require_unblurred(given: Any, table: Table) -> None:
    """Refuse a column, such as times in nanoseconds, whose differences floats would blur."""
    rows = table.array
    least_range = 1e6 * EPSILON * np.abs(rows[0])  # beside which rounding is a millionth
    for j in np.flatnonzero(np.ptp(rows, axis=0) < least_range):
        column = given.iloc[:, j].tolist() if hasattr(given, "iloc") else [row[j] for row in given]
        column = [x.item() if isinstance(x, np.generic) else x for x in column]
        was_rounded = column != rows[:, j].tolist()
        if was_rounded and min(column) != max(column):
            name = repr(table.columns[j]) if table.columns else j
            raise ValueError(
                f"points must differ by enough for floats to hold; got column {name} from "
                f"{min(column)} to {max(column)}, so subtract its first value from it"
            )


def _at(place: tuple[int, ...]) -> str:
    return f" at index {[int(index) for index in place]}" if place else ""
