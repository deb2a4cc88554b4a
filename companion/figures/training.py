"""Scrub through gradient descent on a linear autoencoder."""

import numpy as np

from ..autoencoder import train
from ..example import POINTS
from ..solver import solve
from .parts.data import DATA, DIRECTIONS
from .parts.figure import Axis, Figure, Frame, Panel, Readout, Slider
from .parts.marks import Colour, Label, Marks, curve, dots, outline
from .parts.plane import clean_points, plane, principal_axes

STEPS = 100
MARKED = range(0, STEPS + 1, 25)


def training() -> Figure:
    near_saddle = [0.3 * DIRECTIONS[1] + 1e-7 * DIRECTIONS[0]]
    runs: dict[str, tuple[Colour, dict[str, object]]] = {
        "Two units": ("map", {"hidden": 2}),
        "One unit": ("first", {"hidden": 1}),
        "One unit, from u₂": ("second", {"hidden": 1, "start": near_saddle}),
    }
    records = {
        name: train(DATA, sigma2=1, steps=STEPS, **options)  # type: ignore[arg-type]
        for name, (_, options) in runs.items()
    }
    curves: Marks = {
        f"{name} curve": curve(np.arange(STEPS + 1), records[name].losses, colour)
        for name, (colour, _) in runs.items()
    }
    curves["two"] = Label((STEPS, 1.3), "two units", "map", "right", (-4, -19))
    curves["one"] = Label((10, 1.8), "one unit", "first", "left", (22, 10))
    curves["saddle"] = Label((12, 4.5), "one unit, started along u₂", "second", "left", (0, 14))
    target = outline(solve(DATA, sigma2=1)(POINTS), "muted", width=1.2, dashed=True)

    def frame(step: int) -> Frame:
        losses: Marks = {}
        images: Marks = {}
        for name, (colour, _) in runs.items():
            losses[name] = dots((step, records[name].losses[step]), colour)
            images[name] = outline(POINTS @ records[name].matrices[step].T, colour, width=2.5)
        readouts = {name: Readout(records[name].losses[step], runs[name][0]) for name in runs}
        return Frame([losses, images], readouts)

    return Figure(
        "First, the loss against the training step for three runs, one of which rests on a high "
        "plateau before it drops. Second, what each run's map makes of the four points: a "
        "rectangle with two hidden units, and a line with one.",
        [
            Panel("Loss", Axis(0, STEPS, MARKED), Axis(0, 5.4, range(6)), "training step", curves),
            plane(
                "The four points after each run",
                2.6,
                principal_axes(2.45) | {"best": target} | clean_points(),
            ),
        ],
        [Slider("step", "Training step", range(STEPS + 1), start=12, marked=MARKED)],
        frame,
    )
