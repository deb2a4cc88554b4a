"""The exercises that have a number for an answer. The chapters word the questions."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .example import EXAMPLE, POINTS
from .inputs import Number, refuse
from .loss import loss_of, parabola
from .posterior import posterior_mean
from .score import gaussian_score, tweedie
from .solver import best_along, gain, loss_left, solve
from .spectrum import Spectrum

SIGMA_SLIP = "It looks as if σ was used where σ² belongs. The formulas take the variance."
SAMPLE_SLIP = "It looks as if S was divided by n − 1. The loss averages over all n points."


@dataclass(frozen=True)
class Exercise:
    #: The label of the answer box.
    asks: str
    answer: Number
    #: Advice, and the wrong answer that calls for it.
    slips: Mapping[str, Number]


def exercise(name: str) -> Exercise:
    exercises = all_exercises()
    if name not in exercises:
        raise refuse("name", name, f"one of {', '.join(exercises)}")
    return exercises[name]


def all_exercises() -> dict[str, Exercise]:
    u1, u2 = EXAMPLE.eigenvectors.T
    cross = Spectrum.from_points([(3, 0), (-3, 0), (0, 1), (0, -1)])
    cross_by_three = Spectrum(cross.eigenvalues * Fraction(4, 3))
    nine = Spectrum([9])
    even_gain = gain(EXAMPLE.eigenvalues.mean(), 1)  # best when both directions must share one
    most_uneven = math.sqrt(EXAMPLE.eigenvalues.prod())

    def cost(matrix: Any, sigma2: Any) -> Number:
        return loss_of(matrix, EXAMPLE, sigma2=sigma2).total

    return {
        "gain": _at_noise("Gain g₁", 9, lambda s: solve(EXAMPLE, sigma2=s).gains[0]),
        "cross": Exercise(
            "Loss",
            solve(cross, sigma2=Fraction(1, 2)).loss,
            {SAMPLE_SLIP: solve(cross_by_three, sigma2=Fraction(1, 2)).loss}
            | {SIGMA_SLIP: solve(cross, sigma2=0.5**0.5).loss},
        ),
        "one gain": Exercise(
            "Loss",
            cost(even_gain * np.eye(2, dtype=int), 1),
            {"That is the best of all maps, which uses two gains.": solve(EXAMPLE, sigma2=1).loss},
        ),
        "uneven": Exercise(
            "σ²", most_uneven, {"That is σ. The question asks for σ².": most_uneven**0.5}
        ),
        "bottleneck": _at_noise(
            "Extra loss",
            4,
            lambda s: solve(EXAMPLE, sigma2=s, rank=1).loss - solve(EXAMPLE, sigma2=s).loss,
        ),
        "diagonal": Exercise(
            "Loss",
            cost(best_along(EXAMPLE, u1 + u2, sigma2=1), 1),
            {
                "That is the best symmetric map. Let it read along another direction.": cost(
                    np.outer(u1 + u2, u1 + u2) / 2 * even_gain, 1
                )
            },
        ),
        "bound": Exercise(
            "Loss as a share of the bound",
            loss_left(Fraction(1), Fraction(1)),
            {"The loss nears the bound only when λ and σ² are far apart.": Fraction(1)},
        ),
        "heavy noise": Exercise(
            "Estimated loss",
            EXAMPLE.eigenvalues.sum() - (EXAMPLE.eigenvalues**2).sum() / 50,
            {"That is the limit itself. Subtract the next term.": EXAMPLE.eigenvalues.sum()},
        ),
        "score": _at_noise("Score", 4, lambda s: gaussian_score(nine, sigma2=s)([26])[0]),
        "estimate": _at_noise(
            "Estimate",
            4,
            lambda s: tweedie(gaussian_score(Spectrum([9], mean=[10]), sigma2=s), [23], sigma2=s)[
                0
            ],
        ),
        "tanh": _at_noise(
            "Estimate along u₁", 4, lambda s: posterior_mean(POINTS, sigma2=s)(u1) @ u1
        ),
        "wrong noise": Exercise(
            "Loss in use",
            cost(solve(EXAMPLE, sigma2=1).matrix, 4),
            {
                SIGMA_SLIP: cost(solve(EXAMPLE, sigma2=1).matrix, 2),
                "That is the loss of a map trained at the new level.": solve(
                    EXAMPLE, sigma2=4
                ).loss,
            },
        ),
        "cut": _at_noise(
            "Ratio",
            16,
            lambda s: (
                min(parabola(g, 48, s) for g in (0, 1)) / solve(Spectrum([48]), sigma2=s).loss
            ),
        ),
    }


def _at_noise(asks: str, sigma2: int, answer: Callable[[Any], Number]) -> Exercise:
    return Exercise(asks, answer(sigma2), {SIGMA_SLIP: answer(sigma2**0.5)})
