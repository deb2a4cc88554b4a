import math

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import arrays, floats
from ..beyond.digits import load_digits
from ..drawing import Axis, Figure, Frame, Marks, Panel, Readout, Stroke, curve, dots, guide
from ..drawing.marks import pairs
from ..simulation import random_stream
from ..solver import solve
from ..spectrum import Spectrum, without_noise
from ._parts.noise import above_zero, log_stops, slider_over

MOST_SHOWN = 100  # directions, and columns


def noise_floor(data: ArrayLike | None = None, *, clean: ArrayLike | None = None) -> Figure:
    """What an assumed σ² does to noisy rows, by default the digits with noise added.

    If you know the `clean` rows, it reads out the error too.
    """
    if data is None:
        if clean is not None:
            raise ValueError("data must be given with clean, as the noisy rows; got none")
        clean = load_digits().training
        data = clean + random_stream(0).normal(size=clean.shape)
    noisy = arrays.point_set(data).array.copy()
    truth = None if clean is None else floats(arrays.shaped("clean", clean, noisy.shape)).copy()
    measured = Spectrum.from_points(noisy)
    eigenvalues = measured.eigenvalues[measured.eigenvalues > 0]
    if not len(eigenvalues):
        return Figure.absent("This figure needs rows that are not all the same.")

    first = math.floor(math.log10(eigenvalues[-1])) - 1
    stops = log_stops(first, math.ceil(math.log10(eigenvalues[0]) + 0.5), most=61)
    start = min(stops, key=lambda stop: abs(math.log(stop / np.median(eigenvalues))))
    slider = above_zero(slider_over(stops, start, [start], "Assumed noise variance σ²"))
    shown = np.arange(min(len(eigenvalues), MOST_SHOWN))
    order = Axis(0, len(shown) + 1)

    columns = np.arange(min(measured.dimension, MOST_SHOWN))
    row: Marks = {"noisy": dots(pairs(columns, noisy[0, columns]), "muted", 5)}
    if truth is not None:
        row["clean"] = guide(columns, truth[0, columns], "ink")

    needed = noisy[:1] if truth is None else noisy  # only the error takes more than the first row

    def draw(sigma2: float) -> Frame:
        best = solve(without_noise(measured, len(noisy), sigma2), sigma2=sigma2)
        denoised, kept = best(needed), int(np.count_nonzero(best.gains))
        places = pairs(shown + 1, eigenvalues[shown])
        sizes = Axis(min(sigma2, stops[0]), max(sigma2, stops[-1]), log=True)
        floor: Marks = {
            "level": guide([0, order.high], sigma2, "ink"),
            "eigenvalues": dots(places, "muted", 6),
            "kept": dots(places[:kept], "map", 8),
        }
        marks = row | {"denoised": curve(columns, denoised[0, columns], "map")}
        heights = [mark.points[..., 1].ravel() for mark in marks.values() if type(mark) is Stroke]
        values = Axis.holding(np.concatenate([*heights, measured.mean[columns]]))
        readouts = {"Directions kept": Readout(kept, "map")}
        if truth is not None:
            readouts["Error per entry, before"] = Readout(((noisy - truth) ** 2).mean(), "muted")
            readouts["Error per entry, after"] = Readout(((denoised - truth) ** 2).mean(), "map")
        return Frame(
            [
                Panel(
                    "Eigenvalues of the noisy rows", order, sizes, floor, "direction (dashed: σ²)"
                ),
                Panel(
                    "The first row, and its estimate",
                    Axis.holding(columns),
                    values,
                    marks,
                    "column",
                ),
            ],
            readouts,
        )

    return Figure(
        "First, the eigenvalues of the noisy rows, which fall to a floor, and the assumed noise as "
        "a level line. Directions well above it are kept. Second, the first row as dots, and its "
        "estimate as a curve, which is jagged if the level is too low and flat if it is too high.",
        (slider,),
        draw,
        "noise_floor",
    )
