import numpy as np

from .._inputs import Array
from ..drawing import Axis, Figure, Frame, Panel, Readout, Stroke
from ._parts.data import Data, of_data
from ._parts.directions import by_direction
from ._parts.plane import MOST_DRAWN, cloud, plane, reach_for, zooming_rings
from ._parts.sampling import Samplers

FOLLOWED = 24  # samples whose paths are drawn
MEASURED = 2000  # samples, for the variances


@of_data
def samples(data: Data) -> Figure:
    """A diffusion sampler in the plane, with each denoiser. Its slider is `step`."""
    data.require_plane()
    run = Samplers(data.spectrum, data.points, MEASURED, MOST_DRAWN)
    clean, reach = zooming_rings(data), reach_for(data, 2.2)

    def paths(path: Array, step: int, x: Axis, colour: str) -> Stroke:
        """Where the first few samples have been, since each came into view for good."""
        places = data.mean + path[: step + 1, :FOLLOWED] @ data.directions
        is_outside = np.abs(places - data.mean).max(axis=2) > (x.high - x.low) / 2
        entered = np.where(is_outside, np.arange(step + 1)[:, None] + 1, 0).max(axis=0)
        # Squared, since a path bends most just after it comes in.
        steps = entered + (step - entered) * np.linspace(0, 1, 14)[:, None] ** 2
        lines = places[steps.astype(int), np.arange(FOLLOWED)].swapaxes(0, 1)
        return Stroke(lines, colour, 1, opacity=0.5)

    def draw(step: int) -> Frame:
        gathered = run.points(run.nonlinear, step)
        linear = cloud(run.points(run.linear[:, :MOST_DRAWN], step), "map")
        nonlinear = cloud(gathered, "rival")
        view = plane("", data.mean, reach, {"linear": linear, "nonlinear": nonlinear})

        def panel(title: str, path: Array, dots: Stroke) -> Panel:
            lines = paths(path, step, view.x, dots.colour)
            return Panel(title, view.x, view.y, {"paths": lines, "clean": clean, "samples": dots})

        panels = [
            panel("With the linear map", run.linear, linear),
            panel("With the posterior mean", run.nonlinear, nonlinear),
        ]
        return Frame(
            panels,
            {"Noise variance σ²": Readout(run.levels[step])}
            | by_direction("Linear: variance on u", run.linear[step].var(axis=0))
            | {"Posterior: gap to a point": Readout(run.matches(gathered)[1], "rival")},
        )

    return Figure(
        f"The same {MOST_DRAWN} points of pure noise, as the noise is lowered, with some of their "
        "paths. With the linear map they end as a Gaussian cloud shaped like the data. With the "
        "posterior mean the paths bend, and end on the data's own points.",
        (run.slider,),
        draw,
    )
