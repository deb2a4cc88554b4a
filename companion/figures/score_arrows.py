"""Part (e): score arrows over the noisy density end where M sends their tails."""

import numpy as np

from ..score import gaussian_score, tweedie
from ..solver import solve
from .parts.data import DATA, DIRECTIONS, VARIANCES
from .parts.figure import Figure, Frame, Readout
from .parts.marks import Marks, Stroke, arrows, circle, dots
from .parts.noise import NOISE
from .parts.readouts import by_direction
from .parts.window import window_round, zooming_plane


def score_arrows() -> Figure:
    def frame(sigma2: float) -> Frame:
        best, score = solve(DATA, sigma2=sigma2), gaussian_score(DATA, sigma2=sigma2)
        contour = circle(48) * np.sqrt(VARIANCES + sigma2) @ DIRECTIONS  # at one deviation
        tails = 2.4 * contour[:-1:4]
        window = window_round(tails)
        marks: Marks = {
            f"density {distance}": Stroke(
                distance * contour[None], "muted", 0, opacity=0.13, filled=True
            )
            for distance in (2.4, 1.6, 0.8)
        }
        tips = tweedie(score, tails, sigma2=sigma2)
        marks["noisy"] = dots(tails, "ink", 5)
        head = min(0.08 * window.reach, np.hypot(*tips.T).max())  # smaller as the tips crowd
        marks["arrows"] = arrows(tails, tips, "ink", head=head, width=1.2)
        marks["denoised"] = dots(best(tails), "map", 6)
        by_score = (tweedie(score, DIRECTIONS, sigma2=sigma2) * DIRECTIONS).sum(axis=1)
        readouts: dict[str, Readout] = by_direction("By the score, g", by_score)
        return Frame([window.show(marks)], readouts | by_direction("By part (a), g", best.gains))

    return Figure(
        "Shaded ellipses show the density of noisy Gaussian data. From twelve points on the outer "
        "one, arrows of the noise variance times the score point uphill. Each ends on a dot that "
        "marks where the best linear map sends that point.",
        [zooming_plane("Arrows: σ² × score. Dots: the map")],
        [NOISE],
        frame,
    )
