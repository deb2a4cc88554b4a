from functools import cache

import numpy as np

from ..beyond.autoencoder import Training, train
from ..drawing import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    Readout,
    Slider,
    curve,
    dots,
    labelled,
    outline,
    signed,
)
from ..drawing.axes import round_step
from ..solver import solve
from ._parts.data import Data, of_data
from ._parts.noise import noise_level
from ._parts.plane import MOST_RINGS, plane, principal_axes, reach_for, rings

MOST_STEPS = 20_000


@of_data
def training(data: Data, *, sigma2: float | None = None) -> Figure:
    """Gradient descent on a linear autoencoder in the plane, at `sigma2`. Its slider is `step`."""
    data.require_plane()
    level = noise_level(data.variances, sigma2)
    (u1, u2), (strong, weak), mean = data.directions, data.variances, data.mean
    beside_saddle = [0.3 * u2 + 1e-7 * u1]
    runs = {
        "Two units": ("map", 2, None),
        "One unit": ("other", 1, None),
        "One unit, from u₂": ("ink", 1, beside_saddle),
    }
    # Long enough, within reason, to learn the weak direction and to leave the saddle.
    slowest = min((x for x in (weak, (strong - weak) / 2) if x > 1e-9 * strong), default=0)
    stride = int(min(20, round_step(max(1, (strong + level) / (6 * slowest))))) if slowest else 1
    stops = tuple(range(0, 100 * stride + 1, stride))

    @cache
    def record(steps: int) -> tuple[dict[str, Training], Panel]:
        done = {
            name: train(data.spectrum, sigma2=level, hidden=hidden, steps=steps, start=start)
            for name, (_, hidden, start) in runs.items()
        }
        shown = np.unique(np.linspace(0, steps, 201).astype(int))
        curves: Marks = {
            f"{name} curve": curve(shown, run.losses[shown], runs[name][0], label=name.lower())
            for name, run in done.items()
        }
        y = Axis.up_to(1.08 * max(run.losses[0] for run in done.values()))
        return done, labelled(
            Panel(f"Loss, at σ² = {signed(level)}", Axis(0, steps), y, curves, "training step")
        )

    reach = reach_for(data, 1.3)
    target = outline(
        solve(data.spectrum, sigma2=level)(data.corners), "map", width=1.2, dashed=True
    )
    fixed = (
        principal_axes(mean, data.directions, 0.8 * reach)
        | {"best": target}
        | rings(data.some(MOST_RINGS))
    )

    def draw(step: int) -> Frame:
        done, chart = record(max(step, stops[-1]))
        losses: Marks = {}
        boxes: Marks = {}
        for name, run in done.items():
            images = mean + (data.corners - mean) @ run.matrices[step].T
            losses[name] = dots((step, run.losses[step]), runs[name][0])
            boxes[name] = outline(images, runs[name][0], width=2.5)
        return Frame(
            [
                chart.plus(losses),
                plane("Where each network sends the box", mean, reach, fixed | boxes),
            ],
            {name: Readout(run.losses[step], runs[name][0]) for name, run in done.items()},
        )

    slider = Slider(
        "step", "Training step", stops, stops[12], stops[::25], (0, MOST_STEPS), whole=True
    )
    return Figure(
        f"First, the loss against the training step for {len(runs)} runs at noise variance "
        f"{signed(level)}. The last starts beside a saddle. Second, what each run's map makes of "
        "the box of the data: a bottleneck flattens it to a line.",
        (slider,),
        draw,
    )
