import numpy as np

from .._inputs import Array
from ..drawing import Figure, Frame, Marks, Readout, links, outline
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.noise import noise_slider
from ._parts.plane import cloud, noisy_cloud, plane, reach_for, zooming_rings

DRAWN = 48  # few enough that each line can be followed


@of_data
def shrinkage(data: Data) -> Figure:
    """Noisy points in the plane, each tied to its source, before and after the best linear map."""
    data.require_plane()
    reach, noisy_at, clean = reach_for(data, 2.2), noisy_cloud(data), zooming_rings(data)
    sources = noisy_at(0)[:DRAWN]
    edges = data.mean + 0.999 * reach * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
    other_panel: Marks = {"other panel": outline(edges, "muted", width=1, dashed=True)}

    def tied(name: str, guesses: Array, colour: str) -> Marks:
        errors = links(sources, guesses, colour, width=1, opacity=0.45)
        return {"errors": errors, "clean": clean, name: cloud(guesses, colour)}

    def draw(sigma2: float) -> Frame:
        best, noisy = solve(data.spectrum, sigma2=sigma2), noisy_at(sigma2)[:DRAWN]
        before = other_panel | tied("noisy", noisy, "muted")
        after = tied("denoised", best(noisy), "map")
        return Frame(
            [
                plane("Before: the noisy readings", data.mean, reach, before),
                plane("After: the best linear map", data.mean, reach, after),
            ],
            {
                "Squared error, before": Readout(data.spectrum.dimension * sigma2, "muted"),
                "Squared error, after": Readout(best.loss, "map"),
            },
        )

    return Figure(
        "Noisy copies of the points, each joined to the clean point that it came from. Beside "
        "them, the same copies after the best linear map, which pulls them toward the middle, so "
        "that the joining lines are shorter on average.",
        (noise_slider(data.variances),),
        draw,
    )
