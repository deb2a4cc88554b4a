import numpy as np

from ..beyond.posterior import posterior_mean
from ..drawing import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    Readout,
    Slider,
    Stroke,
    dots,
    labelled,
    links,
    signed,
)
from ..drawing.axes import round_step
from ..drawing.marks import pairs
from ._parts.data import Data, of_data
from ._parts.directions import GAIN, SUBSCRIPTS
from ._parts.noise import noise_level
from ._parts.plane import MOST_RINGS, plane, reach_for, rings


@of_data
def weights(data: Data, *, sigma2: float | None = None) -> Figure:
    """Move a measurement in the plane, by `across` and `up`, and see each point's chance."""
    data.require_plane()
    level = noise_level(data.variances, sigma2)
    denoise = posterior_mean(data.points, sigma2=level)
    n, reach = len(data.points), reach_for(data, 1.5)
    step = round_step(reach / 20)
    sliders = []
    # Each starts a few steps from the mean, where the chances differ.
    for name, mean, steps_out in zip(("across", "up"), data.mean, (2, 5), strict=True):
        centre, count = round(mean / step), int(0.9 * reach / step)
        stops = tuple(float(f"{step * (centre + i):.14g}") for i in range(-count, count + 1))
        marked = (stops[0], stops[count], stops[-1]) if len(signed(stops[0])) < 8 else ()
        limits = (stops[0] - 1e6 * reach, stops[-1] + 1e6 * reach)
        start = stops[count + steps_out]
        sliders.append(Slider(name, f"Measured, {name}", stops, start, marked, limits))

    fixed: Marks = rings(data.some(MOST_RINGS))
    if n <= len(SUBSCRIPTS):
        for i, point in zip(SUBSCRIPTS, data.points, strict=False):
            fixed[f"point {i}"] = dots(point, "ink", 0, label=f"x{i}")
    scene = labelled(plane("The measurement and the estimate", data.mean, reach, fixed))
    shown = min(n, MOST_RINGS)  # of many points, the likeliest
    x = Axis(0.4, shown + 0.6, ticks=tuple(range(1, shown + 1)) if shown < 9 else None)
    y = Axis(0, 1.02, ticks=GAIN.ticks)
    if n == shown:
        names, under = [f"Weight ω{i}" for i in SUBSCRIPTS], "point j"
    else:
        names = [f"Likeliest, {j + 1}" for j in range(len(SUBSCRIPTS))]
        under = "the likeliest points"
    chart = Panel(f"Chance of each, at σ² = {signed(level)}", x, y, {}, under)
    edges = np.arange(1, shown + 1)[:, None] + (-0.3, -0.3, 0.3, 0.3)

    def draw(across: float, up: float) -> Frame:
        seen = np.array([across, up])
        chances = denoise.weights(seen)
        estimate = chances @ data.points
        heights = chances if n == shown else np.sort(chances)[::-1][:shown]
        moving: Marks = {
            "step": links([seen], [estimate], "muted", width=1),
            "measured": dots(seen, "muted", 11),
            "estimate": dots(estimate, "rival", 8),
        }
        panel = plane(scene.title, data.mean, reach, scene.marks | moving)
        bars = Stroke(pairs(edges, np.outer(heights, (0, 1, 1, 0))), "rival", 0, filled=True)
        readouts = {
            name: Readout(round(chance, 3), "rival")
            for name, chance in zip(names, heights.tolist(), strict=False)
        }
        return Frame([panel, chart.plus({"bars": bars})], readouts)

    return Figure(
        f"First, {n} clean points, a measurement, and the average of the points weighted by their "
        f"chances. Second, those chances as bars, for noise of variance {signed(level)}.",
        tuple(sliders),
        draw,
    )
