from ..drawing import Figure, Frame, Panel, Readout
from ._parts.data import Data, of_data
from ._parts.directions import by_direction
from ._parts.plane import MOST_DRAWN, cloud, plane, reach_for, zooming_rings
from ._parts.sampling import Samplers

MEASURED = 2000  # samples, for the variances


@of_data
def samples(data: Data) -> Figure:
    """A diffusion sampler in the plane, with each denoiser. Its slider is `step`."""
    data.require_plane()
    run = Samplers(data.spectrum, data.points, MEASURED, MOST_DRAWN)
    clean, reach = zooming_rings(data), reach_for(data, 2.2)

    def draw(step: int) -> Frame:
        gathered = run.points(run.nonlinear, step)
        linear = cloud(run.points(run.linear[:, :MOST_DRAWN], step), "map")
        nonlinear = cloud(gathered, "rival")
        _, x, y, *_ = plane("", data.mean, reach, {"linear": linear, "nonlinear": nonlinear})
        return Frame(
            [
                Panel("With the linear map", x, y, {"clean": clean, "samples": linear}),
                Panel("With the posterior mean", x, y, {"clean": clean, "samples": nonlinear}),
            ],
            {"Noise variance σ²": Readout(run.levels[step])}
            | by_direction("Linear: variance on u", run.linear[step].var(axis=0))
            | {"Posterior: gap to a point": Readout(run.matches(gathered)[1], "rival")},
        )

    return Figure(
        f"The same {MOST_DRAWN} points of pure noise, as the noise is lowered. With the linear map "
        "they end as a Gaussian cloud shaped like the data. With the posterior mean they end on "
        "the data's own points.",
        (run.slider,),
        draw,
    )
