from .._inputs import Array
from ..drawing import Axis, Figure, Frame, Marks, Readout, curve, dots, links, signed
from ..solver import loss_curve, solve
from ._parts.data import Data, of_data
from ._parts.noise import against_noise, loss_axis, noise_slider
from ._parts.plane import noisy_cloud, plane, reach_for, zooming_rings


@of_data
def optimal_map(data: Data) -> Figure:
    """Where the map sends noisy points in the plane, and its loss beside copying and the mean."""
    data.require_plane()
    spectrum, noise, noisy_at = data.spectrum, noise_slider(data.variances), noisy_cloud(data)
    clean, reach, ignoring = zooming_rings(data), reach_for(data, 2.2), data.variances.sum()

    def curves(levels: Array) -> tuple[Axis, Marks]:
        best, copying = loss_curve(spectrum, sigma2=levels), spectrum.dimension * levels
        return loss_axis(best[0], copying[-1]), {
            "best": curve(levels, best, "map", label="best map"),
            "copy": curve(levels, copying, "muted", label="copy"),
            "mean": curve(levels[[0, -1]], ignoring, "muted", dashed=True, label="mean"),
        }

    chart = against_noise(noise, "Loss", curves)

    def draw(sigma2: float) -> Frame:
        best, noisy = solve(spectrum, sigma2=sigma2), noisy_at(sigma2)[:60]
        denoised, copying = best(noisy), spectrum.dimension * sigma2
        moves: Marks = {
            "moves": links(noisy, denoised, "muted", width=1, opacity=0.4),
            "clean": clean,
            "noisy": dots(noisy, "muted", 3),
            "denoised": dots(denoised, "map", 5),
        }
        losses: Marks = {
            "rivals": dots([(sigma2, copying), (sigma2, ignoring)], "muted"),
            "loss": dots((sigma2, float(best.loss)), "map"),
        }
        return Frame(
            [
                plane("Where each noisy point is sent", data.mean, reach, moves),
                chart(sigma2).plus(losses),
            ],
            {
                "Loss of the best map": Readout(best.loss, "map"),
                "Loss of copying": Readout(copying),
                "Loss of the mean": Readout(ignoring),
            },
        )

    return Figure(
        "First, noisy copies of the points, each joined to where the map sends it, nearer the "
        "mean. Second, the best map's loss against the noise. It is never above the loss of "
        f"copying, nor that of the mean, which is {signed(ignoring)}.",
        (noise,),
        draw,
    )
