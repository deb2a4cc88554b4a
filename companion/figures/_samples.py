from ..drawing import Figure, Frame, Marks, Readout
from ._parts.data import Data, of_data
from ._parts.directions import by_direction
from ._parts.plane import MOST_DRAWN, cloud, plane, room, zooming_rings
from ._parts.sampling import STEP, both_samplers, nearest_of

MEASURED = 2000  # samples, for the variances


@of_data
def samples(data: Data) -> Figure:
    """A diffusion sampler in the plane, with each denoiser. Its slider is `step`."""
    data.require_plane()
    levels, linear, nonlinear = both_samplers(data.spectrum, data.points, MEASURED, MOST_DRAWN)
    clean: Marks = {"clean": zooming_rings(data)}
    nearest = nearest_of(data.points)

    def draw(step: int) -> Frame:
        clouds = cloud(linear[step, :MOST_DRAWN], "map"), cloud(nonlinear[step], "rival")
        both = plane("", data.mean, room(data, 2.2), {"a": clouds[0], "b": clouds[1]})
        titles = "With the linear map", "With the posterior mean"
        variances = ((linear[step] - data.mean) @ data.directions.T).var(axis=0)
        return Frame(
            [
                both._replace(title=title, marks=clean | {"samples": each})
                for title, each in zip(titles, clouds, strict=True)
            ],
            {"Noise variance σ²": Readout(levels[step])}
            | by_direction("Linear: variance on u", variances)
            | {"Posterior: gap to a point": Readout(nearest(nonlinear[step])[1], "rival")},
        )

    return Figure(
        f"The same {MOST_DRAWN} points of pure noise, as the noise is lowered. With the linear map "
        "they end as a Gaussian cloud shaped like the data. With the posterior mean they end on "
        "the data's own points.",
        (STEP,),
        draw,
    )
