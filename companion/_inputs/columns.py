"""The names of the data's columns, so that later points are never matched by position alone."""

import reprlib
from collections.abc import Hashable, Sequence
from typing import Any

Columns = tuple[Hashable, ...] | None


def columns_of(name: str, parts: Sequence[Any]) -> Columns:
    """The names on a DataFrame or a Series, or those that a list of Series have in common."""
    found = None
    for part in parts:
        is_series = hasattr(part, "iloc") and part.ndim == 1
        names = part.index if is_series else getattr(part, "columns", None)
        if names is not None:
            found = require_same(name, tuple(names), found)
    return found


def row_names(matrix: Any) -> Columns:
    return tuple(matrix.index) if hasattr(matrix, "iloc") else None


def require_same(name: str, given: Columns, known: Columns) -> Columns:
    """Whichever names there are, once it is sure that they agree."""
    if given is None or known is None or given == known:
        return known or given
    # 0, 1, 2… is what pandas calls columns that have no names.
    positions = tuple(range(len(known)))
    if positions in (given, known) and set(given) != set(known):
        return given if known == positions else known
    pairs = zip(given, known, strict=False)
    first = next((f", with {a!r} in place of {b!r}" for a, b in pairs if a != b), "")
    raise ValueError(
        f"{name} must have the data's columns, {reprlib.repr(list(known))}, in that order; "
        f"got {reprlib.repr(list(given))}{first}"
    )
