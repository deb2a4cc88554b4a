from functools import cache

import numpy as np

from .._inputs import Array
from ..beyond.digits import Digits
from ..drawing import Axis, Figure, Frame, Marks, Readout, curve, dots, guide
from ..drawing.marks import pairs
from ..solver import solve
from ._parts.data import of_images
from ._parts.images import image_noise
from ._parts.noise import against_noise, loss_axis


@of_images
def digit_losses(digits: Digits) -> Figure:
    """The predicted and the measured loss on held-out images, beside three simpler denoisers."""
    spectrum, noise = digits.spectrum, image_noise(digits)

    @cache
    def losses(sigma2: float) -> dict[str, float]:
        best, cut = solve(spectrum, sigma2=sigma2), digits.best_cut(sigma2=sigma2)
        measured, cutting, mean = (
            digits.held_out_loss(g, sigma2=sigma2) for g in (best.gains, cut, 0 * cut)
        )
        return {
            "Predicted": float(best.loss),
            "Measured": measured,
            "Best cut": cutting,
            "Cut ÷ measured": cutting / measured if measured else 1,
            "Copy": spectrum.dimension * sigma2,
            "Mean": mean,
        }

    def absolute(levels: Array) -> tuple[Axis, Marks]:
        predicted, measured, _, _, copy, mean = np.array([[*losses(s).values()] for s in levels]).T
        y = loss_axis(
            min(predicted[0], measured.min()), 1.6 * max(predicted[-1], measured.max(), mean[0])
        )
        leaves_at = np.clip(y.high / spectrum.dimension, levels[0], levels[-1])
        rising = np.geomspace(levels[0], leaves_at, 20)
        copying = np.minimum(y.high, rising * copy[0] / levels[0])
        return y, {
            "predicted": curve(levels, predicted, "ink", width=1.2, label="predicted"),
            "measured dots": dots(pairs(levels, measured)[::4], "map", 5, label="measured"),
            "copy": curve(rising, copying, "muted", width=1.2, label="copy"),
            "mean": guide(levels[[0, -1]], mean[0], label="mean"),
        }

    def relative(levels: Array) -> tuple[Axis, Marks]:
        ratios = [losses(s)["Cut ÷ measured"] for s in (0, *levels)]
        return Axis(min(1, *ratios) - 0.1, 1.1 * max(1, *ratios)), {
            "even": guide(levels[[0, -1]], 1, "map", "shrinking"),
            "cut curve": curve(levels, ratios[1:], "other", label="best cut"),
        }

    first = against_noise(noise, "Loss per image", absolute)
    second = against_noise(noise, "Best cut's loss ÷ shrinking's", relative)
    colours = {"Measured": "map", "Best cut": "other", "Cut ÷ measured": "other"}

    def draw(sigma2: float) -> Frame:
        loss, chart = losses(sigma2), first(sigma2)
        measured: Marks = {
            "measured": dots((sigma2, max(chart.y.low, loss["Measured"])), "map", 10)
        }
        ratio: Marks = {"cut": dots((sigma2, loss["Cut ÷ measured"]), "other")}
        readouts = {name: Readout(value, colours.get(name, "ink")) for name, value in loss.items()}
        return Frame([chart.plus(measured), second(sigma2).plus(ratio)], readouts)

    return Figure(
        f"First, the loss per image against the noise: predicted from {len(digits.training):,} "
        f"training images, measured on {len(digits.held_out):,} others, and for copying and the "
        "mean. Second, the best cut's loss as a multiple of shrinking's.",
        (noise,),
        draw,
    )
