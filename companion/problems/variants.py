"""Whole problems (a)–(e) with other numbers, which can be done by hand.

A variant's number is a stored format: teachers keep them. So the order in `_numbers` must never
change, and new problems can only be added after the last.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from .._inputs import Array, whole_number
from ..display.typeset import latex_fractions as _tex
from ..score import gaussian_score, tweedie
from ..solver import gain, solve
from ..spectrum import Spectrum
from .exercises import Exercise, at_noise

COUNT = 240
#: Five times u₁. The other direction is at right angles to it.
TURNS = ((4, 3), (3, 4), (4, -3), (-3, 4))
# Pairs of gains that give M simple entries along those directions. λ = σ²g/(1 − g) follows.
GAINS = (
    "3/4 1/2, 3/4 1/4, 1/2 1/4, 2/3 1/3, 2/3 1/4, 3/4 1/3, 6/7 1/7, 7/8 1/4, 3/4 1/8, 8/9 1/3, "
    "2/3 1/9, 4/5 1/5, 4/5 2/5, 3/5 1/5, 4/5 3/5, 3/5 2/5, 2/5 1/5, "
    "4/5 1/2, 1/2 1/5, 9/10 1/2, 3/5 1/2, 3/4 1/5, 3/5 1/4, 1/2 1/10, 3/5 1/10, 7/10 1/5, "
    "9/10 2/5, 3/4 3/5, 1/2 2/5"
)


@dataclass(frozen=True)
class Part:
    """Its texts are plain words with $LaTeX$ among them."""

    question: str
    exercises: tuple[Exercise, ...]
    solution: str


@dataclass(frozen=True, repr=False)
class Variant:
    number: int
    spectrum: Spectrum
    sigma2: Fraction
    #: The noisy point of part (e).
    noisy: tuple[int, int]
    given: str
    parts: Mapping[str, Part]

    def __repr__(self) -> str:
        return f"variant({self.number})"


def variant(number: int) -> Variant:
    number = whole_number("variant", number, 1, COUNT)
    variances, sigma2 = _numbers()[number - 1]
    x, y = TURNS[number % 4]
    spectrum = Spectrum(variances, np.array([[x, -y], [y, x]]) * Fraction(1, 5))
    u1, u2 = spectrum.eigenvectors.T
    total = variances[0] + sigma2
    denominator = max(n for n in range(1, 13) if total % n == 0)  # of the score
    noisy = 5 * (u1 * total / denominator + u2 * (-1) ** (number // 4))
    given = (
        rf"The data has mean zero, and its variances are $\lambda = {_tex(variances)}$ "
        f"along its principal directions $u_1 = {_decimals(u1)}$ and $u_2 = {_decimals(u2)}$. "
        r"We see $\tilde x = x + \varepsilon$, a point $x$ of the data plus independent noise, "
        rf"which has mean zero and variance $\sigma^2 = {sigma2}$ in "
        r"each coordinate. The best linear map $M$ has the least loss "
        r"$L = \mathbb{E}\lVert M\tilde x - x\rVert^2$."
    )
    point = int(noisy[0]), int(noisy[1])
    return Variant(number, spectrum, sigma2, point, given, _parts(spectrum, sigma2, noisy))


@cache
def _numbers() -> list[tuple[tuple[Fraction, ...], Fraction]]:
    """Eigenvalues and σ², all whole. The smallest are kept, and then mixed."""
    found = []
    for gains, sigma2 in product(GAINS.split(", "), range(2, 61)):
        variances = tuple(sigma2 * g / (1 - g) for g in map(Fraction, gains.split()))
        are_whole = all(variance.denominator == 1 for variance in variances)
        if are_whole and _tells_sigma_from_its_square(np.array(variances, float), sigma2):
            found.append((variances, Fraction(sigma2)))
    smallest = sorted(found, key=lambda pair: (pair[0][0] + pair[1], pair))
    # 77 shares no factor with 240, so this takes each once. It is not COUNT, which may grow.
    return [smallest[77 * i % 240] for i in range(240)]


def _tells_sigma_from_its_square(variances: Array, sigma2: int) -> bool:
    """Whether that slip moves the stronger gain by over 5%, and M₁₂ by over 10%."""
    right, wrong = gain(variances, sigma2), gain(variances, sigma2**0.5)
    return wrong[0] > 1.051 * right[0] and abs(np.ptp(wrong) / np.ptp(right) - 1) > 0.101


def _parts(spectrum: Spectrum, s: Fraction, noisy: Array) -> dict[str, Part]:
    best, narrow = solve(spectrum, sigma2=s), solve(spectrum, sigma2=s, rank=1)
    (lam1, lam2), (g1, g2), (left1, left2) = spectrum.eigenvalues, best.gains, best.losses
    u1, u2 = spectrum.eigenvectors.T
    (a, b), (c, d) = u1, u2
    swapped, along = spectrum.matrix_with([g2, g1]), u1 @ noisy
    score, estimate = (u1 @ gaussian_score(spectrum, sigma2=s)(noisy), u1 @ best(noisy))

    def share(i: int, label: str) -> Exercise:
        loss = {"That is the loss in this direction. The gain is a share.": best.losses[i]}
        return at_noise(label, s, lambda noise: solve(spectrum, sigma2=noise).gains[i], loss)

    def entry(i: int, j: int, label: str) -> Exercise:
        wrong = {"It looks as if the gains went with the wrong directions.": swapped[i, j]}
        return at_noise(label, s, lambda noise: solve(spectrum, sigma2=noise).matrix[i, j], wrong)

    def mix(first: Fraction, second: Fraction) -> str:
        terms = ((g1, first), (g2, second))
        return " + ".join(rf"{_tex(g)} \cdot {_decimals(x, bracket=x < 0)}" for g, x in terms)

    return {
        "a": Part(
            "Find the best gain on each principal direction.",
            (share(0, "Gain g₁"), share(1, "Gain g₂")),
            r"Each gain is the signal's share of the variance, "
            r"$g_i = \lambda_i/(\lambda_i + \sigma^2)$. "
            f"So $g_1 = {_over(lam1, s)} = {_tex(g1)}$ and $g_2 = {_over(lam2, s)} = {_tex(g2)}$.",
        ),
        "b": Part(
            "Find the top row of $M$, and its loss.",
            (
                entry(0, 0, "Entry M₁₁"),
                entry(0, 1, "Entry M₁₂"),
                at_noise(
                    "Loss",
                    s,
                    lambda noise: solve(spectrum, sigma2=noise).loss,
                    {"That is the sum of the gains. Each leaves σ² times its gain.": g1 + g2},
                ),
            ),
            r"Scale each projection by its gain: $M = g_1 u_1 u_1^\top + g_2 u_2 u_2^\top$. "
            f"So $M_{{11}} = {mix(a * a, c * c)} = {_tex(best.matrix[0, 0])}$ and "
            f"$M_{{12}} = {mix(a * b, c * d)} = {_tex(best.matrix[0, 1])}$. "
            r"Each direction leaves $L_i = \sigma^2 g_i$, "
            f"so $L = {_tex(left1)} + {_tex(left2)} = {_tex(best.loss)}$.",
        ),
        "c": Part(
            "Find the loss of $M_1$, the best map of rank one.",
            (
                at_noise(
                    "Loss at rank one",
                    s,
                    lambda noise: solve(spectrum, sigma2=noise, rank=1).loss,
                    {
                        "That keeps the weaker direction.": lam1 + left2,
                        "That leaves out the dropped direction, whose variance is lost.": left1,
                    },
                ),
            ),
            "Keep the stronger direction, and lose all the variance of the other: "
            rf"$L(M_1) = L_1 + \lambda_2 = {_tex(left1)} + {lam2} = {_tex(narrow.loss)}$.",
        ),
        "d": Part(
            "Find the limit of the loss of $M$ in endless noise, and of the loss of $M_1$ as the "
            "noise vanishes.",
            (
                Exercise(
                    "Loss in endless noise",
                    lam1 + lam2,
                    {"The gains tend to that. What is then lost?": Fraction(0)},
                ),
                Exercise(
                    "Rank one, no noise", lam2, {"That is without the bottleneck.": Fraction(0)}
                ),
            ),
            r"As $\sigma^2 \to \infty$ the map answers with the mean, so "
            rf"$L \to \lambda_1 + \lambda_2 = {lam1 + lam2}$. As $\sigma^2 \to 0$ the kept "
            rf"direction is copied, and only the other is lost: $L(M_1) \to \lambda_2 = {lam2}$.",
        ),
        "e": Part(
            rf"Now let the data and the noise be Gaussian, and let $\tilde x = {_tex(noisy)}$. "
            "Find the coordinate along $u_1$ of the score there, and of Tweedie's estimate $D$.",
            (
                at_noise(
                    "Score along u₁",
                    s,
                    lambda noise: u1 @ gaussian_score(spectrum, sigma2=noise)(noisy),
                    {
                        "Check the sign: which way is uphill?": -score,
                        "That is the clean data's score. Add the noise to λ₁.": -along / lam1,
                    },
                ),
                at_noise(
                    "Estimate along u₁",
                    s,
                    lambda noise: (
                        u1 @ tweedie(gaussian_score(spectrum, sigma2=noise), noisy, sigma2=noise)
                    ),
                    {"That steps away from the mean. Check the sign.": along - s * score},
                ),
            ),
            rf"At $\sigma^2 = {s}$ the measured coordinate is $u_1^\top \tilde x = {along}$, and "
            rf"its variance is $\lambda_1 + \sigma^2 = {lam1 + s}$. So the score has "
            rf"$u_1^\top \nabla\log p = -\frac{{{along}}}{{{lam1 + s}}}$, and the step ends at "
            rf"$u_1^\top D = {along} - {s} \cdot {_tex(-score)} = {_tex(estimate)}$. "
            rf"That is the answer of part (a): $u_1^\top D = g_1 u_1^\top \tilde x$.",
        ),
    }


def _decimals(value: Array | Fraction, bracket: bool = False) -> str:
    text = ", ".join(f"{float(x):g}" for x in np.ravel([value]))
    return f"({text})" if bracket or isinstance(value, np.ndarray) else text


def _over(variance: Fraction, sigma2: Fraction) -> str:
    return rf"\frac{{{variance}}}{{{variance} + {sigma2}}}"
