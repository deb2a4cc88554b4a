"""Results as a notebook displays them: named values, a comparison and a table."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from numbers import Real
from typing import Any

import numpy as np

from .._inputs import Numbers, Scalar, arrays, floats, refuse
from .typeset import decimal, in_full, latex, latex_decimal


@dataclass(frozen=True, repr=False)
class Typeset:
    """Mathematics that a notebook displays."""

    latex: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_latex_(self) -> str:
        return self.latex


def equations(values: Mapping[str, Any]) -> Typeset:
    """Display a line "name = value" for each entry. The names are LaTeX.

    >>> from companion import equations
    >>> equations({"L_1": 0.8})
    L_1 = 0.8
    """
    lines = r" \\[0.5em] ".join(f"{name} &= {latex(value)}" for name, value in values.items())
    text = "\n".join(f"{name} = {in_full(value)}" for name, value in values.items())
    return Typeset(rf"$$\begin{{aligned}} {lines} \end{{aligned}}$$", text)


def show(**values: Numbers) -> Typeset:
    """Display numbers, vectors and matrices under their Python names, typeset.

    >>> from companion import show
    >>> show(sigma2=4, gains=[0.5, 0.2])
    σ² = 4
    gains = (0.5, 0.2)
    """
    return _named((_name(name), arrays.read(name, value).array) for name, value in values.items())


def compare(numpy: Numbers, solver: Numbers, *, name: str = "") -> Typeset:
    """Display a result of your own above the solver's, and whether they agree.

    Args:
        numpy: your result.
        solver: the solver's.
        name: what both are, such as "M".

    >>> from companion import EXAMPLE, compare, solve
    >>> compare(1.3, solve(EXAMPLE, sigma2=1).loss)
    NumPy = 1.3
    solver = 13/10 = 1.3
    They agree.
    """
    values = [arrays.read("each value", value).array for value in (numpy, solver)]
    mine, right = map(floats, values)
    names = [_name("NumPy"), _name("solver")]
    if name:
        what = _name(name)
        names = [
            Typeset(rf"{what.latex}\ ({by.latex})", f"{what.text} ({by.text})") for by in names
        ]
    both = _named(zip(names, values, strict=True))
    if mine.shape != right.shape:
        verdict = "Their shapes differ."
    else:
        # Entry by entry, but a true zero comes out as the rounding of the largest.
        rounding = 1e-9 * np.abs(right[np.isfinite(right)]).max(initial=0)
        apart = ~np.isclose(mine, right, rtol=1e-6, atol=rounding)
        gaps = np.abs(mine[apart] - right[apart])
        verdict = f"They differ by {gaps.max():.2g}." if gaps.size else "They agree."
    ending = rf" \\[0.5em] & \text{{{verdict}}} \end{{aligned}}"
    return Typeset(both.latex.replace(r" \end{aligned}", ending), f"{both.text}\n{verdict}")


def table(
    headings: Iterable[str] = (), rows: Iterable[Iterable[Scalar]] = (), **columns: Iterable[Scalar]
) -> Typeset:
    """Display a table of numbers, as decimals.

    Args:
        headings: LaTeX, one for each column.
        rows: the numbers under them.
        columns: instead of those two, each column under its Python name.

    >>> from companion import table
    >>> table(sigma2=[1, 4], loss=[1.3, 2.8])
    σ² | loss
    1 | 1.3
    4 | 2.8
    """
    headings, rows = list(headings), [list(row) for row in rows]
    titles = headings
    if bool(headings) == bool(columns):
        raise refuse("a table", headings, "given either headings and rows, or named columns")
    if columns:
        headings = [_name(name).latex for name in columns]
        titles = [_name(name).text for name in columns]
        rows = [list(row) for row in zip_longest(*columns.values())]
    for row in rows:
        if len(row) != len(headings) or not all(isinstance(entry, Real | Decimal) for entry in row):
            raise refuse("each row", row, f"{len(headings)} numbers, one for each heading")
    body = r" \\ ".join(" & ".join(map(latex_decimal, row)) for row in rows)
    array = rf"{{{'r' * len(headings)}}} {' & '.join(headings)} \\ \hline {body}"
    text = "\n".join(" | ".join(row) for row in [titles, *(map(decimal, row) for row in rows)])
    return Typeset(rf"$$\begin{{array}}{array} \end{{array}}$$", text)


def _named(values: Iterable[tuple[Typeset, Any]]) -> Typeset:
    pairs = list(values)
    in_latex = equations({name.latex: value for name, value in pairs}).latex
    return Typeset(in_latex, equations({name.text: value for name, value in pairs}).text)


def _name(name: str) -> Typeset:
    """A Python name as LaTeX and as text."""
    greek = {"sigma2": (r"\sigma^2", "σ²"), "lam": (r"\lambda", "λ"), "theta": (r"\theta", "θ")}
    if name in greek:
        return Typeset(*greek[name])
    if re.fullmatch(r"[A-Za-z]\d", name):
        return Typeset(f"{name[0]}_{name[1]}", name)
    words = re.sub(r"[\W_]", " ", name)
    return Typeset(words if len(words) == 1 else rf"\text{{{words}}}", words)
