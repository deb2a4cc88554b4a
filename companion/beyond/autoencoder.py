"""A linear autoencoder, M = decoder @ encoder, trained by gradient descent on the exact loss."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .. import _inputs
from .._inputs import Array, Numbers, Scalar, arrays, floats
from .._inputs.frozen import Frozen
from ..display.typeset import plain
from ..simulation import random_stream
from ..spectrum import Spectrum, require_spectrum
from ._convergence import MAX_STEPS, Goal

MAX_DIMENSION = 4096  # each map that is kept then takes 134 MB
MAX_HIDDEN = 10_000
MAX_RECORDED = 100_000_000  # numbers in the maps that are kept when `steps` is given
KEPT = 4_000_000  # and when it is not


@dataclass(frozen=True, eq=False, repr=False)
class Training(Frozen):
    """The record of a run, from the starting weights to the last step."""

    #: The map after each of the `recorded` steps, of shape (len(recorded), d, d).
    matrices: Array
    #: The loss after every step, at the noise level of the training. The first is the start's.
    losses: Array
    #: The step size that was used.
    rate: float
    #: The final encoder A, of shape (hidden, d).
    encoder: Array
    #: The final decoder B, of shape (d, hidden).
    decoder: Array
    #: The steps whose maps were kept. That is all, unless a long run with no `steps` thinned them.
    recorded: Array

    def __repr__(self) -> str:
        steps, loss = len(self.losses) - 1, plain(self.losses[-1])
        return f"Training(hidden={len(self.encoder)}, steps={steps}, loss={loss})"


def train(
    spectrum: Spectrum,
    *,
    sigma2: Scalar,
    hidden: int,
    steps: int | None = None,
    rate: float | None = None,
    seed: int = 0,
    start: Numbers | None = None,
) -> Training:
    r"""Descend the gradient of the loss in both layers' weights.

    Args:
        spectrum: the data's eigenvalues and eigenvectors.
        sigma2: the noise variance.
        hidden: the number of hidden units, which bounds the rank of the map.
        steps: how many steps to take. By default, as many as it takes to reach a best map of that
            rank; if a million would not do, the error says why.
        rate: the step size; by default $\eta = 1/(4(\lambda_1 + \sigma^2))$, which suits data in
            any units. A rate that makes the loss rise is an error.
        seed: chooses the first weights, which are small and random: of scale 0.1 for the example.
        start: the first encoder instead, of shape (hidden, d). Its transpose is the first decoder.

    >>> from companion import EXAMPLE, train
    >>> train(EXAMPLE, sigma2=1, hidden=1)
    Training(hidden=1, steps=150, loss=1.8)
    """
    require_spectrum(spectrum)
    d = _inputs.whole_number("the dimension", spectrum.dimension, 1, MAX_DIMENSION)
    noise = float(_inputs.noise_variance(sigma2, finite=True))
    hidden = _inputs.whole_number("hidden", hidden, 1, MAX_HIDDEN)
    steepest = float(spectrum.eigenvalues[0]) + noise
    if rate is None:
        rate = 1 / (4 * steepest) if steepest else 1.0  # a loss that is flat takes any rate
    else:
        rate = _inputs.positive("rate", rate)
    if rate * steepest > 1e6:
        raise _inputs.refuse("rate", rate, "smaller, or the weights would overflow")
    if start is None:
        size = 1 / math.sqrt(50 * max(hidden, d))
        encoder, decoder = size * random_stream(seed).normal(size=(2, hidden, d))
    else:
        encoder = decoder = floats(arrays.shaped("start", start, (hidden, d), spectrum.columns))

    # Along the principal directions S is diagonal, which makes a step cheap in any dimension.
    U, variances = floats(spectrum.eigenvectors), floats(spectrum.eigenvalues)
    if len(variances) < d:  # the weights never leave the span of those and their own start
        U = np.linalg.qr(np.hstack([U, encoder.T, decoder.T]))[0]
        variances = np.pad(variances, (0, U.shape[1] - len(variances)))
    if steps is not None:
        steps = _inputs.whole_number("steps", steps, 0, min(MAX_STEPS, MAX_RECORDED // d**2))
    goal = Goal(variances, noise, hidden, rate)

    losses: list[float] = []
    maps: dict[int, Array] = {}
    stride = 1
    descent = _descend(encoder @ U, (decoder @ U).T, variances, noise, rate)
    for step, (A, B, loss) in enumerate(descent):
        if losses and not loss <= losses[-1] + 1e-9 * losses[0]:  # a NaN fails this too
            raise _inputs.refuse("rate", rate, f"smaller, for the loss rose at step {step}")
        losses.append(loss)
        is_last = goal.is_reached(step, A, B) if steps is None else step == steps
        if is_last or step % stride == 0:
            maps[step] = (U @ B) @ (A @ U.T)
        if is_last:
            break
        if steps is None and len(maps) > max(2, KEPT // d**2):
            stride *= 2
            maps = {kept: maps[kept] for kept in maps if kept % stride == 0}
    matrices, recorded = np.array([*maps.values()]), np.array([*maps])
    return Training(matrices, np.array(losses), rate, A @ U.T, U @ B, recorded)


def _descend(
    A: Array, B: Array, variances: Array, sigma2: float, rate: float
) -> Iterator[tuple[Array, Array, float]]:
    """The weights and their loss after each step, where S is diagonal.

    The gradients are BᵀG and GAᵀ, with G = 2(BAC − S) and C = S + σ²I. They are multiplied out
    here, so that a narrow network needs no d × d matrix.
    """
    total = variances.sum()
    while True:
        AC, SB = A * (variances + sigma2), variances[:, None] * B
        slope_in_A = 2 * (np.linalg.multi_dot([B.T, B, AC]) - SB.T)
        slope_in_B = 2 * (np.linalg.multi_dot([B, AC, A.T]) - (A * variances).T)
        loss = total + np.vdot(A, slope_in_A / 2 - SB.T)  # tr S − 2 tr(MS) + tr(MCMᵀ)
        if loss < 1e-3 * total:  # that cancels, so take the squares themselves
            M = B @ A
            loss = ((M - np.eye(len(M))) ** 2 @ variances).sum() + sigma2 * np.vdot(M, M)
        yield A, B, float(loss)
        A, B = A - rate * slope_in_A, B - rate * slope_in_B
