"""The peers: our figures, shown in the stock ways."""

import io
from typing import Any

import ipywidgets
import matplotlib.style
from IPython.display import Image, display

from companion.explore.draw import STYLE, draw_still
from companion.figures.parts.figure import Figure


def still(figure: Figure, **values: float) -> None:
    """A matplotlib picture. A notebook's default would also crop it, which takes longer."""
    frame, png = figure.frame(**values) if values else figure.first_frame(), io.BytesIO()
    with matplotlib.style.context(STYLE):
        draw_still(figure, frame, "").savefig(png, format="png")
    display(Image(png.getvalue()))


def interact(figure: Figure) -> None:
    """The same, drawn afresh at each step of a slider."""
    sliders: dict[str, Any] = {
        slider.name: ipywidgets.SelectionSlider(options=list(slider.stops), value=slider.start)
        for slider in figure.sliders
    }
    ipywidgets.interact(lambda **values: still(figure, **values), **sliders)
