"""Part (a): each direction's parabola with its minimum, and the gains against σ²."""

from ..solver import gain, solve
from .parts.data import DATA, VARIANCES
from .parts.directions import dot_per_direction, parabola_panel, parabolas
from .parts.figure import Axis, Figure, Frame, Readout
from .parts.marks import Label, Marks, curve, guide
from .parts.noise import LEVELS, NOISE, against_noise
from .parts.readouts import by_direction, gain_readouts


def gains() -> Figure:
    curves: Marks = {
        "half": guide([0.01, 100], 0.5),
        "curve₁": curve(LEVELS, gain(VARIANCES[0], LEVELS), "first"),
        "curve₂": curve(LEVELS, gain(VARIANCES[1], LEVELS), "second"),
        "g₁": Label((2, gain(VARIANCES[0], 2)), "g₁", "first", "left", (10, 2)),
        "g₂": Label((0.5, gain(VARIANCES[1], 0.5)), "g₂", "second", "right", (-10, -8)),
    }

    def frame(sigma2: float) -> Frame:
        best = solve(DATA, sigma2=sigma2)
        return Frame(
            [
                parabolas(sigma2) | dot_per_direction("minimum", best.gains, best.losses),
                dot_per_direction("gain", sigma2, best.gains),
            ],
            gain_readouts(best)
            | by_direction("Loss L", best.losses)
            | {"Total loss": Readout(best.loss, "map")},
        )

    return Figure(
        "First, each direction's loss as a parabola in its gain, with a dot at the minimum. "
        "Second, both best gains falling from one to zero as the noise grows, each passing one "
        "half where the noise variance equals its own.",
        [
            parabola_panel("Loss in each direction", {}),
            against_noise("Best gain", Axis(0, 1, (0, 0.25, 0.5, 0.75, 1)), curves),
        ],
        [NOISE],
        frame,
    )
