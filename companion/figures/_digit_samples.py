from ..beyond.digits import Digits
from ..drawing import Figure, Frame, Panel, Readout
from ._parts.data import of_images
from ._parts.images import image_rows
from ._parts.sampling import Samplers

ACROSS = 4


@of_images
def digit_samples(digits: Digits) -> Figure:
    """A diffusion sampler on images, with each denoiser. Its slider is `step`."""
    run = Samplers(digits.spectrum, digits.training, 2 * ACROSS, 2 * ACROSS)
    paths = {"Linear map": (run.linear, "map"), "Posterior mean": (run.nonlinear, "rival")}

    def draw(step: int) -> Frame:
        panels: list[Panel] = []
        readouts = {"Noise variance σ²": Readout(run.levels[step])}
        for name, (path, colour) in paths.items():
            drawn = run.points(path, step)
            matches, distance = run.matches(drawn)
            rows = [("drawn", drawn[:ACROSS]), ("match", matches[:ACROSS])]
            rows += [("drawn", drawn[ACROSS:]), ("match", matches[ACROSS:])]
            panels.append(image_rows(f"With the {name.lower()}", digits, rows))
            readouts[f"{name}: gap to its match"] = Readout(distance, colour)
        return Frame(panels, readouts)

    return Figure(
        f"For each denoiser, {2 * ACROSS} images drawn from the same noise, each above the nearest "
        "training image. The linear map's end as new smudges, and the posterior mean's as copies.",
        (run.slider,),
        draw,
    )
