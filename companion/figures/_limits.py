import numpy as np

from .._inputs import Array
from ..drawing import Axis, Figure, Frame, Marks, Readout, Stroke, curve, dots, guide, outline
from ..solver import loss_left, solve
from ._parts.data import Data, of_data
from ._parts.directions import (
    COLOURS,
    by_direction,
    coloured,
    dot_per_direction,
    in_words,
    those_drawn,
)
from ._parts.noise import against_noise, loss_axis, noise_slider
from ._parts.plane import MOST_RINGS, plane, reach_for, rings


@of_data
def limits(data: Data) -> Figure:
    """Each direction's loss between its asymptotes; in the plane, also the map's whole journey."""
    spectrum, noise = data.spectrum, noise_slider(data.variances)
    varying = data.variances[: min(len(COLOURS), max(1, int(np.count_nonzero(data.variances))))]

    def curves(levels: Array) -> tuple[Axis, Marks]:
        y = loss_axis(loss_left(varying, levels[0])[-1], 1.7 * varying[0])
        rising = np.geomspace(levels[0], min(y.high, levels[-1]), 2 if y.log else 40)
        marks: Marks = {"noise": guide(rising, rising, label="σ²")}
        for i, colour, variance in coloured(varying):
            name = f"λ{i}" if len(varying) < 3 else ""  # more would crowd the curves' names
            marks[f"ceiling{i}"] = guide(levels[[0, -1]], variance, colour, name)
            marks[f"curve{i}"] = curve(
                levels, loss_left(np.asarray(variance), levels), colour, label=f"L{i}"
            )
        return y, marks

    chart = against_noise(noise, f"Loss in {those_drawn(data.variances)}", curves)
    journey = None
    if spectrum.dimension == 2:
        points = data.some(MOST_RINGS)
        paths = [solve(spectrum, sigma2=s)(points) for s in (0, *noise.stops[::2], np.inf)]
        trails: Marks = {"paths": Stroke(np.stack(paths, axis=1), "muted", 1.2, dashed=True)}
        journey = plane(
            "The points after the map", data.mean, reach_for(data, 1.16), trails | rings(points)
        )

    def draw(sigma2: float) -> Frame:
        best = solve(spectrum, sigma2=sigma2)
        panels = [
            chart(sigma2).plus(dot_per_direction("loss", sigma2, best.losses[: len(varying)]))
        ]
        if journey:
            box, images = outline(best(data.corners), "map"), dots(best(points), "map", 7)
            panels.append(journey.plus({"box": box, "images": images}))
        return Frame(
            panels,
            by_direction("Gain g", best.gains)
            | {
                "Loss": Readout(best.loss, "map"),
                "Loss at rank one": Readout(solve(spectrum, sigma2=sigma2, rank=1).loss, "other"),
            },
        )

    description = (
        f"The loss in {those_drawn(data.variances)}, which follows the noise variance while that "
        f"is small, and levels off at the direction's own: {in_words(data.variances)}."
    )
    if journey:
        description += " Beside it, the points and their box shrink to the mean as the noise grows."
    return Figure(description, (noise,), draw)
