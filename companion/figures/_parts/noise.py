"""The σ² slider and axis that most figures share. Their range comes from the data."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from ..._inputs import Array
from ..._inputs.arrays import LARGEST, SMALLEST
from ...drawing import Axis, Marks, Panel, Slider, labelled, signed

# Preferred numbers: evenly spaced on a log scale to the eye, and they include 4.
DECADE = "1 1.12 1.25 1.4 1.6 1.8 2 2.24 2.5 2.8 3.15 3.55 4 4.5 5 5.6 6.3 7.1 8 9"
MOST_STOPS = 101
HALF_LETTER = 0.016  # as a share of the narrowest slider
LABEL = "Noise variance σ²"


def log_stops(first: int, last: int, most: int = MOST_STOPS) -> list[float]:
    """From one power of ten to another, with fewer stops to a decade if there are many."""
    stops = [float(f"{m}e{p}") for p in range(first, last) for m in DECADE.split()]
    stride = next(n for n in (1, 2, 4, 10, 20, 40, 200, 1000) if len(stops) < n * most)
    return [*stops[::stride], float(f"1e{last}")]


def noise_slider(variances: Array, label: str = LABEL, most: int = MOST_STOPS) -> Slider:
    """From well below the weakest direction's variance to well above the strongest's."""
    real = variances[variances > 0].tolist() or [1.0]
    first = round(math.log10(real[-1])) - 2
    last = math.ceil(math.log10(real[0]) + 1.01)  # more than ten times the strongest
    stops = log_stops(max(first, -290), min(last, 280), most)
    own = [float(f"{variance:.5g}") for variance in real[:3]]  # where a gain is one half
    middle = 10.0 ** round((first + last) / 2)
    return slider_over(sorted({*stops, *own}), 1 if first < 0 < last else middle, own, label)


def above_zero(slider: Slider) -> Slider:
    """For a figure of a density, which there is none of without noise."""
    return replace(slider, limits=(min(SMALLEST, slider.stops[0]), LARGEST))


def noise_level(variances: Array, sigma2: float | None) -> float:
    """For a figure whose noise is fixed: `sigma2`, or by default where the slider would start."""
    slider = noise_slider(variances)
    return slider.start if sigma2 is None else slider.checked(sigma2)


def slider_over(stops: list[float], start: float, wanted: list[float], label: str) -> Slider:
    """A slider that marks its ends, and those of the `wanted` stops that there is room for."""

    def are_apart(a: float, b: float) -> bool:
        letters = max(6, len(signed(a) + signed(b)))
        return abs(stops.index(a) - stops.index(b)) / len(stops) > HALF_LETTER * letters

    marked = [stops[0], stops[-1]]
    for stop in wanted:
        if all(are_apart(stop, other) for other in marked):
            marked.append(stop)
    slider = Slider("sigma2", label, tuple(stops), start, tuple(sorted(marked)), (0, LARGEST))
    return slider.starting_at(start)


def against_noise(
    slider: Slider,
    title: str,
    curves: Callable[[Array], tuple[Axis, Marks]],
    label: str = "noise variance σ²",
) -> Callable[[float], Panel]:
    """σ² ↦ a panel with the y axis and marks that `curves` gives for the levels on its x axis.

    Those are the slider's stops, and more if σ² lies beyond them.
    """

    stops = np.array([stop for stop in slider.stops if stop > 0])  # the axis is logarithmic

    @cache
    def backdrop(low: float, high: float) -> Panel:
        levels = stops
        if (low, high) != (levels[0], levels[-1]):
            levels = np.geomspace(low, high, MOST_STOPS)
        return labelled(Panel(title, Axis(low, high, log=True), *curves(levels), label))

    low, high = stops[0].item(), stops[-1].item()
    return lambda sigma2: backdrop(min(low, sigma2 or low), max(high, sigma2))


def loss_axis(least: float, most: float) -> Axis:
    """Logarithmic, unless there is no loss to show."""
    return Axis(0.8 * least, 1.5 * most, log=True) if least > 0 else Axis.up_to(most)
