"""Why the posterior mean beats the linear map, and by how much."""

import numpy as np

from ..example import POINTS
from ..posterior import posterior_mean
from ..posterior_loss import corner_loss
from ..solver import loss_curve, solve
from .parts.data import DATA, DIRECTIONS
from .parts.figure import Axis, Figure, Frame, Panel
from .parts.marks import Label, Marks, curve, dots
from .parts.noise import LEVELS, NOISE, against_noise
from .parts.readouts import gap_readouts


def gap() -> Figure:
    along = 4 * np.linspace(-1, 1, 61) ** 3  # crowded near 0, where the curve turns
    noisy = np.outer(along, DIRECTIONS[0])
    curves: Marks = {
        "linear curve": curve(LEVELS, loss_curve(DATA, sigma2=LEVELS), "map"),
        "nonlinear curve": curve(LEVELS, [corner_loss(DATA, sigma2=s) for s in LEVELS], "rival"),
        "linear label": Label((1, 1.5), "linear map", "map", "right", (-6, 0)),
        "nonlinear label": Label((1.6, 0.6), "posterior mean", "rival", "left", (0, 0)),
    }

    def frame(sigma2: float) -> Frame:
        best, posterior = solve(DATA, sigma2=sigma2), posterior_mean(POINTS, sigma2=sigma2)
        return Frame(
            [
                {
                    "line": curve(along[[0, -1]], best(noisy[[0, -1]]) @ DIRECTIONS[0], "map"),
                    "step": curve(along, posterior(noisy) @ DIRECTIONS[0], "rival"),
                },
                {
                    "linear": dots((sigma2, best.loss), "map"),
                    "nonlinear": dots((sigma2, corner_loss(DATA, sigma2=sigma2)), "rival", 7),
                },
            ],
            gap_readouts(sigma2),
        )

    axis = Axis(-4, 4, range(-4, 5, 2))
    key: Marks = {
        "line label": Label((-3.8, 3.3), "straight: linear map", "map"),
        "step label": Label((-3.8, 2.6), "S-shaped: posterior mean", "rival"),
    }
    return Figure(
        "First, the estimate against the noisy value along the first direction: a straight line "
        "for the linear map and an S shape for the posterior mean. Second, their losses, "
        "which are furthest apart at middling noise.",
        [
            Panel("Estimate along u₁", axis, axis, "noisy value along u₁", key),
            against_noise("Loss", Axis(0, 5, range(6)), curves),
        ],
        [NOISE],
        frame,
    )
