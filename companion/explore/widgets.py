"""Figures and answer boxes in a running notebook, each with a still to fall back on."""

import hashlib
from base64 import b64encode
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..exercises import Exercise
from ..figures.parts.figure import WIDTH, Figure, Frame
from . import markup
from .draw import still_png

STATIC = files(__package__) / "static"


class View(anywidget.AnyWidget):
    """HTML that is sent once. After that only `slots` travels, so nothing flickers."""

    _esm = "\n".join(
        (STATIC / name).read_text("utf-8")
        for name in ("paint.js", "number.js", "answer.js", "widget.js")
    )
    _css = (STATIC / "companion.css").read_text("utf-8")
    html = traitlets.Unicode().tag(sync=True)
    slots: traitlets.List[str] = traitlets.List().tag(sync=True)
    spoken: traitlets.List[list[str]] = traitlets.List().tag(sync=True)


class LiveFigure(ipywidgets.VBox):  # type: ignore[misc]
    """A figure under its ipywidgets sliders, which `sliders` holds by name."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.sliders = {
            slider.name: ipywidgets.SelectionSlider(
                options=list(zip(slider.texts, slider.stops, strict=True)),
                value=slider.start,
                description=slider.label,
                style={"description_width": "9.5em"},
                layout={"width": "98%", "max_width": f"{2 * WIDTH}px"},
            )
            for slider in figure.sliders
        }
        drawing = markup.drawing(figure, self.frame())
        self.view = View(html=f'<div class="companion figure">{drawing}</div>')
        self._move()
        for slider in self.sliders.values():
            slider.observe(self._move, "value")
        super().__init__([*self.sliders.values(), self.view])

    def frame(self) -> Frame:
        return self.figure.frame(**{name: slider.value for name, slider in self.sliders.items()})

    def _move(self, _change: object = None) -> None:
        with self.view.hold_sync():
            self.view.slots = self.figure.encode(self.frame())
            self.view.spoken = [[s.description, s.label] for s in self.sliders.values()]

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        frame = self.frame()
        settings = [f"{name}: {text}" for name, text in self.view.spoken]
        readouts = [f"{name}: {readout.text}" for name, readout in frame.readouts.items()]
        footing = "    ".join(settings) + "\n" + "    ".join(readouts)
        # nbval skips pictures but compares text, so the text carries a digest of what is drawn.
        fixed = [
            panel.encode(mark) for panel in self.figure.panels for mark in panel.fixed.values()
        ]
        digest = hashlib.sha256("\n".join(fixed + self.view.slots).encode()).hexdigest()[:12]
        bundle = super()._repr_mimebundle_(**options) | {
            "text/plain": f"{self.figure.description}\n{footing}\nDrawing {digest}",
            "image/png": b64encode(still_png(self.figure, frame, footing)).decode(),
        }
        return bundle, {"image/png": {"width": 2 * WIDTH}}


class LiveAnswer(ipywidgets.VBox):  # type: ignore[misc]
    """A box that tells the reader whether a typed number is right."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        super().__init__([View(html=markup.answer_box(exercise))])

    def __repr__(self) -> str:
        return f"{self.exercise.asks}: run this cell to get a box that checks your answer."
