import math

import numpy as np

from .._inputs import Array
from ..drawing import Axis, Figure, Frame, Panel, Readout, curve, guide, labelled
from ..simulation import BLOCK, random_stream
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.noise import noise_slider

LEAST_DRAWS = 10_000


@of_data
def simulation(data: Data) -> Figure:
    """A simulated loss settles on the formula, in any dimension."""
    n, varying = len(data.points), data.variances > 0
    draws = n * math.ceil(LEAST_DRAWS / n)  # so that every point is drawn equally often
    counts = np.unique(np.geomspace(10, draws, 90).round().astype(int))
    signal_squares, products, noise_squares = _running_sums(data, counts)

    def running(sigma2: float) -> tuple[Array, float]:
        """The average error so far, and the formula's loss."""
        best = solve(data.spectrum, sigma2=sigma2)
        # The error along a direction is gσ·noise − (1 − g)·signal, and 1 − g is L/λ.
        passed = best.gains[varying] * math.sqrt(sigma2)
        lost = best.losses[varying] / data.variances[varying]
        total = (
            signal_squares @ lost**2 - 2 * products @ (lost * passed) + noise_squares @ passed**2
        )
        return total / counts, float(best.loss)

    def ratios(sigma2: float) -> Array:
        averages, loss = running(sigma2)
        return averages / loss if loss else np.ones(len(counts))

    slider = noise_slider(data.variances)
    curves = [curve(counts, ratios(sigma2), "map") for sigma2 in slider.stops[::8]]
    x = Axis(10, 1.3 * draws, log=True)
    y = Axis.up_to(max(2, *(stroke.points[0, :, 1].max() for stroke in curves)))
    formula = guide([10, draws], 1, "ink", "the formula")
    panel = labelled(Panel("Simulated loss ÷ formula", x, y, {"formula": formula}, "draws"), curves)

    def draw(sigma2: float) -> Frame:
        (averages, loss), heights = running(sigma2), ratios(sigma2)
        grown = panel if heights.max() <= y.high else panel._replace(y=Axis.up_to(heights.max()))
        return Frame(
            [grown.plus({"running": curve(counts, heights, "map")})],
            {"Simulated loss": Readout(averages[-1], "map"), "Formula": Readout(loss)},
        )

    return Figure(
        "The average squared error so far, divided by the formula's loss. It wanders while there "
        f"are few draws, and settles on the way to {draws:,}.",
        (slider,),
        draw,
    )


def _running_sums(data: Data, counts: Array) -> Array:
    """Of signal², signal·noise and noise² along each direction, after each count of draws.

    The noise has variance 1, so these serve for every σ².
    """
    (n, d), directions = data.points.shape, data.directions[data.variances > 0]
    along = (data.points - data.mean) @ directions.T
    order = np.arange(counts[-1]) % n
    if n > 10:  # a few points are taken in turn, but many might be sorted
        random_stream(1).shuffle(order)
    stream, sums = random_stream(0), np.zeros((3, len(counts), len(directions)))
    for i, stretch in enumerate(np.split(order, counts[:-1])):
        for rows in np.array_split(stretch, 1 + len(stretch) * d // BLOCK):
            signal, noise = along[rows], stream.normal(size=(len(rows), d)) @ directions.T
            sums[:, i] += np.sum([signal**2, signal * noise, noise**2], axis=1)
    return sums.cumsum(axis=1)
