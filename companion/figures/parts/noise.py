"""The σ² slider and axis that most figures share."""

import numpy as np

from .figure import Axis, Panel, Slider
from .marks import Marks

# Preferred numbers: evenly spaced on a log scale to the eye, and they include 4.
DECADE = "1 1.12 1.25 1.4 1.6 1.8 2 2.24 2.5 2.8 3.15 3.55 4 4.5 5 5.6 6.3 7.1 8 9"


def log_stops(first_power: int, last_power: int) -> list[float]:
    powers = range(first_power, last_power)
    return [float(f"{m}e{p}") for p in powers for m in DECADE.split()] + [10.0**last_power]


NOISE = Slider("sigma2", "Noise variance σ²", log_stops(-2, 2), start=1, marked=(0.01, 1, 4, 100))
DIGIT_NOISE = Slider("sigma2", NOISE.label, log_stops(-1, 3), 16, marked=(0.1, 1, 4, 16, 100, 1000))
LEVELS = np.array(NOISE.stops)


def against_noise(
    title: str, y: Axis, fixed: Marks, label: str = "noise variance σ²", slider: Slider = NOISE
) -> Panel:
    """A panel whose horizontal axis is the slider's range."""
    x = Axis(slider.stops[0], slider.stops[-1], slider.stops[:: len(DECADE.split())], log=True)
    return Panel(title, x, y, label, fixed)
