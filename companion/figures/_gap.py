from functools import cache

import numpy as np

from .._inputs import Array
from ..beyond.posterior import posterior_mean
from ..beyond.posterior_error import posterior_loss
from ..drawing import Axis, Figure, Frame, Label, Marks, Panel, curve, dots
from ..solver import loss_curve, solve
from ._parts.data import Data, of_data
from ._parts.noise import against_noise
from ._parts.plane import reach_for
from ._parts.rivals import gap_readouts, rivals_slider


@of_data
def gap(data: Data) -> Figure:
    """Why the posterior mean beats the linear map on points in the plane, and by how much."""
    data.require_plane()
    noise, u, reach = rivals_slider(data), data.directions[0], reach_for(data, 1.8)
    centred = data.points - data.mean
    along = reach * np.linspace(-1, 1, 401)
    noisy = np.outer(along, u)
    nonlinear = cache(lambda sigma2: posterior_loss(data.points, sigma2=sigma2))

    def curves(levels: Array) -> tuple[Axis, Marks]:
        losses = [nonlinear(sigma2).value for sigma2 in levels.tolist()]
        return Axis.up_to(data.variances.sum()), {
            "linear curve": curve(
                levels, loss_curve(data.spectrum, sigma2=levels), "map", label="linear map"
            ),
            "nonlinear curve": curve(levels, losses, "rival", label="posterior mean"),
        }

    key: Marks = {  # where neither goes, since both rise
        "line label": Label((-reach, reach), "straight: linear map", "map", "left", (6, -14)),
        "step label": Label((-reach, reach), "curved: posterior mean", "rival", "left", (6, -32)),
    }
    axis = Axis(-reach, reach)
    estimates = Panel("Estimate along u₁", axis, axis, key, "noisy value along u₁")
    chart = against_noise(noise, "Loss", curves)

    def draw(sigma2: float) -> Frame:
        best, loss = solve(data.spectrum, sigma2=sigma2), nonlinear(sigma2)
        heights = posterior_mean(centred, sigma2=sigma2)(noisy) @ u
        # Keep every sample where the curve bends sharply, and a few elsewhere.
        kept = np.arange(len(along)) % 8 == 0
        kept[1:-1] |= np.abs(np.diff(heights, 2)) > 2e-4 * reach
        shapes: Marks = {
            "line": curve(along[[0, -1]], best.gains[0] * along[[0, -1]], "map"),
            "step": curve(along[kept], heights[kept], "rival"),
        }
        losses: Marks = {
            "linear": dots((sigma2, float(best.loss)), "map"),
            "nonlinear": dots((sigma2, loss.value), "rival", 7),
        }
        panels = [estimates.plus(shapes), chart(sigma2).plus(losses)]
        return Frame(panels, gap_readouts(float(best.loss), loss))

    return Figure(
        "First, the estimate against the noisy value along the strongest direction, both from the "
        "mean: a straight line for the linear map, and a curve for the posterior mean. Second, "
        "their losses against the noise. The posterior mean's is never the higher.",
        (noise,),
        draw,
    )
