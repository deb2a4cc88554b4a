from .._inputs import Array
from ..drawing import Axis, Figure, Frame, Marks, Readout, curve, guide, signed
from ..solver import gain, solve
from ._parts.data import Data, of_data
from ._parts.directions import (
    GAIN,
    by_direction,
    coloured,
    dot_per_direction,
    in_words,
    parabola_panel,
    parabolas,
    those_drawn,
)
from ._parts.noise import against_noise, noise_slider


@of_data
def gains(data: Data) -> Figure:
    """Each direction's parabola with its minimum, and the best gains against the noise."""
    variances, noise = data.variances, noise_slider(data.variances)
    at_own_variance = float(gain(1, 1))  # where σ² = λ

    def curves(levels: Array) -> tuple[Axis, Marks]:
        marks: Marks = {"half": guide(levels[[0, -1]], at_own_variance)}
        for i, colour, variance in coloured(variances):
            marks[f"curve{i}"] = curve(levels, gain(variance, levels), colour, label=f"g{i}")
        return GAIN, marks

    losses = parabola_panel(f"Loss in {those_drawn(variances)}", variances, 1.25 * variances[0])
    chart = against_noise(noise, "Best gain", curves)

    def draw(sigma2: float) -> Frame:
        best = solve(data.spectrum, sigma2=sigma2)
        minima = dot_per_direction("minimum", best.gains, best.losses)
        return Frame(
            [
                losses.plus(parabolas(variances, sigma2, losses.y.high) | minima),
                chart(sigma2).plus(dot_per_direction("gain", sigma2, best.gains)),
            ],
            by_direction("Gain g", best.gains)
            | by_direction("Loss L", best.losses)
            | {"Total loss": Readout(best.loss, "map")},
        )

    return Figure(
        f"First, the loss in {those_drawn(variances)} as a parabola in its gain, with a dot "
        "at the minimum. Second, the best gains against the noise. A direction that varies passes "
        f"{signed(at_own_variance)} where the noise variance equals its own: "
        f"{in_words(variances)}.",
        (noise,),
        draw,
    )
