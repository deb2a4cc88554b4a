from .._inputs import Array
from ..drawing import Axis, Figure, Frame, Marks, Readout, curve, dots, guide, signed
from ..solver import parabola, solve
from ._parts.data import Data, of_data
from ._parts.directions import (
    by_direction,
    dot_per_direction,
    parabola_panel,
    parabolas,
    those_drawn,
)
from ._parts.noise import against_noise, noise_slider


@of_data
def mismatch(data: Data, *, tau2: float | None = None) -> Figure:
    """What it costs to train at the slider's noise, and be used at noise variance `tau2`."""
    variances, noise = data.variances, noise_slider(data.variances, "σ² in training")
    noise = noise if tau2 is None else noise.starting_at(tau2)
    true = noise.start
    best = solve(data.spectrum, sigma2=true)

    def learned(sigma2: float) -> tuple[Array, float]:
        """The gains, and the excess: each parabola is (λ + τ²)(g − best g)² above its least."""
        gains = solve(data.spectrum, sigma2=sigma2).gains
        return gains, float((variances + true) @ (gains - best.gains) ** 2)

    def curves(levels: Array) -> tuple[Axis, Marks]:
        costs = [best.loss + learned(sigma2)[1] for sigma2 in levels]
        return Axis.up_to(max(*costs, best.loss + learned(0)[1])), {
            "least": guide(levels[[0, -1]], float(best.loss), "map", "the best possible"),
            "costs": curve(levels, costs, "other"),
        }

    losses = parabola_panel(
        f"Loss in {those_drawn(variances)}", variances, 1.25 * max(variances[0], true)
    )
    losses = losses.plus(parabolas(variances, true, losses.y.high))
    chart = against_noise(
        noise, f"Total loss in use, at τ² = {signed(true)}", curves, "σ² in training"
    )

    def draw(sigma2: float) -> Frame:
        gains, excess = learned(sigma2)
        paid = float(best.loss) + excess
        return Frame(
            [
                losses.plus(dot_per_direction("used", gains, parabola(gains, variances, true))),
                chart(sigma2).plus({"cost": dots((sigma2, paid), "other")}),
            ],
            by_direction("Gain g", gains)
            | {"Loss in use": Readout(paid, "other"), "Excess": Readout(excess)},
        )

    return Figure(
        f"First, the parabolas of the noise in use, of variance {signed(true)}, with dots at the "
        "gains that training at another noise level gives. Second, the loss in use, which is "
        f"least, at {signed(best.loss)}, where the levels agree.",
        (noise,),
        draw,
    )
