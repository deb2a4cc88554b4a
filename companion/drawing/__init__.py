"""What a figure is, and its two renderers. Nothing here knows about denoising.

A `Figure` gives panels of marks in the data's coordinates. `svg` draws them with NumPy alone,
for pages, widgets and the browser; `plot` draws them with matplotlib.
"""

from .axes import Axis, Panel
from .figure import Figure
from .frame import Frame, Readout, Slider
from .labels import labelled
from .marks import (
    Colour,
    Label,
    Marks,
    Picture,
    Stroke,
    arrows,
    circle,
    curve,
    dots,
    guide,
    links,
    outline,
    signed,
)

__all__ = [
    "Axis",
    "Colour",
    "Figure",
    "Frame",
    "Label",
    "Marks",
    "Panel",
    "Picture",
    "Readout",
    "Slider",
    "Stroke",
    "arrows",
    "circle",
    "curve",
    "dots",
    "guide",
    "labelled",
    "links",
    "outline",
    "signed",
]
