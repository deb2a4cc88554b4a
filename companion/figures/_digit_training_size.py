from functools import cache

import numpy as np

from ..beyond.digits import Digits
from ..drawing import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    Readout,
    Slider,
    curve,
    dots,
    guide,
    labelled,
    signed,
)
from ..loss import held_out_loss
from ..solver import solve
from ..spectrum import Spectrum
from ._parts.data import of_images
from ._parts.images import image_noise
from ._parts.noise import log_stops, loss_axis


@of_images
def digit_training_size(digits: Digits, *, sigma2: float | None = None) -> Figure:
    """The predicted and held-out losses at `sigma2`, against the number `n` of training images."""
    noise, most = image_noise(digits), len(digits.training)
    level = float(f"{noise.start / 16:.2g}") if sigma2 is None else noise.checked(sigma2)
    stops = sorted({1, most, *(round(n) for n in log_stops(0, 5)[::2] if n < most)})
    start = max(n for n in stops if n <= digits.spectrum.dimension / 3.2 or n == 1)
    copying = digits.spectrum.dimension * level

    @cache
    def losses(n: int) -> tuple[float, float]:
        best = solve(Spectrum.from_points(digits.training[:n]), sigma2=level)
        return float(best.loss), held_out_loss(best, digits.held_out, sigma2=level)

    predicted, measured = np.array([losses(n) for n in stops]).T
    y = loss_axis(
        min(predicted[predicted > 0], default=0), 1.3 * max(*measured, *predicted, copying)
    )
    curves: Marks = {
        "copy": guide([1, max(2, most)], copying, label="copy"),
        "predicted curve": curve(stops, predicted, "ink", label="predicted"),
        "measured curve": curve(stops, measured, "map", label="measured"),
    }
    chart = labelled(
        Panel(
            f"Loss per image, at σ² = {signed(level)}",
            Axis(1, max(2, most), log=True),
            y,
            curves,
            "training images",
        )
    )

    def draw(n: int) -> Frame:
        hoped, paid = losses(n)
        marks: Marks = {"predicted": dots((n, hoped), "ink"), "measured": dots((n, paid), "map")}
        readouts = {
            "Predicted": Readout(hoped),
            "Measured": Readout(paid, "map"),
            "Copy": Readout(copying),
        }
        return Frame([chart.plus(marks)], readouts)

    marked = tuple(sorted({1, start, most}))
    return Figure(
        f"The loss at noise variance {signed(level)}, against the number of training images. With "
        "few, the map predicts a far smaller loss than it has on held-out images.",
        (Slider("n", "Training images", tuple(stops), start, marked, (1, most), whole=True),),
        draw,
    )
