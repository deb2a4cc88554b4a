"""Test a student's function on new problems, and say what went wrong."""

import inspect
import traceback
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._inputs import Array, refuse
from .coding import TASKS, Function, Task, problems

UNFINISHED = "Not finished yet. Replace each ... with your own code, and run the cell again."
HINTS = {
    "broadcast": "Two shapes do not match. Check the size of np.eye, any .T, and whether a * "
    "should be an @.",
    "matmul": "The shapes on each side of an @ do not fit. Check for rows taken for columns, and "
    "for a vector where a matrix belongs.",
}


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
    task, cases = TASKS[name], problems(TASKS[name])
    for given in cases:
        expected = np.asarray(task.right(*given), float)
        try:
            with np.errstate(all="ignore"):
                returned = function(*(x.copy() if isinstance(x, np.ndarray) else x for x in given))
        except Exception as error:
            returned = error
        if returned is None:
            return Verdict(False, "Not finished yet. Return a result, and run the cell again.")
        if _has_a_blank(returned):
            return Verdict(False, UNFINISHED)
        if advice := _advice(task, given, expected, returned, function):
            facts = dict(zip(task.arguments, given, strict=True))
            facts |= {"Expected": expected, "Yours": returned}
            lines = (f"{key + ':':<10}{_text(value)}" for key, value in facts.items())
            return Verdict(False, "\n".join([f"✗ Not yet. {advice}", "", *lines]))
    return Verdict(True, f"✓ Right, on all {len(cases)} problems.")


def _has_a_blank(returned: object) -> bool:
    """Whether a ... was returned, or was among the variables when the function stopped."""
    if isinstance(returned, Exception):
        for frame, _ in traceback.walk_tb(returned.__traceback__):
            if any(value is ... for value in frame.f_locals.values()):
                return True
    return "ellipsis" in repr(returned).lower()


def _advice(task: Task, given: list[Any], expected: Array, returned: Any, function: Any) -> str:
    """Nothing if it is right."""
    if isinstance(returned, Exception):
        return _after_error(returned)
    if isinstance(returned, tuple) and any(np.ndim(part) for part in returned):
        return f"It returns {len(returned)} things, with commas between. Return only the result."
    try:
        result = np.real_if_close(np.asarray(returned, complex))  # eig may give complex numbers
    except (TypeError, ValueError):
        return f"The result should be numbers, and is a {type(returned).__name__}."

    def matches(target: Any, allowed: float = 1e-8) -> bool:
        return result.shape == np.shape(target) and np.allclose(result, target, 1e-6, allowed)

    if matches(expected):
        return ""
    for advice, slip in task.all_slips():
        with np.errstate(all="ignore"):
            if matches(slip(*given)):
                return advice
    if result.shape != expected.shape:
        return f"The result should have shape {expected.shape}, and has {result.shape}."
    if matches(expected, 0.005):
        return "These are right but for the last digits. Return the result without rounding it."
    if "eig" in getattr(getattr(function, "__code__", None), "co_names", ()):
        return "np.linalg.eig lists the directions in no particular order. Use eigh, which sorts."
    if expected.ndim == 1 and np.allclose(np.sort(result), np.sort(expected)):
        return "These are the right values in the wrong order. Put the strongest first."
    return "The values differ."


def _after_error(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename != inspect.getfile(grade)]
    place = f" at line {own[0].lineno}" if own else ""
    hint = next((advice for word, advice in HINTS.items() if word in str(error)), "")
    return f"Your function stopped{place}. {hint}".strip()


def _text(value: object) -> str:
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    with np.printoptions(precision=6, suppress=True, threshold=40):
        return str(value).replace("\n", "\n" + " " * 10)
