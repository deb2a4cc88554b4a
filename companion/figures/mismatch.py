"""What it costs to train at one noise level and be used at another."""

from dataclasses import replace

from ..loss import loss_of
from ..solver import parabola, solve
from .parts.data import DATA, VARIANCES
from .parts.directions import dot_per_direction, parabola_panel, parabolas
from .parts.figure import Axis, Figure, Frame, Readout
from .parts.marks import Label, Marks, curve, dots, guide
from .parts.noise import LEVELS, NOISE, against_noise
from .parts.readouts import gain_readouts

TRUE_NOISE = 1


def mismatch() -> Figure:
    def cost(sigma2: float) -> float:
        return float(loss_of(solve(DATA, sigma2=sigma2).matrix, DATA, sigma2=TRUE_NOISE).total)

    least = cost(TRUE_NOISE)
    curves: Marks = {
        "least": guide([0.01, 100], least),
        "label": Label((100, least), "the best possible", "muted", "right", (-4, -16)),
        "costs": curve(LEVELS, [cost(s) for s in LEVELS], "map"),
    }

    def frame(sigma2: float) -> Frame:
        learned, paid = solve(DATA, sigma2=sigma2), cost(sigma2)
        heights = parabola(learned.gains, VARIANCES, TRUE_NOISE)
        return Frame(
            [
                dot_per_direction("used", learned.gains, heights),
                {"cost": dots((sigma2, paid), "map")},
            ],
            gain_readouts(learned)
            | {"Loss in use": Readout(paid, "map"), "Excess": Readout(paid - least)},
        )

    return Figure(
        "First, the two parabolas of the true noise, with dots at the gains that training at "
        "another noise level gives. Second, the loss in use, lowest where the two levels agree.",
        [
            parabola_panel("Loss in each direction, in use", parabolas(TRUE_NOISE)),
            against_noise("Total loss in use", Axis(0, 5, range(6)), curves, "σ² in training"),
        ],
        [replace(NOISE, label="σ² in training")],
        frame,
    )
