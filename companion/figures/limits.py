"""Part (d): each direction's loss between its asymptotes, and the map from copy to mean."""

import numpy as np

from ..example import POINTS
from ..solver import loss_left, solve
from .parts.data import COLOURS, DATA, SUBSCRIPTS, VARIANCES
from .parts.directions import dot_per_direction
from .parts.figure import Axis, Figure, Frame, Readout
from .parts.marks import Label, Marks, Stroke, curve, dots, guide, outline
from .parts.noise import LEVELS, NOISE, against_noise
from .parts.plane import clean_points, plane
from .parts.readouts import gain_readouts


def limits() -> Figure:
    curves: Marks = {
        "noise": guide([0.01, 10], [0.01, 10]),
        "noise label": Label((0.15, 0.15), "L = σ²", "muted", "right", (-8, 5)),
    }
    for variance, colour, i in zip(VARIANCES, COLOURS, SUBSCRIPTS, strict=True):
        curves[f"ceiling{i}"] = guide([0.01, 100], variance, colour)
        curves[f"λ{i}"] = Label((0.01, variance), f"L = λ{i}", colour, "left", (6, 6))
        curves[f"curve{i}"] = curve(LEVELS, loss_left(variance, LEVELS), colour)
        curves[f"L{i}"] = Label((40, variance), f"L{i}", colour, "center", (0, -22))
    paths = np.stack([solve(DATA, sigma2=s)(POINTS) for s in (0, *LEVELS[::2], np.inf)], axis=1)
    trails: Marks = {"paths": Stroke(paths, "muted", 1.2, dashed=True), **clean_points()}

    def frame(sigma2: float) -> Frame:
        best = solve(DATA, sigma2=sigma2)
        images = best(POINTS)
        return Frame(
            [
                dot_per_direction("loss", sigma2, best.losses),
                {"box": outline(images, "map"), "images": dots(images, "map", 7)},
            ],
            gain_readouts(best)
            | {
                "Loss": Readout(best.loss, "map"),
                "Loss at rank one": Readout(solve(DATA, sigma2=sigma2, rank=1).loss),
            },
        )

    return Figure(
        "First, each direction's loss, which follows the noise variance while that is small and "
        "levels off at the direction's own variance. Second, the rectangle of the four points "
        "after the map, which flattens and then shrinks to the centre as the noise grows.",
        [
            against_noise(
                "Loss in each direction", Axis(0.008, 10, (0.01, 0.1, 1, 10), log=True), curves
            ),
            plane("The four points after the map", 2.6, trails),
        ],
        [NOISE],
        frame,
    )
