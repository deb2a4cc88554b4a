import numpy as np

from ..beyond.digits import Digits
from ..drawing import Axis, Figure, Frame, Label, Marks, Panel, Readout, curve, dots
from ..drawing.marks import pairs
from ..simulation import corrupt
from ..solver import solve
from ._parts.data import of_images
from ._parts.directions import GAIN
from ._parts.images import image_noise, image_rows

SHOWN = (10, 16, 21, 24)  # in the book's digits, four that look unalike


@of_images
def digit_images(digits: Digits) -> Figure:
    """Held-out images: noisy, cut and shrunk, beside the gains that did it."""
    held_out, spectrum = digits.held_out, digits.spectrum
    clean = held_out[list(SHOWN)] if len(held_out) > max(SHOWN) else held_out[: len(SHOWN)]
    end = len(spectrum.eigenvalues) + 1
    drawn = np.unique(np.linspace(1, end - 1, 128).round().astype(int))
    key: Marks = {
        "gains label": Label((0, 1.08), "dots: shrunk", "map", "left", (4, 0)),
        "cut label": Label((end, 1.08), "step: cut", "other", "right", (-4, 0)),
    }
    chart = Panel(
        "Gain", Axis(0, end), Axis(-0.02, 1.15, ticks=GAIN.ticks), key, "direction, strongest first"
    )

    def draw(sigma2: float) -> Frame:
        _, noisy = corrupt(clean, sigma2=sigma2, draws=len(clean))
        best, cut = solve(spectrum, sigma2=sigma2), digits.best_cut(sigma2=sigma2)
        kept = int(cut.sum())
        # With no noise to allow for, every gain that the rank lets through is 1.
        truncated = solve(spectrum, sigma2=0, rank=kept)(noisy)
        rows = {"clean": clean, "noisy": noisy, "cut": truncated, "shrunk": best(noisy)}
        gains: Marks = {
            "cut": curve([0, kept + 0.5, kept + 0.5, end], [1, 1, 0, 0], "other", width=1.5),
            "gains": dots(pairs(drawn, best.gains[drawn - 1]), "map", 4.5),
        }
        return Frame(
            [image_rows("Held-out images", digits, [*rows.items()]), chart.plus(gains)],
            {
                "Loss, shrunk": Readout(digits.held_out_loss(best.gains, sigma2=sigma2), "map"),
                "Loss, cut": Readout(digits.held_out_loss(cut, sigma2=sigma2), "other"),
                "Directions the cut keeps": Readout(kept, "other"),
            },
        )

    return Figure(
        f"First, {len(clean)} held-out images: clean, noisy, after the best cut and after "
        "shrinking. Second, the gain on each direction, which falls gradually for shrinking and "
        "all at once for the cut.",
        (image_noise(digits),),
        draw,
    )
