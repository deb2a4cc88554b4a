"""The coding exercises: test a student's function on new problems, and name the usual slips."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._inputs import Array, refuse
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
EVERYWHERE = "It looks as if sigma2 was added to every entry of S. Add sigma2 * np.eye(len(S))."


@dataclass(frozen=True)
class Task:
    arguments: tuple[str, ...]
    right: Function
    #: Advice, and the wrong function that calls for it.
    slips: list[tuple[str, Function]]


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    text: str

    def __repr__(self) -> str:
        return self.text


def grade(name: str, function: Function) -> Verdict:
    """Test a function on problems that are not in the book, and say what went wrong.

    Args:
        name: the coding exercise's name, which its cell gives.
        function: the student's answer.

    >>> from companion.explore import grade
    >>> grade("gains", lambda X, sigma2: ...)
    Not finished yet. Replace each ... with your own code, and run the cell again.
    """
    if name not in TASKS:
        raise refuse("name", name, f"one of {', '.join(TASKS)}")
    if not callable(function):
        raise refuse("function", function, "the function itself, with no brackets after its name")
    task, problems = TASKS[name], _problems()
    for problem in problems:
        given = [problem[argument] for argument in task.arguments]
        expected = np.asarray(task.right(*given), float)
        try:
            returned = function(*(x.copy() if isinstance(x, np.ndarray) else x for x in given))
            advice = _advice(task, given, expected, returned)
        except Exception as error:
            returned, advice = error, _after_error(error)
        if returned is None or "ellipsis" in repr(returned).lower():
            rest = (
                "Replace each ... with your own code" if returned is not None else "Return a result"
            )
            return Verdict(False, f"Not finished yet. {rest}, and run the cell again.")
        if advice:
            facts = {
                **dict(zip(task.arguments, given, strict=True)),
                "Expected": expected,
                "Yours": returned,
            }
            lines = (f"{key + ':':<10}{_text(value)}" for key, value in facts.items())
            return Verdict(False, "\n".join([f"✗ Not yet. {advice}", "", *lines]))
    return Verdict(True, f"✓ Right, on all {len(problems)} problems.")


def _advice(task: Task, given: list[Array], expected: Array, returned: Any) -> str:
    def matches(target: Any) -> bool:
        return np.shape(returned) == np.shape(target) and np.allclose(
            np.asarray(returned, float), target, 1e-6
        )

    if matches(expected):
        return ""
    slips: list[tuple[str, Function]] = [
        (SIGMA, lambda data, sigma2, *rest: task.right(data, sigma2**0.5, *rest)),
        (SQUARED, lambda data, sigma2, *rest: task.right(data, sigma2**2, *rest)),
    ]
    for advice, slip in slips + task.slips:
        with np.errstate(all="ignore"):
            wrong = slip(*given)
        if matches(wrong):
            return advice
    if np.shape(returned) != expected.shape:
        return f"The result should have shape {expected.shape}, and has {np.shape(returned)}."
    if expected.ndim == 1 and np.allclose(np.sort(returned), np.sort(expected)):
        return "These are the right values in the wrong order. Put the strongest first."
    return "The values differ."


def _after_error(error: Exception) -> str:
    line = traceback.extract_tb(error.__traceback__)[1:2]
    place = (
        f" at line {line[0].lineno}" if line and line[0].filename != inspect.getfile(grade) else ""
    )
    hints = {
        "broadcast": "Two shapes do not match. Check the size of np.eye, any .T, and whether a * "
        "should be an @.",
        "matmul": "The shapes on each side of an @ do not fit. Check for rows taken for columns, "
        "and for a vector where a matrix belongs.",
    }
    hint = next((advice for word, advice in hints.items() if word in str(error)), "")
    return f"Your function stopped{place}. {hint}".strip()


def _text(value: object) -> str:
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    text = np.array2string(np.asarray(value), precision=4, suppress_small=True, threshold=40)
    return text.replace("\n", "\n" + " " * 10)


def _problems() -> list[dict[str, Any]]:
    """Small whole numbers, to be checked by hand. No σ² is 1, where σ would pass for it."""
    stream, problems = random_stream(12), []
    for n, d, sigma2, k in ((4, 3, 4, 1), (5, 2, 9, 1), (6, 4, 0.25, 2), (7, 3, 30, 2)):
        points = stream.randint(-4, 5, (n, d)).astype(float)
        points[-1] -= points.sum(axis=0)  # for a mean of zero
        noisy = stream.randint(-4, 5, (n - 2, d)).astype(float)
        problems.append(
            {"X": points, "S": points.T @ points / n, "sigma2": sigma2, "k": k, "noisy": noisy}
        )
    return problems


def _covariance(centred: Array) -> Array:
    return centred.T @ centred / len(centred)


def _gains(covariance: Array, sigma2: float) -> Array:
    variances = np.linalg.eigvalsh(covariance)[::-1]
    return variances / (variances + sigma2)


def _inverse(covariance: Array, sigma2: float) -> Array:
    return np.linalg.inv(covariance + sigma2 * np.eye(len(covariance)))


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
            (STAR, lambda x, s: (c := _covariance(x)) * _inverse(c, s)),
            (STAR, lambda x, s: (c := _covariance(x)) / (c + s * np.eye(len(c)))),
            (UNDIVIDED, lambda x, s: _best(x.T @ x, s)),
            (EVERYWHERE, lambda x, s: (c := _covariance(x)) @ np.linalg.pinv(c + s)),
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
        lambda c, s: (lam := Spectrum.from_covariance(c).eigenvalues).sum() - (lam**2).sum() / s,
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
            (EVERYWHERE, lambda c, s, y: y - s * y @ np.linalg.pinv(c + s)),
            (TURNED + "Return one point to a row.", lambda c, s, y: _step(c, s, y).T),
        ],
    ),
}
