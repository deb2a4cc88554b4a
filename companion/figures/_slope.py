import math
from functools import cache

import numpy as np

from ..drawing import Axis, Figure, Frame, Label, Marks, Panel, Readout, Slider, curve, dots, guide
from ..drawing.marks import pairs
from ..simulation import random_stream
from ..solver import gain, parabola
from ._parts.data import Data, of_data
from ._parts.noise import noise_slider
from ._parts.plane import MOST_DRAWN, cloud

SLOPES = np.linspace(0, 1, 21)
SLOPE = Slider("slope", "Your slope w", tuple(SLOPES.round(2).tolist()), 1, (0, 0.5, 1), (0, 1))


@of_data
def slope(data: Data) -> Figure:
    """One number, with the strongest direction's variance. Its second slider is `slope`."""
    variance = float(data.variances[0])
    # Draws with mean 0, variance 1 and no correlation, exactly, so that they bear out the formula.
    draws = random_stream(3).normal(size=(MOST_DRAWN, 2))
    signal, noise = math.sqrt(MOST_DRAWN) * np.linalg.qr(draws - draws.mean(axis=0))[0].T

    @cache
    def at_noise(sigma2: float) -> tuple[Panel, Panel, float]:
        clean = math.sqrt(variance) * signal
        noisy = clean + math.sqrt(sigma2) * noise
        reach = 1.08 * np.abs([clean, noisy]).max() or 1
        axis, ends = Axis(-reach, reach), np.array([-reach, reach])
        best = float(gain(variance, sigma2)) if variance else 0.0
        scatter: Marks = {
            "days": cloud(pairs(noisy, clean), "muted"),
            "best": guide(ends, best * ends, "map"),
            "key": Label((-reach, reach), "dashed: the best line", "map", "left", (6, -14)),
        }
        y = Axis.up_to(1.3 * max(variance, sigma2))
        terms: Marks = {
            "distortion": guide(SLOPES, parabola(SLOPES, variance, 0), "ink"),
            "noise": guide(SLOPES, parabola(SLOPES, 0, sigma2), "muted"),
            "loss": curve(SLOPES, parabola(SLOPES, variance, sigma2), "other"),
            "least": dots((best, float(parabola(np.array(best), variance, sigma2))), "map", 11),
            "left name": Label((0, y.high), "distortion", "ink", "left", (6, -12)),
            "right name": Label((1, y.high), "noise", "muted", "right", (-6, -12)),
            "sum": Label((0.5, y.high), "solid: their sum", "other", nudge=(0, -30)),
        }
        return (
            Panel("Clean value", axis, axis, scatter, "noisy reading"),
            Panel("Average squared error", Axis(0, 1), y, terms, "slope w"),
            best,
        )

    def draw(sigma2: float, slope: float) -> Frame:
        scatter, chart, best = at_noise(sigma2)
        ends = np.array([scatter.x.low, scatter.x.high])
        distortion, passed = (1 - slope) ** 2 * variance, slope**2 * sigma2
        return Frame(
            [
                scatter.plus({"line": curve(ends, slope * ends, "other")}),
                chart.plus({"yours": dots((slope, distortion + passed), "other", 8)}),
            ],
            {
                "Distortion": Readout(distortion),
                "Noise let through": Readout(passed, "muted"),
                "Your loss": Readout(distortion + passed, "other"),
                "Best slope": Readout(best, "map"),
            },
        )

    return Figure(
        "First, clean values against their noisy readings, with your line through them and the "
        "flatter best line. Second, the loss against the slope: a falling distortion plus a rising "
        "noise, whose sum is least at the best slope.",
        (noise_slider(data.variances[:1]), SLOPE),
        draw,
    )
