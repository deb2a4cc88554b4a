"""A linear autoencoder, M = decoder @ encoder, trained by gradient descent on the exact loss."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, floats
from .loss import loss_of, standard_noise
from .spectrum import Spectrum, require_spectrum

MAX_HIDDEN = 10_000
MAX_RECORDED = 100_000_000  # steps × d², since every step's map is kept


@dataclass(frozen=True, eq=False)
class Training:
    """The record of a run, from the starting weights to the last step."""

    #: The map after each step, of shape (steps + 1, d, d).
    matrices: Array
    #: Its loss at the noise level of the training.
    losses: Array
    #: The step size that was used.
    rate: float


def train(
    spectrum: Spectrum,
    *,
    sigma2: Any,
    hidden: int,
    steps: int = 150,
    rate: float | None = None,
    seed: int = 0,
    start: Any = None,
) -> Training:
    """Descend the gradient of the loss in both layers' weights.

    Args:
        hidden: the number of hidden units, which bounds the rank of the map.
        rate: the step size; by default 1/(4(λ₁ + σ²)), which suits data in any units. A rate that
            makes the loss rise is an error. Directions far weaker than λ₁ need more steps.
        start: the first encoder, of shape (hidden, d), with its transpose as the first decoder.
            By default both are small and random: of scale 0.1 for the example.

    >>> from companion import EXAMPLE
    >>> round(float(train(EXAMPLE, sigma2=1, hidden=1).losses[-1]), 6)
    1.8
    """
    require_spectrum(spectrum)
    d, covariance = spectrum.dimension, floats(spectrum.covariance)
    noise = float(inputs.noise_variance(sigma2, finite=True))
    hidden = inputs.whole_number("hidden", hidden, 1, MAX_HIDDEN)
    steps = inputs.whole_number("steps", steps, 0, min(1_000_000, MAX_RECORDED // d**2))
    steepest = float(spectrum.eigenvalues[0]) + noise
    rate = 1 / (4 * steepest or 1) if rate is None else inputs.positive("rate", rate)
    if rate * steepest > 1e6:
        raise inputs.refuse("rate", rate, "smaller, or the weights would overflow")
    if start is None:
        encoder, decoder = standard_noise((2, hidden, d), seed) / math.sqrt(50 * max(hidden, d))
    else:
        encoder = decoder = floats(inputs.shaped("start", start, (hidden, d)))
    decoder = decoder.T

    matrices: list[Array] = []
    losses: list[float] = []
    for step in range(steps + 1):
        matrix = decoder @ encoder
        matrices.append(matrix)
        losses.append(float(loss_of(matrix, spectrum, sigma2=noise).total))
        if step and losses[-1] > losses[-2] + 1e-9 * losses[0]:
            raise inputs.refuse("rate", rate, f"smaller, for the loss rose at step {step}")
        slope = 2 * (matrix @ covariance + noise * matrix - covariance)  # ∂L/∂M
        encoder, decoder = encoder - rate * decoder.T @ slope, decoder - rate * slope @ encoder.T
    return Training(np.array(matrices), np.array(losses), rate)
