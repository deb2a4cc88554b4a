from ..beyond.posterior import posterior_mean
from ..beyond.posterior_error import posterior_loss
from ..drawing import Figure, Frame, Panel
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.plane import MOST_DRAWN, cloud, noisy_cloud, plane, reach_for, rings
from ._parts.rivals import gap_readouts, rivals_slider


@of_data
def beyond_linear(data: Data) -> Figure:
    """The same noisy points in the plane, after the linear map and after the posterior mean."""
    data.require_plane()
    clean, reach, noisy_at = rings(data.some(MOST_DRAWN)), reach_for(data, 1.8), noisy_cloud(data)

    def draw(sigma2: float) -> Frame:
        noisy, best = noisy_at(sigma2), solve(data.spectrum, sigma2=sigma2)
        gathered = posterior_mean(data.points, sigma2=sigma2)(noisy)
        linear = plane(
            "Best linear map", data.mean, reach, clean | {"denoised": cloud(best(noisy), "map")}
        )
        nonlinear = Panel(
            "Posterior mean", linear.x, linear.y, clean | {"denoised": cloud(gathered, "rival")}
        )
        losses = gap_readouts(float(best.loss), posterior_loss(data.points, sigma2=sigma2))
        return Frame([linear, nonlinear], losses)

    return Figure(
        "The same noisy points after each denoiser. The linear map leaves a shrunken cloud. The "
        "posterior mean moves each point to a weighted average of the clean points.",
        (rivals_slider(data),),
        draw,
    )
