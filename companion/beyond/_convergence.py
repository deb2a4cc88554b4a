"""Tell when training has reached a best map of its rank, or why it will not."""

import numpy as np

from .._inputs import Array
from ..solver import solve
from ..spectrum import Spectrum

MAX_STEPS = 1_000_000
FIRST_LOOK = 150  # steps before the first test
SETTLED = 1e-7  # how near a best map is near enough, as a share of the largest gain


class Goal:
    """For weights along the principal directions, where S is diagonal."""

    def __init__(self, variances: Array, sigma2: float, hidden: int, rate: float) -> None:
        self.variances, self.sigma2, self.hidden, self.rate = variances, sigma2, hidden, rate
        self.gains = solve(Spectrum(variances), sigma2=sigma2).gains
        self.occurs = variances + sigma2 > 0  # the loss says nothing of inputs that never occur
        self.tolerance = SETTLED * (self.gains[0] or 1e-3)  # data that does not vary has no gain
        self.next_look = FIRST_LOOK
        self.last_encoder = np.empty(0)

    def is_reached(self, step: int, A: Array, B: Array) -> bool:
        if step < self.next_look:
            return False
        self.next_look = min(MAX_STEPS, step + step // 4)
        distance = self._distance(np.where(self.occurs, A, 0), B)
        if distance <= self.tolerance:
            return True
        for cause, pace in self._slow_parts():
            needed = 4 / (self.rate * pace)
            if needed > MAX_STEPS:
                raise _cannot_converge(
                    f"{cause} and a rate of {self.rate:.3g}, which would take about {needed:.0e} "
                    "steps (the default rate is small when the largest variance or the noise is "
                    "large)"
                )
        if np.array_equal(A, self.last_encoder):
            raise _cannot_converge("weights that rest on a saddle, where the gradient is zero")
        self.last_encoder = A
        if step == MAX_STEPS:
            raise _cannot_converge(f"a map that is still {distance:.1g} from the best")
        return False

    def _distance(self, A: Array, B: Array) -> float:
        """The largest of three errors. Only a best map has none of them, even in a tie."""
        M = B @ A
        asymmetry = M - M.T
        gain_error = B @ (A @ M - A * self.gains)  # 0 if each direction has its gain, or is dropped
        trace_error = M.trace() - self.gains[: self.hidden].sum()  # 0 if it keeps the largest
        faults = asymmetry, gain_error, trace_error
        return max(np.abs(fault).max() for fault in faults)

    def _slow_parts(self) -> list[tuple[str, float]]:
        """What descent must do, each with its pace: a step does 2·rate·pace of what remains."""
        wanted = np.count_nonzero(self.gains[: self.hidden] > self.tolerance)
        if wanted == 0:
            return []
        last, weakest = self.variances[wanted - 1], self.variances[self.occurs][-1]
        parts = [
            (f"a direction of variance {last:.3g}", last),
            (f"weights to unlearn where the variance is {weakest:.3g}", weakest + self.sigma2),
        ]
        dropped = self.gains[wanted:]
        if len(dropped) and self.gains[wanted - 1] - dropped[0] > self.tolerance:
            parts.append(("directions that nearly tie at the cut", last - self.variances[wanted]))
        return parts


def _cannot_converge(cause: str) -> ValueError:
    return ValueError(
        f"training must converge within {MAX_STEPS:,} steps; got {cause}. "
        "Pass steps= to stop early, or use solve() for the best map"
    )
