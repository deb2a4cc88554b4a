"""What the problem's solution states must be in the text of its part, and in an output there."""

from collections.abc import Iterator
from math import inf
from pathlib import Path

import numpy as np

from .formulas.compare import in_words
from .formulas.evaluate import value
from .formulas.judge import Judge
from .formulas.notation import expression
from .formulas.scope import Scope

AT_EACH_END = ["g_1", "g_2", "L", "L(M_1)"]
#: For each part, the quantities at each σ².
STATED: dict[str, dict[float, list[str]]] = {
    "a-gains": {4: ["g_1", "g_2", "L_1", "L_2", "L"]},
    "b-optimal-map": {
        1: [
            *("g_1", "g_2", "u_1 u_1^T", "u_2 u_2^T", "M", "L", "L(I)", "L(0)"),
            *(r"L_\text{clean}", r"L_\text{noise}"),
        ],
        4: ["L"],
    },
    "c-rank-one": {1: ["L_1", "L_2", r"\lambda", "M_1", "L(M_1)", "L(g_2 u_2 u_2^T)"]},
    "d-limits": {0: AT_EACH_END, 0.01: AT_EACH_END, 100: AT_EACH_END, inf: AT_EACH_END},
    "e-tweedie": {4: [r"-(S + \sigma^2 I)^{-1} x_1", "M x_1"]},
}


def missing(path: Path, judge: Judge, scope: Scope) -> Iterator[str]:
    for sigma2, quantities in STATED.get(path.stem, {}).items():
        world = scope.world(0).at_noise(sigma2)
        tied = [shown for shown in judge.shown if shown.meaning]
        outputs = [s.right for s in tied if s.sigma2 is None or np.isclose(s.sigma2, sigma2)]
        places = {
            "the text": np.array(judge.stated),
            "an output": np.hstack([[], *map(np.ravel, outputs)]),
        }
        for quantity in quantities:
            right = value(expression(quantity), world)
            for place, numbers in places.items():
                if not all(np.isclose(x, numbers, 1e-3, 1e-8).any() for x in np.ravel(right)):
                    yield (
                        f"{path.name}: the solution states {quantity} = {in_words(right)} "
                        f"at σ² = {sigma2:g}, and that is missing from {place}"
                    )
