"""The coding exercises: the right function for each, its usual slips, and problems to try."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._inputs import Array
from ..score import gaussian_score, tweedie
from ..simulation import random_stream
from ..solver import solve
from ..spectrum import Spectrum

Function = Callable[..., Any]

SIGMA = "It looks as if σ was used where σ² belongs. The argument sigma2 is already the variance."
SQUARED = "It looks as if sigma2 was squared. It is already the variance."
SAMPLE = "S has the wrong divisor: here it came to n − 1, which np.cov uses. Divide by len(X)."
UNDIVIDED = "It looks as if S was not divided by n."
TURNED = "It looks as if rows were taken for columns. "
ROWS = TURNED + "Each row of X is a point, so S comes from X.T @ X."
COLUMNS = TURNED + "The eigenvectors are the columns of U, as in U[:, 0]."
STAR = "It looks as if matrices were combined entry by entry, as *, / and ** do. Use @."
POWER = "**-1 inverts each entry, and not the matrix. Use np.linalg.inv."
EVERYWHERE = "It looks as if sigma2 was added to every entry of S. Add sigma2 * np.eye(len(S))."


@dataclass(frozen=True)
class Task:
    arguments: tuple[str, ...]
    right: Function
    #: Advice, and the wrong function that calls for it.
    slips: list[tuple[str, Function]]
    #: How many times the usual noise its problems have.
    loudness: int = 1

    def all_slips(self) -> list[tuple[str, Function]]:
        return [
            (SIGMA, lambda data, sigma2, *rest: self.right(data, sigma2**0.5, *rest)),
            (SQUARED, lambda data, sigma2, *rest: self.right(data, sigma2**2, *rest)),
            *self.slips,
        ]


def problems(task: Task) -> list[list[Any]]:
    """Small whole numbers, to be checked by hand. No σ² is 1, where σ would pass for it."""
    stream, found = random_stream(12), []
    for n, d, sigma2, k in ((4, 3, 4, 1), (5, 2, 9, 1), (6, 4, 0.25, 2), (7, 3, 30, 2)):
        X = stream.randint(-4, 5, (n, d)).astype(float)
        X[-1] -= X.sum(axis=0)  # for a mean of zero
        noisy = stream.randint(-4, 5, (n - 2, d)).astype(float)
        given = {
            "X": X,
            "S": _covariance(X),
            "sigma2": task.loudness * sigma2,
            "k": k,
            "noisy": noisy,
        }
        found.append([given[name] for name in task.arguments])
    return found


def _covariance(centred: Array) -> Array:
    return centred.T @ centred / len(centred)


def _gains(covariance: Array, sigma2: float) -> Array:
    variances = np.linalg.eigvalsh(covariance)[::-1]
    return variances / (variances + sigma2)


def _noisy(covariance: Array, sigma2: float) -> Array:
    return covariance + sigma2 * np.eye(len(covariance))


def _inverse(covariance: Array, sigma2: float) -> Array:
    return np.linalg.inv(_noisy(covariance, sigma2))


def _best(covariance: Array, sigma2: float, rank: int | None = None) -> Array:
    return solve(Spectrum.from_covariance(covariance), sigma2=sigma2, rank=rank).matrix


def _by_rows(covariance: Array, sigma2: float, k: int) -> Array:
    rows = np.linalg.eigh(covariance)[1][-k:]
    return rows.T * _gains(covariance, sigma2)[:k][::-1] @ rows


def _by_sorted_rows(covariance: Array, sigma2: float, k: int) -> Array:
    rows = np.linalg.eigh(covariance)[1][:, ::-1][:k]
    return rows.T * _gains(covariance, sigma2)[:k] @ rows


def _crossed(covariance: Array, sigma2: float, k: int) -> Array:
    weakest = np.linalg.eigh(covariance)[1][:, :k]
    return weakest * _gains(covariance, sigma2)[:k] @ weakest.T


def _step(covariance: Array, sigma2: float, noisy: Array) -> Array:
    return tweedie(
        gaussian_score(Spectrum.from_covariance(covariance), sigma2=sigma2), noisy, sigma2=sigma2
    )


TASKS = {
    "gains": Task(
        ("X", "sigma2"),
        lambda x, s: solve(Spectrum.from_points(x), sigma2=s).gains,
        [
            (SAMPLE, lambda x, s: _gains(np.cov(x.T), s)),
            (ROWS, lambda x, s: _gains(x @ x.T / len(x), s)),
            (UNDIVIDED, lambda x, s: _gains(x.T @ x, s)),
            (
                "These are the losses, which are σ² times the gains.",
                lambda x, s: s * _gains(_covariance(x), s),
            ),
        ],
    ),
    "map": Task(
        ("X", "sigma2"),
        lambda x, s: _best(_covariance(x), s),
        [
            (SAMPLE, lambda x, s: _best(np.cov(x.T), s)),
            (ROWS, lambda x, s: _best(x @ x.T / len(x), s)),
            (STAR, lambda x, s: _covariance(x) * _inverse(_covariance(x), s)),
            (STAR, lambda x, s: _covariance(x) / _noisy(_covariance(x), s)),
            (POWER, lambda x, s: _covariance(x) @ _noisy(_covariance(x), s) ** -1),
            (UNDIVIDED, lambda x, s: _best(x.T @ x, s)),
            (EVERYWHERE, lambda x, s: _covariance(x) @ np.linalg.pinv(_covariance(x) + s)),
        ],
    ),
    "rank": Task(
        ("S", "sigma2", "k"),
        _best,
        [
            (COLUMNS, _by_rows),
            (COLUMNS, _by_sorted_rows),
            (
                "It looks as if the weakest directions were kept. eigh lists them first.",
                lambda c, s, k: _best(c, s) - _best(c, s, len(c) - k),
            ),
            (
                "This keeps the right directions, but does not shrink them.",
                lambda c, s, k: _best(c, 0, k),
            ),
            ("The gains went with the wrong directions. Take the same end of lam and U.", _crossed),
            ("This keeps every direction.", lambda c, s, k: _best(c, s)),
        ],
    ),
    "heavy": Task(
        ("S", "sigma2"),
        lambda c, s: c.trace() - (np.linalg.eigvalsh(c) ** 2).sum() / s,
        [
            (STAR, lambda c, s: c.trace() - (c * c).trace() / s),
            (
                "This squares the trace. Take the trace of the square.",
                lambda c, s: c.trace() - c.trace() ** 2 / s,
            ),
            (
                "Check the sign: shrinking saves something.",
                lambda c, s: c.trace() + (c @ c).trace() / s,
            ),
        ],
        loudness=2000,
    ),
    "step": Task(
        ("S", "sigma2", "noisy"),
        _step,
        [
            (SIGMA, lambda c, s, y: y - s**0.5 * y @ _inverse(c, s)),
            (
                "Check the sign: the score points toward the mean.",
                lambda c, s, y: 2 * y - _step(c, s, y),
            ),
            (
                "This is the clean data's score. Add the noise to S.",
                lambda c, s, y: y - s * y @ _inverse(c, 0),
            ),
            ("These are the scores. Now take the step.", lambda c, s, y: -y @ _inverse(c, s)),
            ("The step is σ² times the score.", lambda c, s, y: y - y @ _inverse(c, s)),
            (POWER, lambda c, s, y: y - s * y @ _noisy(c, s) ** -1),
            (EVERYWHERE, lambda c, s, y: y - s * y @ np.linalg.pinv(c + s)),
            (TURNED + "Return one point to a row.", lambda c, s, y: _step(c, s, y).T),
        ],
    ),
}
