"""The peer of our sliders: the same figures, drawn afresh by matplotlib at each step."""

import io

import ipywidgets
from IPython.display import Image, display

from companion.drawing import Figure


def interact(figure: Figure, **values: float) -> None:
    def draw(**values: float) -> None:
        png = io.BytesIO()  # a notebook's default would also crop it, which takes longer
        figure.plot(None, **values).savefig(png, format="png", dpi=72)
        display(Image(png.getvalue()))

    sliders = {
        slider.name: ipywidgets.SelectionSlider(options=list(slider.stops), value=slider.start)
        for slider in figure.at(**values).sliders
    }
    ipywidgets.interact(draw, **sliders)
