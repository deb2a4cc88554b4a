from ..digits import Digits
from ..drawing import Figure, Frame, Panel, Readout
from ._parts.data import of_images
from ._parts.images import image_rows
from ._parts.sampling import STEP, both_samplers, nearest_of

ACROSS = 4


@of_images
def digit_samples(digits: Digits) -> Figure:
    """A diffusion sampler on images, with each denoiser. Its slider is `step`."""
    levels, *paths = both_samplers(digits.spectrum, digits.training, 2 * ACROSS, 2 * ACROSS)
    runs = {"Linear map": "map", "Posterior mean": "rival"}
    nearest = nearest_of(digits.training)

    def draw(step: int) -> Frame:
        panels: list[Panel] = []
        readouts = {"Noise variance σ²": Readout(levels[step])}
        for (name, colour), path in zip(runs.items(), paths, strict=True):
            matches, distance = nearest(path[step])
            halves = slice(ACROSS), slice(ACROSS, None)
            rows = [
                row
                for half in halves
                for row in (("drawn", path[step, half]), ("match", matches[half]))
            ]
            panels.append(image_rows(f"With the {name.lower()}", digits, rows))
            readouts[f"{name}: gap to its match"] = Readout(distance, colour)
        return Frame(panels, readouts)

    return Figure(
        f"For each denoiser, {2 * ACROSS} images drawn from the same noise, each above the nearest "
        "training image. The linear map's end as new smudges, and the posterior mean's as copies.",
        (STEP,),
        draw,
    )
