"""Predicted against measured loss on held-out digits, beside three simpler denoisers."""

import numpy as np

from ..digits import load_digits
from ..solver import loss_curve, solve
from .parts.figure import Axis, Figure, Frame, Readout
from .parts.marks import Label, Marks, curve, dots, guide
from .parts.noise import DIGIT_NOISE, against_noise


def digit_losses() -> Figure:
    digits = load_digits()
    spectrum = digits.spectrum
    ones, levels = np.ones(spectrum.dimension), np.array(DIGIT_NOISE.stops)

    def losses(sigma2: float) -> dict[str, float]:
        gains = {
            "Measured": solve(spectrum, sigma2=sigma2).gains,
            "Best cut": digits.best_cut(sigma2=sigma2),
            "Copy": ones,
            "Mean": 0 * ones,
        }
        return {name: digits.held_out_loss(g, sigma2=sigma2) for name, g in gains.items()}

    measured, cut, copy, mean = np.array([list(losses(s).values()) for s in levels]).T
    predicted, ceiling = loss_curve(spectrum, sigma2=levels), 3000
    absolute: Marks = {
        "copy": curve(levels[copy <= ceiling], copy[copy <= ceiling], "muted", width=1.2),
        "mean": guide(levels[[0, -1]], mean[0]),
        "predicted": curve(levels, predicted, "ink", width=1.2),
        "measured dots": dots(np.stack([levels, measured], axis=1)[::4], "map", 5),
        "copy label": Label((30, 2000), "copy", "muted", "right", (-6, 0)),
        "mean label": Label((0.12, mean[0]), "mean", "muted", "left", (0, 6)),
        "line": Label((1000, 50), "line: predicted", "ink", "right", (-4, 0)),
        "dots": Label((1000, 50), "dots: measured", "map", "right", (-4, -18)),
    }
    relative: Marks = {
        "even": guide(levels[[0, -1]], 1, "map"),
        "cut curve": curve(levels, cut / measured, "rival"),
        "label": Label((8, 1), "shrinking", "map", "center", (0, 7)),
    }

    def frame(sigma2: float) -> Frame:
        loss = losses(sigma2)
        return Frame(
            [
                {"measured": dots((sigma2, loss["Measured"]), "map", 10)},
                {"cut": dots((sigma2, loss["Best cut"] / loss["Measured"]), "rival")},
            ],
            {
                "Predicted": Readout(solve(spectrum, sigma2=sigma2).loss),
                "Measured": Readout(loss["Measured"], "map"),
                "Best cut": Readout(loss["Best cut"], "rival"),
                "Cut ÷ measured": Readout(loss["Best cut"] / loss["Measured"], "rival"),
                "Copy": Readout(loss["Copy"]),
                "Mean": Readout(loss["Mean"]),
            },
        )

    return Figure(
        "First, the loss per image against the noise: the values measured on held-out images lie "
        "on the predicted curve, below copying and the mean. Second, the best cut's loss as a "
        "multiple of shrinking's, above one throughout and highest at middling noise.",
        [
            against_noise(
                "Loss per image",
                Axis(4, ceiling, (10, 100, 1000), log=True),
                absolute,
                slider=DIGIT_NOISE,
            ),
            against_noise(
                "Best cut's loss ÷ shrinking's",
                Axis(0.9, 1.6, (1, 1.2, 1.4, 1.6)),
                relative,
                slider=DIGIT_NOISE,
            ),
        ],
        [DIGIT_NOISE],
        frame,
    )
