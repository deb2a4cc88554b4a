"""The exercises that have a number for an answer. The chapters word the questions."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .._inputs import Number, Scalar, refuse
from ..beyond.posterior import posterior_mean
from ..beyond.sampler import sample
from ..example import EXAMPLE, POINTS
from ..loss import loss_of
from ..score import gaussian_score
from ..solver import Denoiser, best_along, solve
from ..spectrum import Spectrum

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
    variances, half = EXAMPLE.eigenvalues, Fraction(1, 2)
    cross = Spectrum.from_points([(3, 0), (-3, 0), (0, 1), (0, -1)])
    sample_cross = Spectrum(cross.eigenvalues * Fraction(4, 3))
    # The best gain when both directions must share one.
    even_gain = solve(Spectrum([variances.mean()]), sigma2=1).gains[0]
    most_uneven = math.sqrt(variances.prod())
    largest_entry = solve(EXAMPLE, sigma2=most_uneven).matrix[0, 1]
    moved = Spectrum([75], mean=[10])

    def score_at(noisy: int, sigma2: Any) -> Any:
        return gaussian_score(Spectrum([Fraction(3, 4)]), sigma2=sigma2)([noisy])[0]

    def best(sigma2: Any, rank: int | None = None) -> Denoiser:
        return solve(EXAMPLE, sigma2=sigma2, rank=rank)

    def total(matrix: Any, sigma2: Any) -> Number:
        return loss_of(matrix, EXAMPLE, sigma2=sigma2).total

    def left(variance: Any, sigma2: Any) -> Number:
        return solve(Spectrum([variance]), sigma2=sigma2).loss

    def cut_ratio(sigma2: Any) -> Number:
        return min(48, sigma2) / left(48, sigma2)

    three, signs = Spectrum.from_points([[1], [2], [6]]).eigenvalues[0], [[-1], [1]]

    def stepped(variances: list[Scalar]) -> Number:
        return sample(lambda s: solve(Spectrum([4]), sigma2=s), [10], sigma2=variances)[-1, 0]

    return {
        "variance": Exercise(
            "Variance",
            three,
            {
                "That divides by n − 1. These three are all the outcomes, so divide by n.": (
                    three * 3 / 2
                ),
                "That is the mean square. Subtract the mean before squaring.": three + 3**2,
            },
        ),
        "chance": at_noise(
            "Chance", 4, lambda s: posterior_mean(signs, sigma2=s).weights([2])[1], {}
        ),
        "step": Exercise(
            "After the step",
            stepped([16, 4]),
            {
                "That is the guess D. Keep some of the noise.": stepped([16, 0]),
                "That scales the noise by the ratio of variances. Use σ′/σ.": stepped([16, 1]),
            },
        ),
        "gain": at_noise("Gain g₁", 9, lambda s: best(s).gains[0], {}),
        "cross": at_noise(
            "Loss",
            half,
            lambda s: solve(cross, sigma2=s).loss,
            {SAMPLE_SLIP: solve(sample_cross, sigma2=half).loss},
        ),
        "one gain": Exercise(
            "Loss",
            total(even_gain * np.eye(2, dtype=int), 1),
            {
                "That is the best of all maps, which uses two gains.": best(1).loss,
                "That is the best gain. What loss does it leave?": even_gain,
            },
        ),
        "uneven": Exercise(
            "σ²",
            most_uneven,
            {
                "That is σ. The question asks for σ².": most_uneven**0.5,
                "That is the largest entry. At what σ² is it reached?": largest_entry,
            },
        ),
        "bottleneck": at_noise(
            "Extra loss",
            4,
            lambda s: best(s, 1).loss - best(s).loss,
            {"That is the whole loss at rank one. How much of it is extra?": best(4, 1).loss},
        ),
        "diagonal": Exercise(
            "Loss",
            total(best_along(EXAMPLE, u1 + u2, sigma2=1), 1),
            {
                "That is the best symmetric map. Let it read along another direction.": total(
                    even_gain * np.outer(u1 + u2, u1 + u2) / 2, 1
                )
            },
        ),
        "uneven noise": Exercise(
            "Least loss",
            variances[0] + left(variances[1], half),
            {
                "That keeps u₁. Does it still save more?": left(variances[0], 25) + variances[1],
                "That keeps both directions.": left(variances[0], 25) + left(variances[1], half),
            },
        ),
        "bound": Exercise(
            "Share of the bound",
            left(1, 1),
            {"The loss nears the bound only when λ and σ² are far apart.": Fraction(1)},
        ),
        "heavy noise": Exercise(
            "Estimated loss",
            variances.sum() - (variances**2).sum() / 50,
            {
                "That is the limit itself. Subtract the next term.": variances.sum(),
                "That is the true loss. What does the approximation give?": best(50).loss,
            },
        ),
        "score": at_noise(
            "Score",
            Fraction(1, 4),
            lambda s: score_at(2, s),
            {"Check the sign: which way is uphill?": score_at(-2, Fraction(1, 4))},
        ),
        "estimate": at_noise(
            "Estimate",
            25,
            lambda s: solve(moved, sigma2=s)([22])[0],
            {"That shrinks toward zero, not the mean.": solve(Spectrum([75]), sigma2=25)([22])[0]},
        ),
        "tanh": at_noise("Coordinate", 4, lambda s: posterior_mean(POINTS, sigma2=s)(u1) @ u1, {}),
        "wrong noise": at_noise(
            "Loss in use",
            4,
            lambda s: total(best(1).matrix, s),
            {"That is the loss of a map trained at the new level.": best(4).loss},
        ),
        "cut": at_noise("Ratio", 16, cut_ratio, {"That is upside down.": 1 / cut_ratio(16)}),
    }


def at_noise(
    asks: str, sigma2: Any, answer: Callable[[Any], Number], slips: dict[str, Number]
) -> Exercise:
    """An exercise that also knows what using σ for σ² would give."""
    return Exercise(asks, answer(sigma2), {SIGMA_SLIP: answer(sigma2**0.5), **slips})
