"""Write numbers, vectors and matrices for people: as plain text, and as LaTeX for a notebook."""

import math
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

DIGITS = 5
MAX_SHOWN = 6  # entries of a vector that a notebook shows
SIMPLE = 100  # a notebook shows a fraction up to this denominator; 40292/40501 would hide a limit
LONGEST = 10**24  # a fraction with more digits than this tells less than its decimal


def decimal(value: Any, digits: int | None = None) -> str:
    """Rounded to significant digits. Trailing zeros stay if anything was rounded away."""
    if digits is None:  # 123456 must not read as 123460
        digits = len(str(int(abs(value)))) if 10**DIGITS < abs(value) < 10**9 else DIGITS
    rounding = Context(prec=digits)
    if not isinstance(value, float) and isinstance(value, Rational):
        rounded = rounding.divide(Decimal(int(value.numerator)), int(value.denominator))
    elif math.isfinite(value):
        # Twelve digits of a float, so that its last bits, which vary between machines, never show.
        rounded = rounding.plus(Decimal(f"{value:.12g}"))
    else:
        return str(value).replace("inf", "∞")
    return format(rounded, "f" if -5 <= rounded.adjusted() < 9 else "e")


def plain(value: Any, *, most: int = MAX_SHOWN) -> str:
    """A number or vector as text: Fractions exactly, floats as decimals."""
    return _as_text(value, lambda x: str(x) if _is_short(x) else decimal(x), most)


def in_full(value: Any, *, most: int = MAX_SHOWN) -> str:
    """Like `plain`, with the decimal after the fraction: 13/10 = 1.3."""
    return _both(value, plain(value, most=most), _as_text(value, decimal, most), "≈")


def latex(value: Any) -> str:
    """A number, vector or matrix as LaTeX. Simple fractions come before their decimals."""
    decimals = _as_latex(value, latex_decimal)
    if any(getattr(x, "denominator", 1) > SIMPLE for x in np.ravel(value)):
        return decimals
    return _both(value, latex_fractions(value), decimals, r"\approx")


def latex_fractions(value: Any) -> str:
    return _as_latex(value, _latex_fraction)


def has_fractions(value: Any) -> bool:
    return any(_is_short(x) and x.denominator > 1 for x in np.ravel(value))


def decimals_are_exact(value: Any) -> bool:
    return all(Fraction(decimal(x)) == x for x in np.ravel(value) if isinstance(x, Fraction))


def _is_short(value: Any) -> bool:
    return (
        isinstance(value, Rational)
        and max(abs(int(value.numerator)), int(value.denominator)) < LONGEST
    )


def _as_text(value: Any, number: Callable[[Any], str], most: int) -> str:
    if np.ndim(value) == 0:
        return number(np.asarray(value).item())
    entries = [_as_text(entry, number, most) for entry in value[:most]]
    if len(value) > most:
        entries.append("…")
    return f"({', '.join(entries)})"


def _as_latex(value: Any, number: Callable[[Any], str]) -> str:
    if np.ndim(value) == 2:
        more = [r"\cdots"] if len(value[0]) > MAX_SHOWN else []
        lines = [" & ".join([*map(number, row[:MAX_SHOWN]), *more]) for row in value[:MAX_SHOWN]]
        if len(value) > MAX_SHOWN:
            lines.append(r"\vdots")
        rows = r" \\[0.3em] ".join(lines)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    text = _as_text(value, number, MAX_SHOWN)
    return text.replace("(", r"\left(").replace(")", r"\right)").replace("…", r"\ldots")


def _both(value: Any, fractions: str, decimals: str, roughly: str) -> str:
    if not has_fractions(value):
        return fractions
    return f"{fractions} {'=' if decimals_are_exact(value) else roughly} {decimals}"


def _latex_fraction(value: Any) -> str:
    if not _is_short(value):
        return latex_decimal(value)
    if value.denominator == 1:
        return str(value)
    sign = "-" if value < 0 else ""
    return rf"{sign}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def latex_decimal(value: Any) -> str:
    digits, _, exponent = decimal(value).replace("∞", r"\infty").partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
