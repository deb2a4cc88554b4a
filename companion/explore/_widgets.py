"""Figures and answer boxes in a running notebook, each with something to show without a kernel."""

import hashlib
from base64 import b64encode
from functools import partial
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from ..drawing import Figure, Frame, Picture, Slider
from ..drawing.page import STATIC, style_sheet
from ..drawing.plot import still_png
from ..drawing.svg import markup, slots
from ..problems.answer_box import answer_box
from ..problems.exercises import exercise

SCRIPTS = files(__package__) / "static"
WIDGET = "application/vnd.jupyter.widget-view+json"

# JupyterLab prefers a dead widget to a picture in the same output, so the still, a note and the
# widget are three outputs. This shows the widget if it is alive, and the other two if it is not.
NOTE = """<p class="companion-note"><em>{note} Choose Run ▸ Run All Cells.</em></p><style>
.jp-OutputArea-child:has(.companion-note) + .jp-OutputArea-child:not(:has(.companion)),
.jp-OutputArea-child:has(.companion-note):has(+ .jp-OutputArea-child .companion),
.jp-OutputArea-child:has(img):has(+ * .companion-note):has(+ * + * .companion.figure)
{{ display: none !important; }}</style>"""


class _View(anywidget.AnyWidget):
    _esm = "\n".join(
        path.read_text("utf-8")
        for path in (
            STATIC / "figure.js",
            *(SCRIPTS / f"{n}.js" for n in ("kept", "number", "answer", "widget")),
        )
    )
    _css = style_sheet()


class _Drawing(_View):
    #: The HTML, and the table of frames if it is a figure.
    content: traitlets.List[str] = traitlets.List().tag(sync=True)
    #: It also gets a trait for each slider: stop0, stop1 and so on.
    sliders = traitlets.Int().tag(sync=True)


class _ValueBox(_View):
    label = traitlets.Unicode().tag(sync=True)
    texts: traitlets.List[str] = traitlets.List().tag(sync=True)
    stop = traitlets.Int().tag(sync=True)


class Still:
    """One frame of a figure, as a picture that is stored in the notebook."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure

    def _ipython_display_(self) -> None:
        # nbval skips pictures but compares text, so the text carries a digest of what is drawn.
        figure = self.figure
        frame, caption = figure.frame(), figure.caption()
        titles = "    ".join(panel.title for panel in frame.panels)
        text = f"{figure.description}\n{titles}\n{caption}\nDrawing {_digest(frame)}"
        png = still_png(frame.panels, caption)
        still = {"text/plain": text, "image/png": b64encode(png).decode()}
        display(still, metadata={"image/png": {"alt": figure.description}}, raw=True)


class LiveFigure(ipywidgets.VBox):  # type: ignore[misc]
    """A figure under its ipywidgets sliders, which `sliders` holds by name."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._drawing = _Drawing(sliders=len(figure.sliders))
        self.sliders: dict[str, Any] = {}
        self._boxes: dict[str, _ValueBox] = {}
        rows = [self._row(slider, f"stop{i}") for i, slider in enumerate(figure.sliders)]
        self._show(figure)
        super().__init__([*rows, self._drawing])

    def frame(self) -> Frame:
        """What is on show, with its `readouts`."""
        return self._current().frame()

    def _current(self, **changes: float) -> Figure:
        return self.figure.at(**{name: s.value for name, s in self.sliders.items()} | changes)

    def _row(self, slider: Slider, trait: str) -> Any:
        control = self.sliders[slider.name] = ipywidgets.SelectionSlider(
            options=list(zip(slider.texts, slider.stops, strict=True)),
            value=slider.start,
            description=slider.label,
            readout=False,  # its own box takes a typed value, shows it, and does not use it
            style={"description_width": "initial"},
            layout={"flex": "1 1 300px", "max_width": "540px"},
        )
        self._drawing.add_traits(**{trait: traitlets.Int().tag(sync=True)})
        box = self._boxes[slider.name] = _ValueBox(label=slider.label)
        box.on_msg(partial(self._typed, slider.name))
        # Linked in the browser, so that a step does not wait for the kernel.
        ipywidgets.jsdlink((control, "index"), (self._drawing, trait))
        ipywidgets.jsdlink((control, "index"), (box, "stop"))
        return ipywidgets.HBox([control, box], layout={"flex_flow": "row wrap"})

    def _typed(
        self, name: str, box: _ValueBox, message: dict[str, float], _buffers: object
    ) -> None:
        try:
            self._show(self._current(**{name: message["value"]}))
            box.send({"problem": ""})
        except ValueError as error:
            box.send({"problem": str(error)})

    def _show(self, figure: Figure) -> None:
        html = f'<div class="companion figure">{markup(figure.frame(), figure.description)}</div>'
        content = [html, figure.frame_table()]  # first, since it may fail
        self.figure = figure
        with self._drawing.hold_sync():
            self._drawing.content = content
            for i, slider in enumerate(figure.sliders):
                control, box = self.sliders[slider.name], self._boxes[slider.name]
                stop = slider.stops.index(slider.start)
                # The browser ignores new stops that come with a new index, so send them apart.
                with control.hold_sync():
                    index = control.index
                    control.options = list(zip(slider.texts, slider.stops, strict=True))
                    control.index = index
                control.index = stop
                box.texts, box.stop = slider.texts, stop
                setattr(self._drawing, f"stop{i}", stop)

    def _ipython_display_(self) -> None:
        display(Still(self._current()))
        _display_with_note(
            self, "This is a still. The sliders need a running notebook, with anywidget."
        )

    def __repr__(self) -> str:
        return f"explore({self.figure.name})"


class LiveAnswer(ipywidgets.VBox):  # type: ignore[misc]
    """A box that tells the reader whether a typed number is right."""

    def __init__(self, name: str) -> None:
        self.exercise = exercise(name)
        super().__init__([_Drawing(content=[answer_box(self.exercise, name), ""])])

    def _ipython_display_(self) -> None:
        _display_with_note(self, f"{self.exercise.asks}: the answer box needs a running notebook.")

    def __repr__(self) -> str:
        return f"<A box for the answer: {self.exercise.asks}>"


def _display_with_note(widget: Any, note: str) -> None:
    display({"text/html": NOTE.format(note=note), "text/plain": note}, raw=True)
    display({WIDGET: widget._repr_mimebundle_()[WIDGET], "text/plain": ""}, raw=True)


def _digest(frame: Frame) -> str:
    # A picture's own numbers, since zlib's output differs between machines.
    texts = [column[0] for column in slots([frame]) if not column[0].startswith("data:")]
    marks = [mark for panel in frame.panels for mark in panel.marks.values()]
    texts += [f"{mark.ink.sum():.6g}" for mark in marks if isinstance(mark, Picture)]
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]
