"""The worked answers to (a)–(e) as text, for the command line and the playground."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from .._inputs import Array, Number, Scalar, is_exact
from ..display.typeset import decimal, decimals_are_exact, has_fractions, in_full, plain
from ..loss import loss_of
from ..score import gaussian_score, tweedie
from ..solver import Denoiser, solve
from ..spectrum import Spectrum

MAX_DIRECTIONS = 32


def worked_answers(spectrum: Spectrum, *, sigma2: Scalar) -> str:
    """The key to the problem for these data and this noise, exact if they are.

    Args:
        spectrum: the data's eigenvalues and eigenvectors, in up to 32 dimensions.
        sigma2: the noise variance, from 0 to `math.inf`.

    >>> from companion import EXAMPLE, worked_answers
    >>> "loss 13/10 = 1.3" in worked_answers(EXAMPLE, sigma2=1)
    True
    """
    best = solve(spectrum, sigma2=sigma2)
    if spectrum.dimension > MAX_DIRECTIONS:
        raise ValueError(
            f"spectrum must have at most {MAX_DIRECTIONS} directions; got {spectrum.dimension}"
        )
    parts = (_given, _gains, _optimal_map, _rank_one, _limits, _by_the_score)
    return "\n\n".join("\n    ".join(part(best)) for part in parts)


def _given(best: Denoiser) -> list[str]:
    spectrum = best.spectrum
    lines = [f"Given σ² = {in_full(best.sigma2)} and"]
    for i, (variance, u) in enumerate(
        zip(spectrum.eigenvalues, spectrum.eigenvectors.T, strict=True)
    ):
        lines.append(f"λ{_index(i)} = {in_full(variance)} along u{_index(i)} = {_vector(u)}")
    if spectrum.mean.any():
        lines.append(f"mean {_vector(spectrum.mean)}, about which each map below acts")
    return lines


def _gains(best: Denoiser) -> list[str]:
    return [
        "(a) Each direction has gain λ/(λ + σ²) and leaves λσ²/(λ + σ²).",
        *(
            f"u{_index(i)}: gain {in_full(gain)}, leaving {in_full(loss)}"
            for i, (gain, loss) in enumerate(zip(best.gains, best.losses, strict=True))
        ),
    ]


def _optimal_map(best: Denoiser) -> list[str]:
    spectrum = best.spectrum
    copying = loss_of(np.eye(spectrum.dimension, dtype=int), spectrum, sigma2=best.sigma2).total
    return [
        f"(b) The best map has loss {in_full(best.loss)}.",
        *_matrix(best.matrix),
        f"Copying costs {in_full(copying)}.",
        f"Answering with the mean costs {in_full(spectrum.eigenvalues.sum())}.",
    ]


def _rank_one(best: Denoiser) -> list[str]:
    variances = best.spectrum.eigenvalues
    narrow = solve(best.spectrum, sigma2=best.sigma2, rank=1)
    lines = [
        f"(c) At rank one, keep u₁, for a loss of {in_full(narrow.loss)}.",
        *_matrix(narrow.matrix),
    ]
    for i in range(1, len(variances)):
        cost = np.delete(variances, i).sum() + best.losses[i]
        lines.append(f"Keeping u{_index(i)} instead costs {in_full(cost)}.")
    if len(variances) > 1 and _tied(*variances[:2]) and best.gains[0]:
        lines.append("λ₁ and λ₂ tie, so the best direction is not unique.")
    return lines


def _tied(first: Number, second: Number) -> bool:
    return first == second if is_exact(first) else math.isclose(first, second, rel_tol=1e-12)


def _limits(best: Denoiser) -> list[str]:
    lines = ["(d) From no noise to endless noise:"]
    for noise in (0, Fraction(1, 100), 100, math.inf):
        limit = solve(best.spectrum, sigma2=noise)
        lines.append(f"σ² {'→' if noise in (0, math.inf) else '='} {decimal(noise)}:")
        lines += [f"  gains {_vector(limit.gains)}", f"  loss {in_full(limit.loss)}"]
    return lines


def _by_the_score(best: Denoiser) -> list[str]:
    spectrum, noise = best.spectrum, best.sigma2
    if not 0 < noise < math.inf:
        return ["(e) Tweedie's formula is for 0 < σ² < ∞. The map of (b) is its limit."]
    centred = Spectrum(spectrum.eigenvalues, spectrum.eigenvectors)
    axes = np.eye(spectrum.dimension, dtype=int).tolist()
    matrix = tweedie(gaussian_score(centred, sigma2=noise), axes, sigma2=noise).T
    gap = np.abs(matrix - best.matrix).max()
    if not is_exact(matrix):
        matrix = matrix.round(12)  # x̃ + σ²·score cancels, and leaves rounding error where M is 0
    return [
        "(e) For Gaussian data and noise the score is −(S + σ²I)⁻¹x̃.",
        "Tweedie's formula then gives",
        *_matrix(matrix),
        "which is the map of (b), exactly." if gap == 0 else f"which is within {gap:.0e} of (b).",
    ]


def _matrix(matrix: Array) -> list[str]:
    lines = _rows("M =", matrix, plain)
    if has_fractions(matrix):
        lines += _rows("  =" if decimals_are_exact(matrix) else "  ≈", matrix, decimal)
    return lines


def _rows(lead: str, matrix: Array, write: Callable[[Any], str]) -> list[str]:
    entries = [[write(entry) for entry in row] for row in matrix]
    width = max(len(entry) for row in entries for entry in row)
    rows = ["[ " + "  ".join(entry.rjust(width) for entry in row) + " ]" for row in entries]
    return [f"{lead} {rows[0]}", *(f"    {row}" for row in rows[1:])]


def _vector(vector: Array) -> str:
    return in_full(vector, most=MAX_DIRECTIONS)


def _index(i: int) -> str:
    return str(i + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
