import numpy as np

from ..drawing import Figure, Frame, Marks, Stroke, arrows, circle, dots
from ..score import gaussian_score
from ..solver import solve
from ..spectrum import Spectrum
from ._parts.data import Data, of_data
from ._parts.directions import by_direction
from ._parts.noise import above_zero, noise_slider
from ._parts.plane import CROSS, plane, reach_for

ARROWS = 12


@of_data
def score_arrows(data: Data) -> Figure:
    """For Gaussian data in the plane: Tweedie's step ends where the map sends its start."""
    data.require_plane()
    mean, reach, round_ = data.mean, reach_for(data, 2.2), circle(4 * ARROWS)
    axes = Spectrum(data.variances)  # the same data, seen along its own directions

    def draw(sigma2: float) -> Frame:
        best = solve(data.spectrum, sigma2=sigma2)
        score = gaussian_score(data.spectrum, sigma2=sigma2)
        contour = round_ * np.sqrt(data.variances + sigma2) @ data.directions  # at one deviation
        marks: Marks = {
            f"density {far}": Stroke(
                mean + far * contour[None], "muted", 0, opacity=0.13, filled=True
            )
            for far in (2.4, 1.6, 0.8)
        }
        tails = mean + 2.4 * contour[:-1:4]
        tips = tails + sigma2 * score(tails)
        widest = max(reach, np.abs(tails - mean).max())
        head = np.clip(np.abs(tips - mean).max(), 0.02 * widest, 0.08 * widest)  # less in a crowd
        marks["noisy"] = dots(tails, "muted", 6)
        marks["arrows"] = arrows(tails, tips, "ink", head=head, width=1.2)
        marks["centre"] = Stroke(mean + 0.035 * widest * CROSS[None], "ink", 1.2)
        marks["denoised"] = dots(best(tails), "map", 6)
        # 1 + σ²·score cancels, so only its first twelve decimals mean anything.
        by_score = (1 + sigma2 * gaussian_score(axes, sigma2=sigma2)(np.ones(2))).round(12)
        return Frame(
            [plane("Arrows: σ² × score. Dots: the map", mean, reach, marks)],
            by_direction("By the score, g", by_score) | by_direction("By part (a), g", best.gains),
        )

    slider = noise_slider(data.variances)
    if not data.variances.all():
        slider = above_zero(slider)
    return Figure(
        f"Shaded ellipses show the density of noisy Gaussian data. From {ARROWS} points on the "
        "outermost, arrows of the noise variance times the score point uphill. Each ends on a dot "
        "that marks where the best linear map sends that point.",
        (slider,),
        draw,
    )
