"""The linear map's loss beside the posterior mean's."""

from ...beyond.posterior_error import Estimate, posterior_loss
from ...drawing import Readout, Slider
from ...drawing.marks import true_signs
from .data import Data
from .noise import MOST_STOPS, noise_slider


def rivals_slider(data: Data) -> Slider:
    """Fewer stops if each needs an estimate of the posterior mean's loss, which takes a while."""
    is_exact = posterior_loss(data.points, sigma2=data.variances[0], draws=256).error == 0
    return noise_slider(data.variances, most=MOST_STOPS if is_exact else 26)


def gap_readouts(linear: float, nonlinear: Estimate) -> dict[str, Readout]:
    gap = Estimate(max(0, linear - nonlinear.value), nonlinear.error)
    return {
        "Linear map's loss": Readout(linear, "map"),
        "Posterior mean's loss": estimated(nonlinear, "rival"),
        "Gap": estimated(gap, "ink"),
    }


def estimated(estimate: Estimate, colour: str) -> Readout:
    if not estimate.error:
        return Readout(estimate.value, colour)
    # No more digits than any other readout has.
    coarse = Estimate(estimate.value, max(estimate.error, 1e-3 * estimate.value))
    return Readout(true_signs(repr(coarse)), colour)
